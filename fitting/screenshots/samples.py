"""What the networks are shown of a scene, and the right answers.

A label is a mask with a bit for each answer that counts as right. So a site that is too close to
call teaches nothing, or teaches only what it surely is not.
"""

import math
from dataclasses import astuple
from random import Random
from typing import NamedTuple

import numpy as np

from demine.formats.screenshots.decoding import as_planes
from demine.formats.screenshots.grid import Axis, Block, Grid
from demine.formats.screenshots.networks import (
    LARGEST_PROBED,
    PROBED,
    SMALLEST_PROBED,
    Face,
    Place,
)
from demine.formats.screenshots.picture import PATCH, Picture
from demine.position.walls import SIDES
from fitting.screenshots.scenes import Scene
from fitting.screenshots.skins import Fonts
from fitting.screenshots.windows import backdrop

WINDOWS = (8, 12, 17, 26)
"""The sides, in sites, of the squares that scenes are cut or filled to, so as to go in batches."""
_RIMS = (-1, 0, 1, 2, 2, 2, 2, 3, 4, 5, 7)  # The sites past a board that a window may take in.
PROBES_A_SCENE = 12
ANY, NO, YES = -1, 1, 2

# Shares of a cell's side that are in the picture.
_WHOLE, _CUT, _HALF, _SLIVER = 0.88, 0.78, 0.5, 0.14
_HIDDEN = 0.4  # The share of a glyph that is under ink, from which it always counts as inked.
_KINDS = {"0": Face.BLANK, "F": Face.FLAG, "x": Face.FLAG, "*": Face.MINE}


class Sites(NamedTuple):
    """A square of sites. The labels are places, kinds, digits and inked, along the last axis."""

    patches: np.ndarray
    overhangs: np.ndarray
    labels: np.ndarray


class Probed(NamedTuple):
    """Some patches. The answers are as `probe` gives them, but the first is a label."""

    patches: np.ndarray
    answers: np.ndarray


def no_board(rng: Random, fonts: Fonts) -> Probed:
    picture = Picture(as_planes(backdrop(rng, (400, 400), fonts)))
    step = rng.choice([1, 1, 2, 2, 3, 4])
    patches, _, _ = _some_patches(rng, picture, (200, 200), (step, step), PROBES_A_SCENE)
    answers = np.zeros((len(patches), 7), np.float32)
    answers[:, 0] = NO
    return Probed(patches, answers)


def telling(rng: Random, square: Sites) -> tuple[np.ndarray, np.ndarray]:
    """The patches and labels of a few sites. Most of a board's sites are copies of one another.

    Of the sites that have one label, it takes one at random, and the one that is least like it.
    """
    is_seen = square.overhangs.max(axis=-1) < 1
    patches, labels = square.patches[is_seen], square.labels[is_seen]
    coarse = patches[..., 2::4, 2::4].astype(np.int16)
    groups, chosen = np.unique(labels, axis=0, return_inverse=True)[1].ravel(), set()
    for group in range(groups.max() + 1):
        members = np.flatnonzero(groups == group)
        one = rng.choice(members)
        chosen |= {one, members[np.abs(coarse[members] - coarse[one]).sum(axis=(1, 2, 3)).argmax()]}
    return patches[sorted(chosen)], labels[sorted(chosen)]


