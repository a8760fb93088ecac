"""The first step: find where a picture has cells, and lay a grid exactly on them.

The network `probe` looks at a small patch, and says whether it shows cells, how large they are, and
where their middles lie. One such answer is a *sighting*. Many of them together fix a grid.
"""

import math
from typing import NamedTuple

import numpy as np

from demine.board import MAX_SIDE, check_size
from demine.formats.screenshots import networks
from demine.formats.screenshots.grid import Axis, Block, Box, Floats, Grid
from demine.formats.screenshots.networks import PROBED, SMALLEST_PROBED, Array, Probes
from demine.formats.screenshots.picture import PATCH, Picture, in_batches
from demine.position.walls import SIDES

LEAST_SIDE = 3
"""The fewest rows and columns that a board can be told by."""

_LIKELY = 0.3  # The chance from which a patch is taken to show cells. A later step checks it.
_SEARCH_PATCHES = 120  # Wanted at each scale. A small picture gets them by overlapping more.
# In samples. The least is about a cell. The most still puts a patch's middle on a small crop.
_LEAST_STRIDE, _MOST_STRIDE = 6, 24
_FIT_PATCHES = 80  # Enough to average their errors away, however large the board.
_FIRST_REACH = 2  # In cells. So near a sighting, its rough size is not yet out of step.
_STRAY = 0.1  # In cells. A patch that is further out, in step or in size, is on something else.
_SURELY_TOO_LONG = 1.25 * MAX_SIDE  # In cells. So far, a grid's size is only known roughly.
_REFITS = 4  # Each one weighs the patches by how well they agreed with the last.


class Sighting(NamedTuple):
    chance: float
    cell: Grid  # One cell, of about the right size and in about the right place.


def scales(window: Box) -> list[int]:
    """The pixels to a sample at which to search: 1, 2, 4 and so on, while a board could fit."""
    shorter = min(window.right - window.left, window.bottom - window.top)
    most = shorter / LEAST_SIDE / SMALLEST_PROBED
    return [2**power for power in range(int(most).bit_length())]


