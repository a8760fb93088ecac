"""`best_move`: one move for one position, with its reason and the alternatives."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from demine.board import Cell, check_density, check_first_click
from demine.grid.loading import check_position
from demine.play.advice import MoveQuery, advise
from demine.play.decision import Decision, Kind
from demine.play.policies import MOST_CLICKS_REMEMBERED, find_policy
from demine.play.reasons import reason_for
from demine.position import Position

_SAFETY = "safety"
_MOST_CELLS_REMEMBERED = 1000  # Each answer keeps its position, so this bounds the memory.


@dataclass(frozen=True, slots=True)
class Alternative:
    cell: Cell
    safety: float
    score: float


@dataclass(frozen=True, slots=True)
class Move:
    """`win_chance` is given only where it is exact. `measure` says what the scores are."""

    cell: Cell
    safety: float
    reason: str
    win_chance: Fraction | None
    score: float
    measure: str
    alternatives: tuple[Alternative, ...]


def best_move(
    position: Position,
    policy: str = "best",
    first_click: str = "safe",
    *,
    trust_flags: bool = False,
    budget: int | None = None,
    density: float | None = None,
    quick: bool = False,
) -> Move:
    """The cell to open next. `first_click` matters on an untouched board only.

    With no mine total it is a safe cell or else the safest, by `density` as in `analyze`. A `quick`
    move is for bots: the policy's own in a simulation, which solves less and has no alternatives.
    """
    opening, settings = check_first_click(first_click) == "opening", find_policy(policy)
    check_position(position)
    question = MoveQuery(
        position, settings, opening, bool(trust_flags), budget, check_density(density), bool(quick)
    )
    # Positions that differ only in their doubts are equal, but may need another answer.
    recurs = budget is None and not position.doubts and _is_early(position)
    return _remembered_move(question) if recurs else _move(question)


def _is_early(position: Position) -> bool:
    """Such positions come up again and again in a bot's games, and are the dearest to think on."""
    cells = position.cells
    return cells.size <= _MOST_CELLS_REMEMBERED and (cells >= 0).sum() <= MOST_CLICKS_REMEMBERED


def _move(question: MoveQuery) -> Move:
    decision, cells = advise(question)
    measure = _measure(decision)
    # Scores are rounded, so that cells which tie show the same.
    first, *others = [
        Alternative(cell, float(safety), float(f"{safety if measure == _SAFETY else score:.10g}"))
        for cell, (_, safety, score) in zip(cells, decision.options, strict=True)
    ]
    reason = reason_for(decision, question, first.cell)
    chance, alternatives = decision.win_chance, () if question.quick else tuple(others)
    return Move(first.cell, first.safety, reason, chance, first.score, measure, alternatives)


_remembered_move = lru_cache(maxsize=4096)(_move)


def _measure(decision: Decision) -> str:
    if decision.win_chance is not None:
        return "chance of winning"
    if decision.kind is Kind.CLOSED_REGION:
        return "chance of clearing the region"
    return "estimated chance of winning" if decision.kind is Kind.LOOK_AHEAD else _SAFETY