def every_cell(rng: Random, scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    """The patches and labels of a scene that is all cells."""
    grid = Grid(_jittered(rng, scene.grid.rows), _jittered(rng, scene.grid.columns))
    patches = (Picture(as_planes(scene.picture)).cells(grid) + 0.5).astype(np.uint8)
    return patches.reshape(-1, 3, PATCH, PATCH), _labels(rng, scene, grid.whole).reshape(-1, 4)


def square_of_sites(rng: Random, scene: Scene, picture: Picture) -> Sites:
    rows, columns = scene.grid.shape
    seen = scene.grid.block_in(picture.box, 0.02)
    shown = scene.grid.block_in(scene.shown, 0.5)
    top, bottom = _run(rng, seen.top, seen.bottom, max(shown.top, 0), min(shown.bottom, rows))
    left, right = _run(rng, seen.left, seen.right, max(shown.left, 0), min(shown.right, columns))
    block = Block(top, bottom, left, right)
    true, is_wrong = scene.grid.part(block), rng.random() < 0.05
    axes = [_jittered(rng, axis) for axis in (true.rows, true.columns)]
    labels = _labels(rng, scene, block)
    if is_wrong:  # A grid of the wrong size, or half a cell off, holds no cells.
        scale, shift = rng.choice([(0.5, 0), (2, 0), (1, 0.5), (0.8, 0.2), (1.25, 0.2), (1.5, 0)])
        for at in rng.choice([[0], [1], [0, 1]]):
            start, pitch, count = astuple(axes[at])
            axes[at] = Axis(start + shift * pitch, scale * pitch, count)
        labels[...] = _bits(Place.ELSEWHERE), ANY, ANY, ANY
    grid = Grid(*axes)
    side = min(side for side in WINDOWS if side >= max(grid.shape))
    sites = Sites(
        np.zeros((side, side, 3, PATCH, PATCH), np.uint8),
        np.ones((side, side, 4), np.float32),
        np.full((side, side, 4), ANY, np.int16),
    )
    parts = picture.cells(grid) + 0.5, picture.overhangs(grid), labels
    for whole, part in zip(sites, parts, strict=True):
        whole[grid.whole.slices] = part
    sites.labels[sites.overhangs.max(axis=-1) == 1] = ANY
    return sites


def _run(rng: Random, least: int, most: int, first: int, stop: int) -> tuple[int, int]:
    """The board's rows or columns and a few more, or as many of them as a window holds."""
    first = max(first - rng.choice(_RIMS), least)
    stop = min(stop + rng.choice(_RIMS), most)
    length = min(stop - first, rng.choice([*WINDOWS[-2:] * 3, rng.randint(5, 12)]))
    first = rng.choice([first, stop - length, rng.randint(first, stop - length)])
    return first, first + length


def _jittered(rng: Random, axis: Axis) -> Axis:
    """The axis as the reader may have found it, with each end a little off."""
    error = rng.choice([0.015, 0.03, 0.05]) * axis.pitch
    both = rng.gauss(0, error)
    start, end = (line + both + rng.gauss(0, error / 2) for line in (axis.start, axis.end))
    return Axis(start, (end - start) / axis.count, axis.count)


def _labels(rng: Random, scene: Scene, block: Block) -> np.ndarray:
    grid, (rows, columns) = scene.grid.part(block), scene.grid.shape
    downs = _shares(grid.rows, scene.shown.top, scene.shown.bottom)
    acrosses = _shares(grid.columns, scene.shown.left, scene.shown.right)
    rims = {side: scene.grid.whole.beyond(side) for side in SIDES}
    labels = np.full((*grid.shape, 4), ANY, np.int16)
    for y, x in np.ndindex(grid.shape):
        row, column, share = block.top + y, block.left + x, min(downs[y], acrosses[x])
        place = _bits(Place.ELSEWHERE)
        if 0 <= row < rows and 0 <= column < columns:
            place = _place_of_cell(share)
            if share > _HALF:
                labels[y, x, 1:] = _cell_labels(rng, scene, row, column)
        elif scene.frame and share > 0:
            site = Block(row, row + 1, column, column + 1)
            if any(site.is_within(rim) for rim in rims.values()):
                is_level = row in (-1, rows)
                depth, length = (downs[y], acrosses[x]) if is_level else (acrosses[x], downs[y])
                is_plain = depth > scene.frame + 0.07 and length > _CUT
                place = _bits(Place.FRAME) | (0 if is_plain else place)
        labels[y, x, 0] = place
    return labels


def _place_of_cell(share: float) -> int:
    if share > _CUT:
        return _bits(Place.CELL) if share > _WHOLE else _bits(Place.CELL, Place.CUT)
    if share > _SLIVER:
        return _bits(Place.CUT)
    return _bits(Place.CUT, Place.ELSEWHERE) if share > 0.03 else _bits(Place.ELSEWHERE)


def _cell_labels(rng: Random, scene: Scene, row: int, column: int) -> tuple[int, int, int]:
    symbol, hidden = scene.rows[row][column], scene.hidden[row, column]
    # The label is drawn by lot, so that the network's chance grows with the share that is hidden.
    inked = YES if hidden > _HIDDEN * rng.random() else NO
    if symbol not in "12345678":
        return _bits(_KINDS.get(symbol, Face.COVERED)), _bits(0), inked
    if scene.skin.numerals == "dots":
        return _bits(Face.DOT), _bits(1), inked  # Alone, it looks like the 1 of a die.
    return _bits(Face.NUMBER), _bits(int(symbol)), inked


def _shares(axis: Axis, low: float, high: float) -> np.ndarray:
    return np.diff(axis.lines.clip(low, high)) / axis.pitch


def _bits(*answers: int) -> int:
    return sum(1 << answer for answer in answers)


def probed(rng: Random, scene: Scene, picture: Picture) -> Probed:
    """At the size that the reader fits a grid at, at a size that it searches at, and at any."""
    pitches = np.array([scene.grid.rows.pitch, scene.grid.columns.pitch])
    mean = math.sqrt(pitches.prod())
    searched = SMALLEST_PROBED * (LARGEST_PROBED / SMALLEST_PROBED) ** rng.random()
    any_size = rng.choice([rng.uniform(1.5, 4), rng.uniform(16, 45), rng.uniform(4, 16)])
    steps = [
        pitches / PROBED * [math.exp(rng.gauss(0, 0.03)) for _ in pitches],
        np.full(2, mean / searched),
        np.full(2, mean / any_size),
    ]
    parts = [_probed_at(rng, scene, picture, step) for step in steps]
    return Probed(*map(np.concatenate, zip(*parts, strict=True)))


def _probed_at(rng: Random, scene: Scene, picture: Picture, steps: np.ndarray) -> Probed:
    """`steps` are the pixels to a sample, down and across."""
    left, top, right, bottom = np.clip(scene.grid.box, scene.shown[:2] * 2, scene.shown[2:] * 2)
    near = rng.uniform(top, bottom), rng.uniform(left, right)
    patches, ys, xs = _some_patches(rng, picture, near, tuple(steps), PROBES_A_SCENE // 3)
    rows, columns = scene.grid.rows, scene.grid.columns
    sizes = np.array([rows.pitch, columns.pitch]) / steps
    size = math.sqrt(sizes.prod())
    outside = np.max([top - ys, ys - bottom, left - xs, xs - right], axis=0) / scene.grid.pitch
    is_board = (outside < -0.3) & (SMALLEST_PROBED <= size <= LARGEST_PROBED)
    is_none = (outside > 0.5) | (size < SMALLEST_PROBED / 1.2) | (size > LARGEST_PROBED * 1.2)
    turns = np.array([(ys - rows.start) / rows.pitch, (xs - columns.start) / columns.pitch]) - 0.5
    answers = [
        np.where(is_board, YES, np.where(is_none, NO, ANY)),
        *np.log(sizes / PROBED)[:, None].repeat(len(ys), 1),
        *np.cos(math.tau * turns),
        *np.sin(math.tau * turns),
    ]
    return Probed(patches, np.array(answers, np.float32).T)


def _some_patches(
    rng: Random, picture: Picture, near: tuple[float, float], steps: tuple[float, ...], count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Patches from about a point, and the pixel at the middle of each: down, then across."""
    side = 5 * PATCH // 2
    axes = [Axis(at - step * side / 2, step, side) for at, step in zip(near, steps, strict=True)]
    windows = picture.patches(Grid(*axes), 1, 1)
    ys, xs = np.array([rng.choices(range(len(windows)), k=count) for _ in axes])
    rows, columns = (axis.lines[PATCH // 2 :] for axis in axes)
    return (windows[ys, xs] + 0.5).astype(np.uint8), rows[ys], columns[xs]
