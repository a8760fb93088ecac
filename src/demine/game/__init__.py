"""A game in play: open, flag and chord until it is won or lost."""

from copy import deepcopy
from dataclasses import astuple, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from demine.board import (
    COVERED,
    FLAG,
    HOLE,
    Board,
    Cell,
    cell_name,
    check_cell,
    check_first_click,
    neighbours,
)
from demine.errors import FormatError, Remedy
from demine.grid.loading import check_position
from demine.layout import MINE, Layout, minefield_of
from demine.minefield import Minefield
from demine.position import Position
from demine.support.randomness import Random
from demine.support.seeds import check_seed, seed_word
from demine.support.wording import counted

if TYPE_CHECKING:  # Reading a layout needs a game, and should not have to load the generator.
    from demine.generation.request import Request


def check_board(board: Board | str, first_click: str) -> Board:
    """The board, unless the rule is unknown or no first click leaves room for the mines."""
    if isinstance(board, str):
        board = Board.parse(board)
    if not isinstance(board, Board):
        raise FormatError(f"a board is text such as 'expert' or '30x16x99', not {board!r}")
    check_first_click(first_click)
    field = Minefield(board.width, board.height)
    corner = field.index(0, 0)  # No cell has fewer neighbours.
    field.check_room(board.mines, corner, first_click == "opening")
    return board


