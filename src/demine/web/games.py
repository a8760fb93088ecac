"""Games on the page. The server keeps none: each request brings the seed and every move."""

from dataclasses import asdict, dataclass
from typing import Self

from demine.board import Cell
from demine.errors import FormatError, LimitExceeded
from demine.game import Game
from demine.generation.search import generate
from demine.layout import Layout
from demine.replays.judging import judge_click
from demine.replays.reading import Click
from demine.report.json import json_line
from demine.web.questions import Action, GameQuestion


@dataclass(frozen=True, slots=True)
class Deal:
    """All that decides the mines of a no-guess game."""

    board: str
    seed: int
    grade: str | None
    start: Cell

    @classmethod
    def of(cls, question: GameQuestion) -> Self | None:
        """None for an ordinary game, and before the first click."""
        if question.grade and not question.no_guess:
            raise FormatError("only a no-guess game has a grade: set no_guess too")
        if not question.moves:
            return None
        action, row, column = question.moves[0]
        if action != "open":
            raise FormatError(f"the first move must be open, not {action}")
        if not question.no_guess:
            return None
        return cls(question.board, question.seed, question.grade, (row, column))

    def layout(self, budget: int) -> Layout:
        return generate(
            self.board, seed=self.seed, start=self.start, grade=self.grade, budget=budget
        )


def play(question: GameQuestion, layout: Layout | None, budget: int) -> str:
    """The game after its moves, on `layout` if there is one."""
    game = _replay(question, layout, question.moves)
    record: dict[str, object] = {
        "position": str(game.position),
        "outcome": "won" if game.won else "lost" if game.lost else "unfinished",
        "layout": sorted(game.layout.mines) if game.over and game.layout else None,
        "exploded": game.exploded,
        "loss": None,
        "notes": [],
    }
    if game.lost:
        *earlier, (_, row, column) = question.moves
        click = Click(0, (row, column), _replay(question, layout, earlier).position)
        try:
            record["loss"] = _judgement(click, budget)
        except LimitExceeded as error:
            record["notes"] = [f"The last move could not be judged: {error}."]
    return json_line(record)


def _replay(
    question: GameQuestion, layout: Layout | None, moves: list[tuple[Action, int, int]]
) -> Game:
    game = Game.from_layout(layout) if layout else Game(question.board, seed=question.seed)
    actions = {"open": game.open, "flag": game.flag, "chord": game.chord}
    for number, (action, row, column) in enumerate(moves, 1):
        if game.over:
            raise FormatError(f"the game is over before move {number}")
        actions[action]((row, column))
    return game


def _judgement(click: Click, budget: int) -> dict[str, object]:
    move = judge_click(click, is_protected=False, budget=budget)
    return {
        "verdict": move.verdict,
        "safety": move.safety,
        "best_cell": move.best_cell,
        "best_safety": move.best_safety,
        "proof": [asdict(step) for step in move.proof],
    }
