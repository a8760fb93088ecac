"""The third step: keep only what a verdict can rest on, and put the rest in doubt.

A cell in doubt stands as covered, which claims nothing, or as a hole if it surely has no mine. The
game's rules may strike out a name that the pixels left open. They never bring in another.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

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
from demine.position.walls import NO_WALLS

# The chance from which a name is sure. A wrong number makes a false verdict, and a wrong cover or
# flag does not. A cell that something is odd about is more often misread than its chance says.
_SURE_CLUE, _SURE_ODD_CLUE, _SURE_CLOSED = 0.99, 0.9998, 0.95
# The chance of ink from which a cell is odd, and from which its number never counts.
_TOUCHED, _HIDDEN = 0.015, 0.8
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


class _Seen(NamedTuple):
    """What the pixels alone say of each cell."""

    guesses: Codes
    looks: Looks
    numbers: Floats  # The chance of each number, from 0.
    is_rival: Mask  # For each number, whether the cell may have it.
    is_sure: Mask  # Whether its guess is.
    is_open: Mask  # Surely, whatever its number.
    is_closed: Mask  # Surely enough to be called safe, which says that it is not open yet.
    is_mine: Mask


def verify(cells: Sites, framed: frozenset[str]) -> Verified:
    """What is sure of a board's cells. `framed` are the sides that were seen to be walls."""
    on_board = _on_board(cells)
    seen = _seen(cells, on_board)
    guesses, sure = seen.guesses, seen.is_sure.copy()
    codes = np.where(sure, guesses, np.where(seen.is_open, HOLE, COVERED)).astype(np.int8)

    refuted = _breaking_rules(codes)
    codes[refuted], sure[refuted] = COVERED, False
    # Clues that need mines past a frame show that it is none, or that it frames a crop.
    walls = NO_WALLS if clues.conflict(codes, framed) else framed
    _strike_out_rivals(codes, walls, seen, ~sure & ~refuted & (cells.inked < _HIDDEN))
    sure |= codes >= 0

    # A safe cell that seems to be open, or may be no cell, becomes a hole, which no answer offers.
    is_safe = clues.safe(codes, walls) & (codes < 0)
    sure &= ~is_safe | seen.is_closed
    codes[~sure & (codes == FLAG)] = COVERED
    codes[is_safe & ~sure & ((guesses >= 0) | (on_board < _SURE_CLOSED))] = HOLE
    return Verified(
        codes=codes,
        doubtful=~sure,
        guesses=np.where(sure, codes, guesses),
        looks=np.where(sure, codes - FLAG, len(CODES) + seen.looks).astype(np.int32),
        shown_mines=sure & seen.is_mine,
        walls=walls,
        has_sure_size=bool(on_board.min() > _SURE_CLOSED),
        refuted=int(refuted.sum()),
    )


def _seen(cells: Sites, on_board: Floats) -> _Seen:
    looks = looks_of(cells.thumbnails)
    chances = pooled(cells.names, looks) * on_board[..., None]
    names = chances.argmax(axis=-1)
    guesses, numbers = CODES[names], chances[..., OPEN]
    looks = looks * len(CODES) + names.astype(np.int32)  # Cells that are named apart are not alike.
    has_open_face = may_be_blank(cells.colours, guesses)
    numbers[~has_open_face, 0] /= 2  # It may as well be covered.

    # A lost game's mine and a solver's picture of one both claim nothing. A flag is counted.
    unflagged = chances[..., PLAIN_COVER] + chances[..., SHOWN_MINE]
    is_cover = np.maximum(unflagged, chances[..., FLAGGED]) > _SURE_CLOSED
    is_odd = _is_odd(cells, looks, guesses, is_cover)
    needed = np.where(is_odd, _SURE_ODD_CLUE, _SURE_CLUE)
    is_clue = (numbers.max(axis=-1) > needed) & (cells.inked < _HIDDEN)
    is_clue |= _opened_by_zeros(
        is_clue & (guesses == 0), numbers[..., 0] * (on_board > _SURE_CLUE), needed
    )
    is_open = numbers.sum(axis=-1) > needed
    # A cell that may be covered could hide any number.
    is_rival = (numbers > (1 - needed[..., None]) / numbers.shape[-1]) | ~is_open[..., None]
    may_pass_for_open = has_open_face & (is_odd | (guesses != FLAG))
    is_closed = ~may_pass_for_open | (unflagged + chances[..., FLAGGED] > _SURE_CLUE)
    is_sure, is_mine = is_cover | is_clue, names == SHOWN_MINE
    return _Seen(guesses, looks, numbers, is_rival, is_sure, is_open, is_closed, is_mine)


def _is_odd(cells: Sites, looks: Looks, guesses: Codes, is_cover: Mask) -> Mask:
    """The cells that may have ink on them, and the zeros that did not open their neighbours.

    Ink makes a cell unlike any other, so one that has a twin has none.
    """
    is_unique = np.bincount(looks.ravel())[looks] == 1
    has_ink = is_unique & ((cells.inked > _TOUCHED) | crossed(cells.rims))
    return np.asarray(has_ink | ((guesses == 0) & (around(is_cover) > 0)))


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


def _breaking_rules(codes: Codes) -> Mask:
    """The open cells to give up so that the rest obey the rules. All of them, if that is many."""
    is_open: Mask = (codes >= 0) | (codes == HOLE)
    refuted = np.zeros_like(is_open)
    for _ in range(_MOST_CONFLICTS):
        blamed = np.zeros_like(is_open)
        for cell in clues.conflict(np.where(refuted, COVERED, codes), NO_WALLS):
            blamed[cell] = True
        if not blamed.any():
            return refuted
        # Either a clue is misread, or a cell beside it is not open.
        refuted |= (blamed | (around(blamed) > 0)) & is_open
    return is_open


def _strike_out_rivals(codes: Codes, walls: frozenset[str], seen: _Seen, unsure: Mask) -> None:
    """Give the cells of a look a number that they resemble, if the sure cells rule out its rivals.

    Each look that is named may rule out more, so the rest are tried again.
    """
    chosen, trials = unsure & (seen.guesses >= 0), 0
    looks, sizes = np.unique(seen.looks[chosen], return_counts=True)
    waiting = looks[np.argsort(-sizes, kind="stable")].tolist()[:_MOST_TRIALS]
    while waiting and trials < _MOST_TRIALS:
        safe, unnamed = clues.safe(codes, walls), []
        for look in waiting:
            group, fitting = chosen & (seen.looks == look), []
            if trials < _MOST_TRIALS and safe[group].all():
                rivals = np.flatnonzero(seen.is_rival[group].any(axis=0)).tolist()
                fitting = [
                    one for one in rivals if not clues.conflict(np.where(group, one, codes), walls)
                ]
                trials += len(rivals)
            chances = seen.numbers[group].mean(axis=0)
            if len(fitting) == 1 and chances[fitting[0]] >= chances.max() * _CLOSE_CALL:
                codes[group] = fitting[0]
            else:
                unnamed.append(look)
        waiting = unnamed if len(unnamed) < len(waiting) else []
