"""The methods: draw layouts, and perhaps repair them, until one meets the request."""

import math

from demine.board import Board, Cell, room_for_mines
from demine.errors import LimitExceeded, short_number
from demine.generation.repair import Repairer
from demine.generation.request import BbbvRange, Request
from demine.generation.solver import GRADES
from demine.generation.steering import Steering
from demine.generation.trial import Trial
from demine.layout import Layout
from demine.minefield import Minefield
from demine.support.budget import Meter
from demine.support.randomness import Random
from demine.support.seeds import seed_word

# What `auto` spends on uniform draws before it repairs: several hundred draws of Expert.
_UNIFORM_STEPS = 10_000_000

# After this many draws for each layout that a board has, a given one is missed once in 10**13.
_DRAWS_PER_LAYOUT = 30

# Repairs change the 3BV, and steering spoils repairs, but each less than the time before.
_TURNS_OF_STEERING = 30


def generate(
    board: str | Board,
    *,
    seed: int | None = None,
    start: Cell | None = None,
    grade: str | None = None,
    method: str = "auto",
    budget: int | None = None,
    bbbv: BbbvRange | int | None = None,
) -> Layout:
    """A layout that can be cleared with no guess from its `start`, which is an opening.

    `grade` is the hardest rule that clearing it must need: "single", "pair", "group" or "total".
    With the `method` "uniform" every such layout is equally likely, "repair" reaches far denser
    boards, and "auto" tries the first briefly and then the second. `bbbv` is the range that its
    3BV must lie in, both ends included.

    A request that arithmetic rules out raises `FormatError`; work past `budget`, `LimitExceeded`.
    """
    request = Request.checked(
        board, seed=seed, start=start, grade=grade, method=method, budget=budget, bbbv=bbbv
    )
    return LayoutSearch(request).layout(0)


class LayoutSearch:
    """Makes the layouts of one request. Each depends on the request and its own number alone."""

    def __init__(self, request: Request) -> None:
        board = request.board
        field = Minefield(board.width, board.height)
        hardest = GRADES.index(request.grade or GRADES[-1])
        self._request = request
        self._meter = Meter()
        self._random = Random()
        self._trial = Trial(field, board.mines, field.index(*request.start), hardest, self._meter)
        self._repairer = Repairer(self._trial, self._random)
        self._steering = request.bbbv and Steering(
            self._trial, self._random, self._meter, request.bbbv
        )

    def layout(self, number: int) -> Layout:
        request = self._request
        self._meter.start(request.budget)
        self._random.seed(seed_word(request.seed), number)
        try:
            method = self._find()
        except LimitExceeded as error:
            remedy = error.remedy
            if remedy and request.method == "uniform":
                remedy = remedy._replace(words=f"{remedy.words}, or use the method repair")
            if remedy and request.bbbv:
                remedy = remedy._replace(words=f"widen the range of 3BV, or {remedy.words}")
            raise LimitExceeded(f"{self._failure()}: {error.cause}", remedy=remedy) from None
        if method is None:
            raise LimitExceeded(
                f"{self._failure()} in a fixed limit of {_DRAWS_PER_LAYOUT} draws for each layout "
                "that it has, so there is almost surely none: ask for another start, grade"
                f"{', 3BV' if request.bbbv else ''} or total"
            )
        field, grade = self._trial.field, GRADES[self._trial.solver.grade]
        return Layout(field.width, field.height, field.mine_cells(), request.start, grade, method)

    def _find(self) -> str | None:
        """Leave a fitting layout in the field, and name the method that made it."""
        for _ in range(_most_draws(self._request)):
            method = self._next_method()
            self._trial.draw(self._random)
            cleared = self._mend() if method == "repair" else self._in_range() and self._is_clear()
            if cleared and self._request.grade in (None, GRADES[self._trial.solver.grade]):
                return method
        return None

    def _mend(self) -> bool:
        for _ in range(_TURNS_OF_STEERING):
            if self._steering and not self._steering.steer():
                return False
            if not (self._is_clear() or self._repairer.repair()):
                return False
            if self._in_range():
                return True
        return False

    def _is_clear(self) -> bool:
        return bool(self._trial.play() == 0)

    def _in_range(self) -> bool:
        return not (self._steering and self._steering.miss())

    def _next_method(self) -> str:
        if self._request.method != "auto":
            return self._request.method
        uniform_steps = min(_UNIFORM_STEPS, self._request.budget // 2)
        return "uniform" if self._meter.spent < uniform_steps else "repair"

    def _failure(self) -> str:
        grade = f" of grade {self._request.grade}" if self._request.grade else ""
        failure = f"found no {self._request.board} layout{grade} that needs no guess"
        if self._request.bbbv is None:
            return failure
        ends = dict.fromkeys(map(short_number, self._request.bbbv))
        return f"{failure} and has a 3BV of {' to '.join(ends)}"


def _most_draws(request: Request) -> int:
    """A tiny board is exhausted long before its budget."""
    board = request.board
    cells, mines = room_for_mines(request.start, board.width, board.height), board.mines
    # Past 32 the budget ends first, and the exact number would be slow to work out.
    return _DRAWS_PER_LAYOUT * math.comb(cells, min(mines, cells - mines, 32))
