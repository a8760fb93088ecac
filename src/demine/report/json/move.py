"""A move and its alternatives as JSON."""

from collections.abc import Sequence
from typing import Annotated

from demine.board import Cell
from demine.play.move import Alternative, Move
from demine.position import Position
from demine.report.json.common import VERSION, About, Answer, Assumed, assumed_json
from demine.report.wording import fraction


class MoveJson(Answer, Assumed):
    cell: Cell
    safety: float
    win_chance: Annotated[str | None, About("A fraction such as `22/27`, where it is exact.")]
    reason: str
    score: float
    measure: Annotated[str, About("What the scores measure.")]
    alternatives: Sequence[Alternative]


def move_json(
    position: Position, density: float | None, move: Move, notes: Sequence[str] = ()
) -> MoveJson:
    return {
        "version": VERSION,
        "cell": move.cell,
        "safety": move.safety,
        "win_chance": None if move.win_chance is None else fraction(move.win_chance),
        "reason": move.reason,
        "score": move.score,
        "measure": move.measure,
        "alternatives": move.alternatives,
        "notes": notes,
        **assumed_json(position, density),
    }
