"""The third step: keep only what a verdict can rest on, and put the rest in doubt.

A cell in doubt stands as covered, which claims nothing, or as a hole if it surely has no mine. The
game's rules may strike out a name that the pixels left open. They never bring in another.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from demine.board import COVERED, FLAG, HOLE
from demine.formats.screenshots import clues
from demine.formats.screenshots.classify import (
    CODES,
    FLAGGED,
    OPEN,
    PLAIN_COVER,
    SHOWN_MINE,
    Sites,
)
from demine.formats.screenshots.clues import Codes, around
from demine.formats.screenshots.grid import Floats, Mask
from demine.formats.screenshots.ink import crossed
from demine.formats.screenshots.looks import Looks, looks_of, may_be_blank, pooled
from demine.formats.screenshots.networks import Array, Place

Group = NDArray[np.intp]  # Some cells, by their places in reading order.

# The chance from which a name is sure. A wrong number makes a false verdict, and a wrong cover or
# flag does not. A cell that something is odd about is more often misread than its chance says.
_SURE_CLUE, _SURE_ODD_CLUE, _SURE_CLOSED = 0.99, 0.9998, 0.95
# The chance of ink from which a cell is odd, and from which its number never counts.
_TOUCHED, _HIDDEN = 0.005, 0.8
_CLOSE_CALL = 0.5  # As a share of the likeliest name's chance: the pixels support this one too.
_UNOPENED = 0.04  # How much less likely it is that a cell is not blank, if it lies beside a zero.

_MOST_CONFLICTS = 8  # A grid that breaks the rules in more places is not a game.
_MOST_TRIALS = 300  # The counts to spend on striking out rivals. What is left stays in doubt.


@dataclass(frozen=True)
class Verified:
    codes: Codes
    doubtful: Mask
    guesses: Codes  # The likeliest name of every cell.
    looks: Looks  # A sure cell goes by its name alone.
    shown_mines: Mask
    walls: frozenset[str]
    has_sure_size: bool  # Whether the outermost rows and columns are surely cells.
    refuted: int  # How many cells seemed sure, but broke the rules.


def verify(cells: Sites, framed: frozenset[str]) -> Verified:
    """What is sure of a board's cells. `framed` are the sides that were seen to be walls."""
    looks = looks_of(cells.thumbnails)
    on_board = _on_board(cells)
    chances = pooled(cells.names, looks) * on_board[..., None]
    names = chances.argmax(axis=-1)
    guesses = CODES[names]
    chances[~may_be_blank(cells.colours, guesses), 0] /= 2  # It may as well be covered.
    looks = looks * len(CODES) + names.astype(np.int32)  # Cells that are named apart are not alike.

    # A lost game's mine and a solver's picture of one both claim nothing. A flag is counted.
    unflagged = chances[..., PLAIN_COVER] + chances[..., SHOWN_MINE]
    is_closed = np.maximum(unflagged, chances[..., FLAGGED]) > _SURE_CLOSED
    is_odd = _is_odd(cells, looks, guesses, is_closed)
    needed = np.where(is_odd, _SURE_ODD_CLUE, _SURE_CLUE)
    numbers, is_legible = chances[..., OPEN], cells.inked < _HIDDEN
    is_open = numbers.sum(axis=-1) > needed
    sure = is_closed | ((numbers.max(axis=-1) > needed) & is_legible)
    sure |= _opened_by_zeros(
        sure & (guesses == 0), numbers[..., 0] * (on_board > _SURE_CLUE), needed
    )
    codes = np.where(sure, guesses, np.where(is_open, HOLE, COVERED)).astype(np.int8)

    refuted = _breaking_rules(codes, frozenset())
    codes[refuted], sure[refuted] = COVERED, False
    # Clues that need mines past a frame show that it is none, or that it frames a crop.
    walls = frozenset() if clues.conflict(codes, framed) else framed
    # A cell that may be covered could hide any number.
    is_rival = (numbers > (1 - needed[..., None]) / numbers.shape[-1]) | ~is_open[..., None]
    groups = _groups(~sure & ~refuted & is_legible & (guesses >= 0), looks)
    _strike_out_rivals(codes, walls, numbers, is_rival, groups)
    sure |= codes >= 0

    # To call a cell safe is to say that it is still covered, so that must be as sure as a clue. One
    # that seems to be open, or may be no cell, becomes a hole, which no answer offers.
    is_safe = clues.safe(codes, walls) & (codes < 0)
    is_clear_flag = (codes == FLAG) & ~is_odd  # Unlike a plain cover, it cannot pass for a blank.
    sure &= ~is_safe | is_clear_flag | (chances[..., PLAIN_COVER:].sum(axis=-1) > _SURE_CLUE)
    codes[~sure & (codes == FLAG)] = COVERED
    codes[is_safe & ~sure & ((guesses >= 0) | (on_board < _SURE_CLOSED))] = HOLE
    shown_mines = sure & (names == SHOWN_MINE)
    guesses = np.where(sure, codes, guesses)
    looks = np.where(sure, guesses - FLAG, len(CODES) + looks).astype(np.int32)
    has_sure_size = bool(on_board.min() > _SURE_CLOSED)
    return Verified(
        codes, ~sure, guesses, looks, shown_mines, walls, has_sure_size, int(refuted.sum())
    )


