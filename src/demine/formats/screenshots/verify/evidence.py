"""What the pixels make sure of each cell, before any clue is checked against another."""

from dataclasses import dataclass

import numpy as np

from demine.board import FLAG
from demine.formats.screenshots.classify.glyphs import colour_checks
from demine.formats.screenshots.classify.ink import crossed
from demine.formats.screenshots.classify.looks import (
    Looks,
    looks_of,
    may_be_blank,
    pooled,
    shares_face,
)
from demine.formats.screenshots.classify.margins import may_be_margin
from demine.formats.screenshots.classify.sites import (
    CODES,
    FLAGGED,
    OPEN,
    PLAIN_COVER,
    SHOWN_MINE,
    Sites,
)
from demine.formats.screenshots.grid import Floats, Mask
from demine.formats.screenshots.networks import Array, Place
from demine.formats.screenshots.verify.clues import Codes, around

# The chance from which a name is sure. A wrong number makes a false verdict, and a wrong cover or
# flag does not. A cell that something is odd about is more often misread than its chance says.
# So is a number that looks like no other, since a stroke that was not noticed may have changed it.
_SURE_CLUE, _SURE_LONE_CLUE, _SURE_ODD_CLUE, _SURE_COVER = 0.99, 0.999, 0.9998, 0.95
_SURE_BY_COLOUR = 0.999  # What an odd cell needs instead, if it has its number's colour.
# The chance of ink from which a cell is odd, and from which its number never counts.
_TOUCHED, _HIDDEN = 0.012, 0.8
_LEGIBLE = 0.9  # The chance that an odd cell's number needs, before the rules may confirm it.
# A number is a rival from this share of the doubt that a sure cell may have. A cell that is not
# sure is often not even its second likeliest number.
_RIVAL = 0.01
_UNOPENED = 0.04  # How much less likely it is that a cell is not blank, if it lies beside a zero.


@dataclass(frozen=True)
class Evidence:
    """Every array starts with the axes rows x columns."""

    guesses: Codes  # The likeliest name of each cell.
    looks: Looks
    numbers: Floats  # The chance of each number, from 0.
    is_rival: Mask  # For each number, whether the cell may have it.
    is_sure: Mask  # Whether its guess is.
    is_open: Mask  # Surely, whatever its number.
    may_pass_for_open: Mask  # If it is called safe, it may be an open cell that was misread.
    is_legible: Mask  # Ink does not hide it.
    is_on_board: Mask  # Surely.
    is_mine: Mask  # Its guess is a lost game's mine.


def evidence_of(cells: Sites) -> Evidence:
    twins, on_board = looks_of(cells.thumbnails), _on_board(cells)
    chances = pooled(cells.names, twins) * on_board[..., None]
    names = chances.argmax(axis=-1)
    guesses, numbers = CODES[names], chances[..., OPEN]
    # Cells that the networks name apart are not alike, whatever their twins made of them.
    looks = (twins * len(CODES) + cells.names.argmax(axis=-1)).astype(np.int32)
    has_open_face = may_be_blank(cells.colours, guesses)
    numbers[~has_open_face, 0] /= 2  # It may as well be covered.

    # A lost game's mine and a solver's picture of one both claim nothing. A flag is counted.
    flagged, unflagged = chances[..., FLAGGED], chances[..., PLAIN_COVER] + chances[..., SHOWN_MINE]
    is_cover = np.maximum(flagged, unflagged) > _SURE_COVER
    may_be_cover = is_cover | ((guesses == 0) & ~has_open_face)
    is_unique = np.bincount(looks.ravel())[looks] == 1
    is_odd = _is_odd(cells, is_unique, guesses, may_be_cover)
    is_legible = (cells.inked < _HIDDEN) & (~is_odd | (numbers.max(axis=-1) > _LEGIBLE))
    has_colour, lacks_colour = colour_checks(cells.thumbnails, cells.colours, guesses, ~is_odd)
    is_legible &= ~(is_odd & lacks_colour)
    is_clear_flag = (guesses == FLAG) & ~is_odd & (cells.places[..., Place.CUT] < 1 / 2)
    # Where blank and covered cells differ only in shade, a twin in doubt puts a cover in doubt.
    # A cell under ink has no twin, so it goes by its face.
    may_be_open = flagged + unflagged <= _SURE_COVER
    has_doubtful_face = is_odd & shares_face(cells.colours, may_be_open & (guesses <= 0))
    is_faint_cover = (has_open_face | has_doubtful_face) & (flagged + unflagged <= _SURE_CLUE)
    is_faint_cover |= np.isin(twins, twins[may_be_open])

    needed = np.where(is_odd, np.where(has_colour, _SURE_BY_COLOUR, _SURE_ODD_CLUE), _SURE_CLUE)
    is_open = numbers.sum(axis=-1) > needed
    is_clue = (numbers.max(axis=-1) > needed) & is_legible
    digits = numbers[..., 1:]
    is_torn = digits.max(axis=-1) < _SURE_LONE_CLUE * digits.sum(axis=-1)
    is_clue &= ~(is_unique & (guesses > 0) & is_torn)
    blank = numbers[..., 0] * (on_board > _SURE_CLUE)
    is_clue |= _opened_by_zeros(is_clue & (guesses == 0), blank, needed)
    return Evidence(
        guesses=guesses,
        looks=looks,
        numbers=numbers,
        # A cell that may be covered could hide any number.
        is_rival=(numbers > (1 - needed[..., None]) * _RIVAL) | ~is_open[..., None],
        is_sure=is_cover | is_clue,
        is_open=is_open,
        may_pass_for_open=is_faint_cover & ~is_clear_flag,
        is_legible=is_legible,
        is_on_board=on_board > _SURE_COVER,
        is_mine=names == SHOWN_MINE,
    )


def _is_odd(cells: Sites, is_unique: Mask, guesses: Codes, may_be_cover: Mask) -> Mask:
    """The cells that may have ink on them, and the zeros that did not open their neighbours.

    Ink makes a cell unlike any other, so one that has a twin has none.
    """
    has_ink = (cells.inked > _TOUCHED) | crossed(cells.rims)
    return np.asarray((is_unique & has_ink) | ((guesses == 0) & (around(may_be_cover) > 0)))


def _opened_by_zeros(zeros: Mask, blank: Floats, needed: Array) -> Mask:
    """The zeros, with the blank cells that become sure because a zero would have opened them."""
    would_be_sure = blank / (blank + (1 - blank) * _UNOPENED) > needed
    while (more := would_be_sure & ~zeros & (around(zeros) > 0)).any():
        zeros = zeros | more
    return zeros


def _on_board(cells: Sites) -> Floats:
    """The chance that each site is a cell. A board is a rectangle, so it goes by whole lines."""
    outside = cells.places[..., Place.FRAME] + cells.places[..., Place.ELSEWHERE]
    chances = []
    for axis in (1, 0):
        lines = 1 - np.median(outside, axis=axis)
        # A line is at least as sure as the surest ones on each side of it.
        before, after = np.maximum.accumulate(lines), np.maximum.accumulate(lines[::-1])[::-1]
        chances.append(np.minimum(before, after))
    has_glyph = cells.names[..., [0, PLAIN_COVER]].sum(axis=-1) < 1 - _SURE_COVER
    is_margin = may_be_margin(cells.profiles, has_glyph, cells.names[..., PLAIN_COVER] > 1 / 2)
    return np.asarray(np.minimum.outer(*chances) / np.where(is_margin, 2, 1))  # It may be either.
