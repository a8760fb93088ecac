"""Keeps only what a verdict can rest on, and puts the rest in doubt.

A cell in doubt stands as covered, which claims nothing, or as a hole if it surely has no mine. The
game's rules may strike out a name that the pixels left open. They never bring in another.
"""

from dataclasses import dataclass

import numpy as np

from demine.board import COVERED, FLAG, HOLE
from demine.formats.screenshots.classify.looks import Looks, looks_of
from demine.formats.screenshots.classify.sites import CODES, Sites
from demine.formats.screenshots.grid import Mask
from demine.formats.screenshots.verify import clues
from demine.formats.screenshots.verify.clues import Codes, around
from demine.formats.screenshots.verify.evidence import Evidence, evidence_of
from demine.position.walls import NO_WALLS

_CLOSE_CALL = 0.5  # As a share of the likeliest name's chance: the pixels support this one too.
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
    seen = evidence_of(cells)
    guesses, sure = seen.guesses, seen.is_sure.copy()
    codes = np.where(sure, guesses, np.where(seen.is_open, HOLE, COVERED)).astype(np.int8)

    refuted = _breaking_rules(codes)
    codes[refuted], sure[refuted] = COVERED, False
    # Clues that need mines past a frame show that it is none, or that it frames a crop.
    walls = NO_WALLS if clues.conflict(codes, framed) else framed
    _strike_out_rivals(codes, walls, seen, ~sure & ~refuted & seen.is_legible)
    sure |= codes >= 0

    # To call a cell safe is to say that it is still covered, so that must be sure too. One that
    # seems to be open, or may be no cell, becomes a hole, which no answer offers.
    is_safe = clues.safe(codes, walls) & (codes < 0)
    sure &= ~(is_safe & seen.may_pass_for_open)
    codes[~sure & (codes == FLAG)] = COVERED
    codes[is_safe & ~sure & ((guesses >= 0) | ~seen.is_on_board)] = HOLE
    looks = np.where(sure, 0, 1 + looks_of(cells.thumbnails, roughly=True))
    guesses = np.where(sure, codes, guesses)
    return Verified(
        codes=codes,
        doubtful=~sure,
        guesses=guesses,
        looks=(guesses - FLAG + len(CODES) * looks).astype(np.int32),
        shown_mines=sure & seen.is_mine,
        walls=walls,
        has_sure_size=bool(seen.is_on_board.all()),
        refuted=int(refuted.sum()),
    )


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


def _strike_out_rivals(codes: Codes, walls: frozenset[str], seen: Evidence, unsure: Mask) -> None:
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