class Game:
    """A game whose mines are laid at the first click.

    The layout follows from `seed`, `number` and that cell alone, and is the one that game `number`
    of a simulation gets. With `no_guess` it is the one that `generate` makes from that start, with
    its `grade` and `budget`. As on screen, a click that can do nothing is ignored, and so is every
    click once the game is over.
    """

    _request: "Request | None" = None  # Of a no-guess game.
    _number = 0

    def __init__(
        self,
        board: Board | str,
        *,
        seed: int | None = None,
        first_click: str = "safe",
        number: int = 0,
        no_guess: bool = False,
        grade: str | None = None,
        budget: int | None = None,
    ) -> None:
        if isinstance(board, Layout | Position):
            raise FormatError("a game on given mines is made with Game.from_layout(layout)")
        board = check_board(board, first_click)
        if not (isinstance(number, int | np.integer) and 0 <= number < 2**64):
            raise FormatError(f"a game's number is an integer from 0 to 2**64 - 1, not {number!r}")
        seed = check_seed(seed)
        if no_guess:
            from demine.generation import request

            self._request = request.Request.checked(board, seed=seed, grade=grade, budget=budget)
            self._number = int(number)
        elif grade is not None:
            remedy = Remedy("add {}", "no_guess", True)
            raise FormatError("only a no-guess game has a grade", remedy=remedy)
        self._begin(board, None)
        self.seed: int | None = seed
        self._stream = seed_word(seed), int(number)
        self._opening = first_click == "opening"

    @classmethod
    def from_layout(cls, layout: Layout, position: Position | None = None) -> Self:
        """A game on given mines, from `position` or with every cell covered.

        Even its first click can lose. The position must fit the layout, though its flags need not.
        """
        if not isinstance(layout, Layout):
            raise FormatError(f"a game is made from a Layout, not from {type(layout).__name__}")
        game = cls.__new__(cls)
        game._begin(layout.board, layout)
        game.seed = None
        if position is not None:
            _check_fit(position, layout)
            game._shown[:] = position.cells
            game._covered = int(position.covered.sum())
        return game

    def _begin(self, board: Board, layout: Layout | None) -> None:
        self.board = board
        self.exploded: Cell | None = None
        """The mine that lost the game."""
        self._layout = layout
        self._field = minefield_of(layout) if layout else None  # Never changed: copies share it.
        self._start: Cell | None = None
        self._shown = np.full((board.height, board.width), COVERED, np.int8)
        self._covered = board.width * board.height

    def __repr__(self) -> str:
        state = "won" if self.won else "lost" if self.lost else "in play"
        opened = counted(self._shown.size - self._covered, "cell")
        return f"<Game {self.board}, {state}, {opened} open>"

    def copy(self) -> Self:
        """A game that plays on by itself, over the same mines. It costs a byte a cell."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _shown=self._shown.copy())
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        twin = memo[id(self)] = self.copy()
        for name, value in vars(self).items():  # A subclass or a caller may have added some.
            if name not in ("board", "_field", "_layout", "_request"):
                vars(twin)[name] = deepcopy(value, memo)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """A compiled minefield cannot be pickled, but the layout determines it."""
        return vars(self) | {"_field": None, "_layout": self.layout}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._field = minefield_of(self._layout) if self._layout else None
        self._covered = int(self.position.covered.sum())

    @property
    def position(self) -> Position:
        """What the player sees. Mines stay covered, even the one that lost the game."""
        return Position(self._shown, self.board.mines)

    @property
    def layout(self) -> Layout | None:
        """Where the mines are, or None until they are laid."""
        if self._layout is None and self._field is not None:
            mines = self._field.mine_cells()
            self._layout = Layout(self.board.width, self.board.height, mines, self._start)
        return self._layout

    @property
    def won(self) -> bool:
        """Whether every safe cell is open."""
        return self._covered == self.board.mines and self.exploded is None

    @property
    def lost(self) -> bool:
        return self.exploded is not None

    @property
    def over(self) -> bool:
        return self.exploded is not None or self._covered == self.board.mines

    def open(self, cell: Cell) -> list[Cell]:
        """Open a covered cell that has no flag, and give the cells that opened.

        A 0 opens all its neighbours, flagged or not.
        """
        cell = self._check(cell)
        return [] if self.over else self._open_all([cell])

    def flag(self, cell: Cell) -> None:
        """Put a flag on a covered cell, or take it off."""
        cell = self._check(cell)
        if not self.over and self._shown[cell] in (COVERED, FLAG):
            self._shown[cell] = FLAG if self._shown[cell] == COVERED else COVERED

    def chord(self, cell: Cell) -> list[Cell]:
        """Open around a clue that has as many flags as it shows, and give the cells that opened."""
        cell = self._check(cell)
        around = neighbours(cell, self.board.width, self.board.height)
        flags = sum(self._shown[near] == FLAG for near in around)
        return [] if self.over or flags != self._shown[cell] else self._open_all(around)

    def _check(self, cell: Cell) -> Cell:
        return check_cell(cell, self.board.width, self.board.height)

    def _open_all(self, cells: list[Cell]) -> list[Cell]:
        opened: list[Cell] = []
        for cell in cells:
            if self._shown[cell] != COVERED:
                continue
            if self._field is None:
                self._field, self._start = self._lay(cell), cell
            shown = self._field.reveal(self._shown, *cell)
            if not shown:
                self.exploded = self.exploded or cell
            opened += shown
        self._covered -= len(opened)
        return opened

    def _lay(self, start: Cell) -> Minefield:
        if self._request is not None:
            from demine.generation.search import Search

            self._layout = Search(replace(self._request, start=start)).layout(self._number)
            return minefield_of(self._layout)
        field = Minefield(self.board.width, self.board.height)
        field.scatter(Random(*self._stream), self.board.mines, field.index(*start), self._opening)
        return field


def _check_fit(position: Position, layout: Layout) -> None:
    check_position(position)
    board = layout.board
    if (position.width, position.height, position.mines) != astuple(board):
        header = str(position).partition("\n")[0]
        raise FormatError(f"the position is {header}, but the layout is {board}")
    cells, numbers = position.cells, np.array(layout.numbers)
    misfits = np.where(cells == HOLE, numbers == MINE, (cells >= 0) & (cells != numbers))
    for row, column in np.argwhere(misfits).tolist():
        shown = "a hole" if cells[row, column] == HOLE else cells[row, column]
        hidden = "a mine" if numbers[row, column] == MINE else numbers[row, column]
        raise FormatError(
            f"{cell_name((row, column))} is {shown} in the position, but {hidden} in the layout"
        )
