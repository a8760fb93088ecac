"""A hint as JSON."""

from collections.abc import Sequence
from typing import Annotated, Literal

from demine.board import Cell
from demine.errors import ImpossiblePosition
from demine.position import Position
from demine.proofs.folding import Line
from demine.proofs.hint import Hint, Uncertainty, WrongFlag
from demine.proofs.step import Rule, Step
from demine.report.json.common import VERSION, About, Answer, Assumed, assumed_json


class SpoilerFreeJson(Answer, Assumed):
    must_guess: bool
    difficulty: Rule | None
    summary: str


class HintJson(SpoilerFreeJson):
    steps: Sequence[Step]
    lines: Annotated[Sequence[Line], About("The steps as a player reads them.")]
    cell: Cell | None
    verdict: Literal["safe", "mine", "uncertain"] | None
    uncertainty: Uncertainty | None
    wrong_flags: Sequence[WrongFlag]


class ConflictJson(Answer, Assumed):
    impossible: Literal[True]
    summary: str
    clues: list[Cell]
    totals: Sequence[int]


def hint_json(
    position: Position, density: float | None, hint: Hint, notes: Sequence[str] = ()
) -> HintJson | SpoilerFreeJson:
    outline: SpoilerFreeJson = {
        "version": VERSION,
        "must_guess": hint.must_guess,
        "difficulty": hint.difficulty,
        "summary": hint.summary,
        "notes": notes,
        **assumed_json(position, density),
    }
    if hint.spoiler_free:
        return outline
    whole: HintJson = {
        **outline,
        "steps": hint.steps,
        "lines": hint.lines,
        "cell": hint.cell,
        "verdict": hint.verdict,
        "uncertainty": hint.uncertainty,
        "wrong_flags": hint.wrong_flags,
    }
    return whole


def conflict_json(
    position: Position, density: float | None, error: ImpossiblePosition, notes: Sequence[str] = ()
) -> ConflictJson:
    return {
        "version": VERSION,
        "impossible": True,
        "summary": str(error),
        "clues": sorted(error.clues),
        "totals": error.totals,
        "notes": notes,
        **assumed_json(position, density),
    }
