"""Games on the page. A request brings all that decides its game, so none is kept."""

from dataclasses import dataclass, fields
from typing import Self

from demine.board import Cell
from demine.coach.judging import Click, judge_click
from demine.errors import FormatError, LimitExceeded, Remedy
from demine.game import Game
from demine.layout import Layout
from demine.position import Position
from demine.report.json.review import judgement_record
from demine.service.answers import Record
from demine.service.requests import GameRequest, GameSettings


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


def play(request: GameRequest, budget: int, layout: Layout | None = None) -> Record:
    """A game after the moves given, and after a loss, whether that guess was forced."""
    resumed = None if request.position is None else Position.parse(request.position)
    game = Game.from_layout(layout, resumed) if layout else _new_game(request, budget)
    actions = {"open": game.open, "flag": game.flag, "chord": game.chord}
    for number, (action, row, column) in enumerate(request.moves, 1):
        if game.over:
            raise FormatError(f"the game is over before move {number}")
        if number == len(request.moves):
            last = Click(0, (row, column), game.position)
        actions[action]((row, column))
    record: Record = {
        "position": str(game.position),
        "outcome": "won" if game.won else "lost" if game.lost else "unfinished",
        "layout": sorted(layout.mines) if game.over and layout else None,
        "exploded": game.exploded,
        "loss": None,
        "notes": [],
    }
    if game.lost:
        try:
            judged = judge_click(last, is_protected=False, budget=budget)
            record["loss"] = judgement_record(judged) | {"before": str(last.before)}
        except LimitExceeded as error:
            record["notes"] = [error.within("The last move could not be judged: ").args[0]]
    return record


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
