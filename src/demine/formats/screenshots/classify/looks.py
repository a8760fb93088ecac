"""Sorts cells by their look. Within one picture, cells that look the same nearly always are."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from demine.board import COVERED
from demine.formats.screenshots.grid import Floats, Mask

Looks = NDArray[np.int32]

_ALIKE = 20  # In levels of colour: the most that two thumbnails of one look differ at any point.
_SAME_FACE = 16  # In levels of colour. A chequer or a shadow varies a face by up to so much.
_MOST_TINTED = 1 / 4  # The share of the blank cells whose face a highlighter may have changed.
_MOST_FACES = 200  # To compare a cell with, which bounds the work.
_MOST_LOOKS = 150  # Past that, each cell has a look of its own, which bounds the work.
# A cell's own chance from which others may confirm it, and from which they cannot shake it.
_LEANING, _FIRM = 0.75, 0.99
_LEAST_CHANCE = 1e-7  # No one cell is trusted to rule a name out more firmly than this.


def looks_of(thumbnails: Floats, *, roughly: bool = False) -> Looks:
    """For rows x columns of thumbnails, equal numbers for those that look the same.

    Cells that are the same `roughly` may lie a little differently on the grid. A person would
    name them alike, but they are no evidence for each other.
    """
    rows = thumbnails.reshape(-1, thumbnails.shape[-1]).astype(np.int16)
    looks = np.arange(len(rows), dtype=np.int32)
    left = looks.copy()
    for _ in range(_MOST_LOOKS):
        if not len(left):
            break
        gaps = np.abs(rows[left] - rows[left[0]])
        is_alike = gaps.mean(axis=1) < _ALIKE / 2 if roughly else gaps.max(axis=1) < _ALIKE
        looks[left[is_alike]] = left[0]
        left = left[~is_alike]
    return looks.reshape(thumbnails.shape[:2])


def pooled(chances: Floats, looks: Looks) -> Floats:
    """The chances of each cell's names, given what was made of the others that look like it.

    Agreement makes a cell as sure as its look is on average. Disagreement leaves it unsure.
    Two tiny digits can differ too little for their thumbnails to show it, so both have limits.
    """
    scores = np.zeros((looks.size, chances.shape[-1]), np.float32)
    np.add.at(scores, looks, np.log(chances + _LEAST_CHANCE))
    odds = np.exp(scores[looks] / np.bincount(looks.ravel())[looks][..., None])
    shared = odds / odds.sum(axis=-1, keepdims=True)
    own = chances.max(axis=-1, keepdims=True)
    agrees = shared.argmax(axis=-1, keepdims=True) == chances.argmax(axis=-1, keepdims=True)
    agreed = np.where(
        (own > _LEANING) & (own < shared.max(axis=-1, keepdims=True)), shared, chances
    )
    disputed = np.where(own > _FIRM, chances, (shared + chances) / 2)
    return np.where(agrees, agreed, disputed).astype(np.float32)


def may_be_blank(colours: Floats, codes: NDArray[np.int8]) -> Mask:
    """The cells whose colour a blank one could have, given each cell's likeliest code.

    A blank cell has the face of the numbers, and is not clearly more like a flag or a covered
    cell. Only if the skin tints each number may it have a face of its own.
    """
    to_number, to_cover = (_gaps(colours, colours[one]) for one in (codes > 0, codes <= COVERED))
    is_like_number: Mask = to_number < np.minimum(_SAME_FACE, to_cover + _SAME_FACE / 2)
    faces = [colours[codes == number] for number in np.unique(codes[codes > 0])]
    if all(_gaps(one, other).min() < _SAME_FACE / 2 for one, other in combinations(faces, 2)):
        return is_like_number
    has_own_face: Mask = ~is_like_number & (to_cover > _SAME_FACE)
    blanks = colours[has_own_face & (codes == 0)]
    if (
        len(blanks)
        and np.mean(_gaps(blanks, np.median(blanks, axis=0)[None]) > _SAME_FACE) > _MOST_TINTED
    ):
        return is_like_number  # Blank cells have one face, so one of these is the covered cells'.
    return is_like_number | has_own_face


def shares_face(colours: Floats, others: Mask) -> Mask:
    """The cells that have the colour of any of these `others`."""
    return _gaps(colours, colours[others]) < _SAME_FACE / 2


def is_even(colours: Floats) -> bool:
    """Whether most cells have the colour of the next one aslant, as in a chequer too."""
    steps = np.abs(colours[1:, 1:] - colours[:-1, :-1]).mean(axis=-1)
    return bool(np.median(steps) < _SAME_FACE / 2)


def _gaps(colours: Floats, others: Floats) -> Floats:
    """From each colour to the nearest of some others."""
    others = np.unique(others.round(), axis=0)
    gaps = np.full(colours.shape[:-1], np.inf, np.float32)
    for other in others[:: len(others) // _MOST_FACES + 1]:
        gaps = np.minimum(gaps, np.abs(colours - other).mean(axis=-1))
    return gaps
