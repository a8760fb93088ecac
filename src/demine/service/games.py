"""Games on the page. A request brings all that decides its game, so none is kept."""

from dataclasses import dataclass, fields
from typing import Annotated, Self

from demine.board import Cell
from demine.coach.judging import judge_click
from demine.coach.moves import moves_of
from demine.errors import FormatError, LimitExceeded, Remedy
from demine.game import Game, record_of
from demine.game.film import play_through
from demine.game.rules import Outcome
from demine.layout import Layout
from demine.position import Position
from demine.report.json.common import VERSION, About, Answer
from demine.report.json.review import JudgementJson, judgement_json
from demine.service.requests import GameRequest, GameSettings


class LossJson(JudgementJson):
    before: Annotated[str, About("What the player saw. The proofs are about this position.")]


class GameJson(Answer):
    position: Annotated[str, About("What the player sees, as `.mine` text.")]
    outcome: Outcome
    layout: Annotated[list[Cell] | None, About("The mines, once the game is over.")]
    exploded: Cell | None
    loss: Annotated[LossJson | None, About("What could be known before the losing move.")]


@dataclass(frozen=True, slots=True)
class Deal:
    """All that decides the mines."""

    settings: GameSettings
    start: Cell

    @classmethod
    def of(cls, request: GameRequest) -> Self | None:
        """None before the first click."""
        start = request.start
        if (request.position is None) != (start is None):
            remedy = Remedy("add {}", "position" if start else "start")
            raise FormatError("a game goes on from a position and its first click", remedy=remedy)
        if start is None:
            if not request.moves:
                return None
            action, row, column = request.moves[0]
            if action != "open":
                raise FormatError(f"the first move must be open, not {action}")
            start = row, column
        settings = {field.name: getattr(request, field.name) for field in fields(GameSettings)}
        return cls(GameSettings(**settings), start)

    def layout(self, budget: int) -> Layout | None:
        game = _new_game(self.settings, budget)
        game.open(self.start)
        return game.layout


def play(request: GameRequest, budget: int, layout: Layout | None = None) -> GameJson:
    """A game after the moves given, and after a loss, whether that guess was forced."""
    resumed = None if request.position is None else Position.parse(request.position)
    game = Game.from_layout(layout, resumed) if layout else _new_game(request, budget)
    actions = {"open": game.open, "flag": game.flag, "chord": game.chord}
    for number, (action, row, column) in enumerate(request.moves, 1):
        if game.over:
            raise FormatError(f"the game is over before move {number}")
        actions[action]((row, column))
    answer: GameJson = {
        "version": VERSION,
        "position": str(game.position),
        "outcome": "won" if game.won else "lost" if game.lost else "unfinished",
        "layout": sorted(layout.mines) if game.over and layout else None,
        "exploded": game.exploded,
        "loss": None,
        "notes": [],
    }
    if game.lost:
        *_, last = moves_of(play_through(record_of(game)))
        try:
            judged = judge_click(last, is_protected=False, budget=budget)
            answer["loss"] = {**judgement_json(judged), "before": str(last.before)}
        except LimitExceeded as error:
            answer["notes"] = [error.within("The last move could not be judged: ").args[0]]
    return answer


def _new_game(settings: GameSettings, budget: int) -> Game:
    return Game(
        settings.board,
        seed=int(settings.seed),
        first_click=settings.first_click,
        number=int(settings.number),
        no_guess=settings.no_guess,
        grade=settings.grade,
        budget=budget,
    )
