"""The flags behind a chord. They are as many as its clue, so it is safe just if all are right."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from demine.analysis import Analysis, analyze
from demine.board import COVERED, FLAG, Cell, neighbours
from demine.coach.proving import prove
from demine.position import Position
from demine.proofs.explain import explain
from demine.proofs.step import Step


class GuessedFlag(NamedTuple):
    cell: Cell
    chance: float  # Of a mine.


class Flags(NamedTuple):
    """`flag_proof` shows that `wrong_flag` is on a safe cell, if the `supposed_flags` are right."""

    safety: float
    guessed_flags: tuple[GuessedFlag, ...] = ()
    wrong_flag: Cell | None = None
    supposed_flags: tuple[Cell, ...] = ()
    flag_proof: tuple[Step, ...] = ()


def examine_flags(analysis: Analysis, clue: Cell, budget: int | None) -> Flags:
    position = analysis.position
    around = neighbours(clue, position.width, position.height)
    flags = [cell for cell in around if position.cells[cell] == FLAG]
    chances = {flag: float(analysis.probabilities[flag]) for flag in flags}
    if wrong := [flag for flag in flags if chances[flag] == 0]:
        proofs = {flag: prove(position, flag, budget) for flag in wrong}
        flag = min(wrong, key=lambda flag: len(proofs[flag]))
        return Flags(0.0, wrong_flag=flag, flag_proof=proofs[flag])
    guessed = [flag for flag in flags if chances[flag] < 1]
    safety = 1.0
    for at, flag in enumerate(guessed):
        chance = _chance(position, flag, guessed[:at], budget) if at else chances[flag]
        if not chance:
            return _in_conflict(position, flag, guessed[:at], budget)
        safety = max(safety * chance, math.nextafter(0, 1))
    return Flags(safety, tuple(GuessedFlag(flag, chances[flag]) for flag in guessed))


def _in_conflict(position: Position, flag: Cell, others: list[Cell], budget: int | None) -> Flags:
    """Each flag could be right, but not `flag` with the `others`. Those not needed are dropped."""
    for other in list(others):
        rest = [cell for cell in others if cell != other]
        if not _chance(position, flag, rest, budget):
            others = rest
    proof = explain(with_flags(position, others), flag, trust_flags=True, budget=budget)
    return Flags(0.0, wrong_flag=flag, supposed_flags=tuple(others), flag_proof=tuple(proof))


def _chance(position: Position, cell: Cell, mines: Sequence[Cell], budget: int | None) -> float:
    """Of a mine in `cell`, given these `mines`."""
    supposed = analyze(with_flags(position, mines), trust_flags=True, budget=budget)
    return float(supposed.probabilities[cell])


def with_flags(position: Position, flags: Sequence[Cell]) -> Position:
    """With these flags, and no others."""
    cells = np.where(position.cells == FLAG, COVERED, position.cells)
    for flag in flags:
        cells[flag] = FLAG
    return Position(cells, position.mines)
