"""What was read from a picture, and what is left to ask of the player."""

from dataclasses import dataclass
from functools import cached_property
from operator import le

import numpy as np
from numpy.typing import NDArray

from demine.board import COVERED, Cell
from demine.errors import Note, Remedy
from demine.formats.screenshots.verify import clues
from demine.position import Position
from demine.position.walls import ALL_WALLS, listed, spelt
from demine.support.wording import joined

_USUAL_LEVELS = {
    (8, 8): ("Beginner", 10),
    (9, 9): ("Beginner", 10),
    (16, 16): ("Intermediate", 40),
    (16, 30): ("Expert", 99),
    (8, 10): ("Google's Easy", 10),
    (14, 18): ("Google's Medium", 40),
    (20, 24): ("Google's Hard", 99),
}
"""The name and the total that go with a size, which has its shorter side first."""


@dataclass(frozen=True, eq=False)
class Screenshot:
    """A board as a picture shows it. The arrays are rows x columns, and read-only."""

    cells: NDArray[np.int8]
    """A position's codes. A doubtful cell is covered, or a hole if it surely has no mine."""
    walls: frozenset[str]
    """The sides that a drawn frame shows to be the board's edge."""
    cut: frozenset[str]
    """The sides where the picture shows that the board goes on."""
    is_partly_framed: bool
    has_sure_size: bool
    doubts: tuple[Cell, ...]
    shown_mines: tuple[Cell, ...]
    """The mines that a lost game shows. They are flags in `cells`."""
    guesses: NDArray[np.int8]
    """Like `cells`, with the likeliest reading of each doubtful cell: to offer, not to rely on."""
    looks: NDArray[np.int32]
    """Equal numbers for cells that look the same."""
    xs: tuple[float, ...]
    """The upright grid lines, in the picture's pixels."""
    ys: tuple[float, ...]
    notes: tuple[str, ...]

    def __post_init__(self) -> None:
        for array in (self.cells, self.guesses, self.looks):
            array.flags.writeable = False

    @property
    def box(self) -> tuple[int, int, int, int]:
        return round(self.xs[0]), round(self.ys[0]), round(self.xs[-1]), round(self.ys[-1])

    @cached_property
    def sign_of_a_crop(self) -> str | None:
        """Why this does not look like a whole board, if there is a reason."""
        if self.cut:
            return f"the board goes on past the {joined(listed(self.cut), ' and the ')}"
        if self.is_partly_framed:
            return "the board has a frame on only some sides"
        if not self.has_sure_size:
            return "it is not clear where the board ends"
        if clues.conflict(self.cells, ALL_WALLS):
            return "the numbers need mines outside the picture"
        return None

    @cached_property
    def offered_walls(self) -> frozenset[str]:
        """The walls to ask about, with those that are seen. None, if they would prove no more."""
        likely = frozenset(
            side
            for side in ALL_WALLS - self.cut
            if not clues.conflict(self.cells, self.walls | {side})
        )
        with_them = self._certain_cells(likely)
        return likely if with_them > self._certain_cells(self.walls) else frozenset()

    @property
    def walls_question(self) -> Note | None:
        if not (walls := self.offered_walls):
            return None
        question = "Is this the whole board?"
        if walls != ALL_WALLS:
            question = (
                f"Does the board end at the {joined(listed(walls - self.walls), ' and the ')}?"
            )
        remedy = Remedy("If so, {} proves more.", "walls", spelt(walls))
        return Note(f"{question} The picture does not show it. {{}}", remedy)

    @cached_property
    def usual_total(self) -> Note | None:
        """An offer of the total that usually goes with this size, if it could be right."""
        if self._level is None or self.sign_of_a_crop:
            return None
        (name, mines), (height, width) = self._level, self.cells.shape
        # Many a crop of a larger board has a Beginner's size, and no sign that it is one.
        may_be_crop = name == "Beginner" and self.walls != ALL_WALLS
        if may_be_crop or clues.odds(Position(self.cells, mines)) is None:
            return None
        return Note(
            f"{width}x{height}: {name} has {mines}; {{}}.", Remedy("pass {}", "mines", mines)
        )

    def objection_to(self, mines: int) -> str | None:
        """Why this total alone cannot be taken to say that the board is whole, if it cannot."""
        if self._level is not None and self._level[1] == mines:
            return None
        if self.sign_of_a_crop or self.walls == ALL_WALLS:
            return self.sign_of_a_crop
        # A crop along the grid's lines leaves no trace, but its size and its total still tell.
        for size, (name, total) in _USUAL_LEVELS.items():
            if total == mines and all(map(le, sorted(self.cells.shape), size)):
                return f"the board could be a part of {name}, which has {mines} mines"
        return None

    @property
    def possible_flags(self) -> list[Cell]:
        """The doubtful cells that are not even known to be open."""
        return [cell for cell in self.doubts if self.cells[cell] == COVERED]

    def placed_flags(self) -> NDArray[np.int8]:
        """The cells with only the flags that the game's counter has counted."""
        cells = self.cells.copy()
        for cell in self.shown_mines:
            cells[cell] = COVERED
        return cells

    @property
    def _level(self) -> tuple[str, int] | None:
        return _USUAL_LEVELS.get((min(self.cells.shape), max(self.cells.shape)))

    def _certain_cells(self, walls: frozenset[str]) -> int:
        chances = clues.odds(Position(self.cells, None, walls))
        return 0 if chances is None else int(np.isin(chances, (0, 1)).sum())
