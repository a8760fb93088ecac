"""Says what each site of a grid shows, from the pixels alone."""

from dataclasses import dataclass

import numpy as np

from demine.board import COVERED, FLAG
from demine.formats.screenshots import networks
from demine.formats.screenshots.classify.ink import rims_of
from demine.formats.screenshots.classify.margins import profiles_of
from demine.formats.screenshots.grid import Block, Floats, Grid, Mask
from demine.formats.screenshots.networks import Face, Glances
from demine.formats.screenshots.picture import Picture, in_batches

CODES = np.array([*range(9), COVERED, FLAG, FLAG], np.int8)
"""The code in a position of each name that a cell can have. The last is a lost game's mine."""
OPEN, PLAIN_COVER, FLAGGED, SHOWN_MINE = slice(9), 9, 10, 11

_TINY = 1e-9  # Added to a chance, so that none is 0.
_BAND = 2048  # The sites that are sampled at once, which bounds the memory.
_THUMBNAIL_STEP = 4  # The side of the squares that a thumbnail averages, in samples.


@dataclass(frozen=True)
class Sites:
    """Chances for each site of a grid. Every array starts with the axes rows x columns."""

    grid: Grid
    places: Floats  # Of each `Place`.
    names: Floats  # Of each name in CODES, supposing that it is a cell. A dot may be any number.
    inked: Floats  # That a pen, a cursor or a dialog hides its middle.
    colours: Floats  # Of its face, behind any glyph.
    rims: Floats  # The samples along its four sides.
    profiles: Floats  # Its colours down and across its middle.
    thumbnails: Floats  # Its colours at a coarse grain, in one row.

    def part(self, block: Block) -> "Sites":
        grid, *arrays = vars(self).values()
        return Sites(grid.part(block), *(array[block.slices] for array in arrays))


def classify(picture: Picture, grid: Grid) -> Sites:
    layers, (rows, columns) = networks.shipped(), grid.shape
    bands, step = [], max(_BAND // columns, 1)
    for top in range(0, rows, step):
        patches = picture.cells(grid.part(Block(top, min(top + step, rows), 0, columns)))
        measures = [measure(patches) for measure in (_thumbnails, rims_of, profiles_of)]
        bands.append([*measures, *in_batches(networks.glance, patches)])
    thumbnails, rims, profiles, *seen = map(np.concatenate, zip(*bands, strict=True))
    digits, look, grounds = Glances(*seen)
    judged = networks.judge(layers, look[None], grounds[None], picture.overhangs(grid)[None])
    places, kinds = (layers.softmax(scores[0]) for scores in (judged.places, judged.kinds))
    is_dot = kinds.argmax(axis=-1) == Face.DOT
    names = _names(kinds, layers.softmax(digits), is_dot)
    inked = networks.chance(judged.inked[0])
    # A dot is told by its colour alone, so that is all of its thumbnail.
    middle = thumbnails.shape[-1] // 2
    colours = thumbnails[is_dot][..., middle - 1 : middle + 1, middle - 1 : middle + 1]
    thumbnails[is_dot] = colours.mean(axis=(-2, -1), keepdims=True)
    thumbnails = thumbnails.reshape(rows, columns, -1)
    return Sites(grid, places, names, inked, grounds[..., :3], rims, profiles, thumbnails)


def _names(kinds: Floats, digits: Floats, is_dot: Mask) -> Floats:
    """Both networks have an equal say in whether a cell has a number. Only its pixels say which."""
    kinds, digits = kinds + _TINY, digits + _TINY
    numbered = kinds[..., [Face.NUMBER, Face.DOT]].sum(axis=-1, keepdims=True)
    others = kinds[..., [Face.BLANK, Face.COVERED, Face.FLAG, Face.MINE]]
    no_digit, digits = digits[..., :1], digits[..., 1:]
    yes = np.sqrt(numbered * digits.sum(axis=-1, keepdims=True))
    no = np.sqrt(others.sum(axis=-1, keepdims=True) * no_digit)
    # A dot may be any number.
    as_dot = np.where(is_dot[..., None], 1, kinds[..., [Face.DOT]] / numbered)
    which = (1 - as_dot) * _shares(digits) + as_dot / digits.shape[-1]
    blank, closed = np.split(no * _shares(others), [1], axis=-1)
    return _shares(np.concatenate([blank, yes * which, closed], axis=-1))


def _shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True), np.float32)


def _thumbnails(patches: Floats) -> Floats:
    samples = range(_THUMBNAIL_STEP)
    rows = sum(patches[..., at::_THUMBNAIL_STEP, :] for at in samples)
    squares = sum(np.asarray(rows)[..., at::_THUMBNAIL_STEP] for at in samples)
    return np.asarray(squares / _THUMBNAIL_STEP**2)
