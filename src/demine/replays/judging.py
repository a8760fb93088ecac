"""What a player could know about a click. Nothing here sees the mines."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from demine.analysis import Analysis, analyze
from demine.board import COVERED, FLAG, Cell, neighbours
from demine.errors import ImpossiblePosition
from demine.play.move import best_move
from demine.position import Position
from demine.proofs.explain import explain
from demine.proofs.step import Step
from demine.replays.reading import Click

Verdict: TypeAlias = Literal["first_click", "safe", "forced_guess", "needless_guess", "mine"]


@dataclass(frozen=True, slots=True)
class ReviewedMove(Click):
    """A click or chord, judged by the position before it.

    `safety` is the chance that all its targets were safe. A guess or a provable mine also has the
    best move. `proof` shows the safe cell that a needless guess missed, or the provable mine.
    """

    verdict: Verdict
    safety: float
    best_cell: Cell | None = None
    best_safety: float | None = None
    proof: tuple[Step, ...] = ()

    @property
    def is_guess(self) -> bool:
        return self.verdict in ("forced_guess", "needless_guess")


def judge_click(click: Click, *, is_protected: bool, budget: int | None = None) -> ReviewedMove:
    """Flags are not trusted. `is_protected` is for a first click that the game keeps safe."""
    played = (click.time, click.cell, click.before)
    if is_protected:
        return ReviewedMove(*played, "first_click", 1.0)
    analysis = analyze(click.before, budget=budget)
    if not any(analysis.probabilities[cell] for cell in click.targets):
        return ReviewedMove(*played, "safe", 1.0)
    safety = _safety(click, analysis, budget)
    if safety and analysis.safe:
        proof = tuple(explain(click.before, budget=budget))
        return ReviewedMove(*played, "needless_guess", safety, min(proof[-1].cells), 1.0, proof)
    best_cell = best_move(click.before, budget=budget).cell
    best = (best_cell, 1 - float(analysis.probabilities[best_cell]))
    if safety:
        return ReviewedMove(*played, "forced_guess", safety, *best)
    # A chord can be sure to hit a mine although no one cell of it is sure to be that mine.
    mines = analysis.mines.intersection(click.targets)
    proof = tuple(explain(click.before, min(mines), budget=budget)) if mines else ()
    return ReviewedMove(*played, "mine", 0.0, *best, proof)


def _safety(click: Click, analysis: Analysis, budget: int | None) -> float:
    """For a click that is not proven safe. Rounding never makes it 0 or 1."""
    if not click.is_chord:
        safety = 1 - float(analysis.probabilities[click.cell])
    else:
        # The clue has as many flags as it shows, so the chord is safe just if they are all right.
        try:
            flags_right = analyze(_only_flags_around(click), trust_flags=True, budget=budget)
        except ImpossiblePosition:
            return 0.0
        safety = max(flags_right.count / analysis.count, math.nextafter(0, 1))
    return min(safety, math.nextafter(1, 0))


def _only_flags_around(chord: Click) -> Position:
    position = chord.before
    cells = np.where(position.cells == FLAG, COVERED, position.cells)
    for cell in neighbours(chord.cell, position.width, position.height):
        cells[cell] = position.cells[cell]
    return Position(cells, position.mines)
