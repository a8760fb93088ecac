"""What a player could know about a click. Nothing here sees the mines."""

import math
from contextlib import suppress
from dataclasses import fields, replace
from fractions import Fraction
from typing import Any

from demine.analysis import Analysis, analyze
from demine.board import Cell, neighbours
from demine.coach.chords import examine_flags
from demine.coach.coin_flips import is_coin_flip
from demine.coach.lessons import lesson_of
from demine.coach.moves import MoveVerdict, PlayedMove, ReviewedMove
from demine.coach.proving import easiest_safe, prove
from demine.errors import ImpossiblePosition, LimitExceeded
from demine.play.move import Move, best_move
from demine.position import Position


def judged(
    click: PlayedMove, verdict: MoveVerdict, safety: float = 1.0, **findings: Any
) -> ReviewedMove:
    played = {field.name: getattr(click, field.name) for field in fields(PlayedMove)}
    return ReviewedMove(**played, verdict=verdict, safety=safety, **findings)


def judge_click(
    click: PlayedMove, *, is_protected: bool, budget: int | None = None
) -> ReviewedMove:
    """Flags are not trusted. `is_protected` is for a first click that the game keeps safe."""
    if is_protected:
        return judged(click, "first_click")
    analysis = analyze(click.before, budget=budget)
    if not any(analysis.probabilities[cell] for cell in click.targets):
        return judged(click, "safe")
    findings: dict[str, Any] = {}
    if click.is_chord:
        findings = examine_flags(analysis, click.cell, budget)._asdict()
    safety = findings.pop("safety", 1 - float(analysis.probabilities[click.cell]))
    move = judged(click, "mine", min(safety, math.nextafter(1, 0)), **findings)
    if not safety:
        move = _provable_mine(move, analysis, budget)
    else:
        with suppress(LimitExceeded):  # The verdict stands without it.
            move = replace(move, is_coin_flip=is_coin_flip(analysis, move.targets, safety, budget))
        move = (_needless_guess if analysis.safe else _forced_guess)(move, analysis, budget)
    return replace(move, lesson=lesson_of(move))


def nearest(cells: frozenset[Cell], to: Cell) -> Cell:
    return min(cells, key=lambda cell: (math.dist(cell, to), cell))


def _provable_mine(move: ReviewedMove, analysis: Analysis, budget: int | None) -> ReviewedMove:
    # A chord can be sure to hit a mine although no one cell of it is sure to be that mine.
    proof = move.flag_proof
    if mines := analysis.mines.intersection(move.targets):
        proof = prove(analysis.position, min(mines), budget)
    best = best_move(analysis.position, budget=budget)
    return replace(_against(move, best, analysis), proof=proof)


def _needless_guess(move: ReviewedMove, analysis: Analysis, budget: int | None) -> ReviewedMove:
    cell = nearest(analysis.safe, move.cell)
    proof = easiest_safe(analysis.position, cell, budget)
    nearest_proof = proof if cell in proof[-1].cells else ()
    with suppress(LimitExceeded):  # The cell is safe all the same.
        nearest_proof = nearest_proof or prove(analysis.position, cell, budget)
    return replace(
        move,
        verdict="needless_guess",
        best_cell=min(proof[-1].cells),
        best_safety=1.0,
        proof=proof,
        nearest_safe=cell,
        nearest_proof=nearest_proof,
    )


def _forced_guess(move: ReviewedMove, analysis: Analysis, budget: int | None) -> ReviewedMove:
    best = best_move(analysis.position, budget=budget)
    move = replace(_against(move, best, analysis), verdict="forced_guess")
    is_first_click = (analysis.position.cells < 0).all()  # The best one takes it to be protected.
    if best.win_chance is None or len(move.targets) > 1 or is_first_click:
        return move
    (cell,) = move.targets
    scores = {one.cell: one.score for one in best.alternatives} | {best.cell: best.score}
    chance = scores.get(cell)
    if chance is None:
        with suppress(LimitExceeded):
            chance = _win_chance(analysis, cell, budget)
    if chance is None:
        return move
    return replace(move, win_chance=chance, best_win_chance=best.score)


def _against(move: ReviewedMove, best: Move, analysis: Analysis) -> ReviewedMove:
    safety = 1 - float(analysis.probabilities[best.cell])
    is_cut_short = "budget" in best.reason
    return replace(move, best_cell=best.cell, best_safety=safety, is_cut_short=is_cut_short)


def _win_chance(analysis: Analysis, cell: Cell, budget: int | None) -> float | None:
    """Of opening `cell` and then playing perfectly, if each number that it can show is solved."""
    position, wins = analysis.position, Fraction()
    cells = position.cells.copy()
    for number in range(len(neighbours(cell, position.width, position.height)) + 1):
        cells[cell] = number
        after = Position(cells, position.mines)
        try:
            layouts = analyze(after, budget=budget).count
        except ImpossiblePosition:
            continue
        chance = Fraction(1) if layouts == 1 else best_move(after, budget=budget).win_chance
        if chance is None or layouts is None:
            return None
        wins += layouts * chance
    assert analysis.count
    return float(f"{float(wins / analysis.count):.10g}")  # Rounded as the best move's score is.