def sightings(picture: Picture, window: Box, scale: int) -> list[Sighting]:
    """The cells that patches all over the window show, at one scale."""
    height, width = (window.bottom - window.top) / scale, (window.right - window.left) / scale
    wanted = round(math.sqrt(height * width / _SEARCH_PATCHES))
    stride = min(max(wanted, _LEAST_STRIDE), _MOST_STRIDE)
    axes = []
    for start, length in ((window.top, height), (window.left, width)):
        count = max(PATCH + int(length // stride - 1) * stride, PATCH)
        axes.append(Axis(start + (length - count) // 2 * scale, scale, count))
    chances, sizes, offsets, _ = _probed(picture.patches(Grid(*axes), 1, stride))
    is_likely = chances > _LIKELY
    samples = np.argwhere(is_likely) * stride + PATCH / 2
    pitches = scale * PROBED * sizes[is_likely]
    middles = scale * samples + [axis.start for axis in axes] - offsets[is_likely] * pitches
    found = zip(chances[is_likely].tolist(), middles.tolist(), pitches.tolist(), strict=True)
    return [Sighting(chance, Grid(*map(Axis.around, *cell))) for chance, *cell in found]


def grid_around(picture: Picture, window: Box, cell: Grid) -> Grid | None:
    """Follow a sighting outwards for as long as the cells keep in step with it."""
    searched = _resized(picture, _resized(picture, cell)).padded(_FIRST_REACH)
    sides = set(SIDES)
    while True:
        searched = searched.cut_to(window, 1 / 2)
        if min(searched.shape) < 1 or not (fitted := _fitted(picture, searched)):
            return None
        searched, agreeing = fitted
        grid = searched.part(agreeing)
        if max(grid.shape) > _SURELY_TOO_LONG:
            check_size(grid.columns.count, grid.rows.count)
        room, whole = searched.block_in(window, 1 / 2), searched.whole
        sides = {
            side
            for side in sides
            if getattr(agreeing, side) == getattr(whole, side)
            and whole.beyond(side).is_within(room)
        }
        if not sides:
            return grid
        searched = searched.doubled(sides)


def refitted(picture: Picture, grid: Grid) -> Grid:
    """The same cells, with their lines fitted to them alone."""
    fitted = _fitted(picture, grid)
    return fitted[0] if fitted else grid


def _resized(picture: Picture, cell: Grid) -> Grid:
    """A closer look at a sighting, at the scale where a cell's size is judged best."""
    chances, sizes, _, _ = _probed(picture.patches(cell.padded(_FIRST_REACH), PROBED, PROBED))
    down, across = np.average(sizes.reshape(-1, 2), 0, chances.ravel() + 1e-6).tolist()
    (left, top, right, bottom), (height, width) = cell.box, (cell.rows.pitch, cell.columns.pitch)
    rows = Axis.around((top + bottom) / 2, height * down)
    return Grid(rows, Axis.around((left + right) / 2, width * across))


def _fitted(picture: Picture, grid: Grid) -> tuple[Grid, Block] | None:
    """The grid moved onto the cells, and the part of it where patches agree. None if none does."""
    stride = math.ceil(math.sqrt(math.prod(grid.shape) / _FIT_PATCHES))
    firsts = [(count - 1) % stride // 2 for count in grid.shape]
    # A patch is four cells wide. Each is put on the middle of a site, where no offset is expected.
    rim = PATCH // PROBED - 1
    area = Grid(
        *(
            Axis(axis.start + (first - rim / 2) * axis.pitch, axis.pitch, axis.count - first + rim)
            for axis, first in zip((grid.rows, grid.columns), firsts, strict=True)
        )
    )
    chances, sizes, offsets, clarities = _probed(picture.patches(area, PROBED, stride * PROBED))
    if chances.max() < _LIKELY:
        return None
    places = np.indices(chances.shape).transpose(1, 2, 0) * stride + firsts
    weights = chances[..., None] * clarities**2
    (rows, down), (columns, across) = (
        _fitted_axis(axis, *(values[..., at] for values in (places, offsets, sizes, weights)))
        for at, axis in enumerate((grid.rows, grid.columns))
    )
    pitches = np.divide([rows.pitch, columns.pitch], [grid.rows.pitch, grid.columns.pitch])
    has_size = (np.abs(sizes - pitches) < _STRAY).all(axis=-1)
    agreeing = places[has_size & (chances * down * across > _LIKELY)]
    if not len(agreeing):
        return None
    top, left = (agreeing.min(axis=0) - stride + 1).clip(0).tolist()
    bottom, right = np.minimum(agreeing.max(axis=0) + stride, grid.shape).tolist()
    return Grid(rows, columns), Block(top, bottom, left, right)


def _fitted_axis(
    axis: Axis, places: Array, offsets: Array, sizes: Array, weights: Array
) -> tuple[Axis, Floats]:
    """The axis without its drift, and how well each patch then agrees with it, from 0 to 1.

    The offsets are fitted with a straight line. Its slope is the error in the pitch, of which the
    patches' own sizes give a first guess that counts as much as one more patch, a cell away.
    """
    first_guess = 1 - float(np.average(sizes, weights=weights))
    slope, agreement = 0.0, np.ones_like(weights)
    middle = float(np.average(places, weights=weights))
    shift = float(np.angle((weights * np.exp(1j * math.tau * offsets)).sum())) / math.tau
    for _ in range(_REFITS):
        errors = (offsets - shift - slope * (places - middle) + 1 / 2) % 1 - 1 / 2
        agreement = 1 / (1 + (errors / _STRAY) ** 4)
        shares = weights * agreement
        away = places - np.average(places, weights=shares)
        pull = (shares * away * errors).sum() + first_guess - slope
        turn = pull / ((shares * away**2).sum() + 1)
        shift += float(np.average(errors - turn * (places - middle), weights=shares))
        slope += float(turn)
    pitch = axis.pitch * (1 - slope)
    centre = axis.start + axis.pitch * (middle + 1 / 2 - shift)
    return Axis(centre - pitch * (middle + 1 / 2), pitch, axis.count), agreement


def _probed(patches: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """For rows x columns of patches: the chance of cells, and then pairs, down and across.

    They are a cell's size as a share of PROBED, the offset in cells from the middle of a cell to
    that of the patch, and how clearly that offset shows, from 0 to 1.
    """
    found = Probes(*in_batches(networks.probe, patches))
    offsets = np.arctan2(found.sines, found.cosines) / math.tau
    clarities = np.hypot(found.sines, found.cosines)
    return networks.chance(found.board), np.exp(found.sizes), offsets, clarities