def _is_odd(cells: Sites, looks: Looks, guesses: Codes, is_closed: Mask) -> Mask:
    """The cells that may have ink on them, and the zeros that did not open their neighbours.

    Ink makes a cell unlike any other, so one that has a twin has none.
    """
    is_unique = np.bincount(looks.ravel())[looks] == 1
    has_ink = (cells.inked > _TOUCHED) | (is_unique & crossed(cells.rims))
    return has_ink | ((guesses == 0) & (around(is_closed) > 0))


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
    return np.asarray(np.minimum.outer(*chances))


def _breaking_rules(codes: Codes, walls: frozenset[str]) -> Mask:
    """The open cells to give up so that the rest obey the rules. All of them, if that is many."""
    is_open: Mask = (codes >= 0) | (codes == HOLE)
    refuted = np.zeros_like(is_open)
    for _ in range(_MOST_CONFLICTS):
        blamed = np.zeros_like(is_open)
        for cell in clues.conflict(np.where(refuted, COVERED, codes), walls):
            blamed[cell] = True
        if not blamed.any():
            return refuted
        # Either a clue is misread, or a cell beside it is not open.
        refuted |= (blamed | (around(blamed) > 0)) & is_open
    return is_open


def _groups(chosen: Mask, looks: Looks) -> list[Group]:
    """The chosen cells of each look, commonest first."""
    groups = [
        np.flatnonzero(chosen & (looks == look)) for look in np.unique(looks[chosen])[:_MOST_TRIALS]
    ]
    return sorted(groups, key=len, reverse=True)


def _strike_out_rivals(
    codes: Codes, walls: frozenset[str], numbers: Floats, is_rival: Mask, groups: list[Group]
) -> None:
    """Give a group a number that it looks like, if the sure cells rule out all its rivals.

    Each group that is named may rule out more, so the rest are tried again.
    """
    trials = 0
    while groups and trials < _MOST_TRIALS:
        safe, unnamed = clues.safe(codes, walls), []
        for group in groups:
            chances = numbers.reshape(codes.size, -1)[group].mean(axis=0)
            fitting = []
            if trials < _MOST_TRIALS and safe.flat[group].all():
                rivals = np.flatnonzero(
                    is_rival.reshape(codes.size, -1)[group].any(axis=0)
                ).tolist()
                fitting = [number for number in rivals if _fits(codes, walls, group, number)]
                trials += len(rivals)
            if len(fitting) == 1 and chances[fitting[0]] >= chances.max() * _CLOSE_CALL:
                codes.flat[group] = fitting[0]
            else:
                unnamed.append(group)
        groups = unnamed if len(unnamed) < len(groups) else []


def _fits(codes: Codes, walls: frozenset[str], group: Group, number: int) -> bool:
    trial = codes.copy()
    trial.flat[group] = number
    return not clues.conflict(trial, walls)
