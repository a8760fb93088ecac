"""The records that the search for a proof works with."""

from typing import NamedTuple

from demine.board import FLAG, Cell
from demine.position import Position
from demine.proofs.step import Rule


class Deduction(NamedTuple):
    """A step with no words yet, in the indices of `Knowledge`.

    Its cells touch the same ones of its clues, so what is proven of one is proven of all. With no
    cells it is a breach: the clues cannot be met.
    """

    rule: Rule
    clues: tuple[int, ...]
    cells: tuple[int, ...] = ()
    is_mine: bool = False


class Demand(NamedTuple):
    """What a clue still asks for: `need` mines among `cells`, besides its known `mines`."""

    clue: Cell
    number: int
    need: int
    cells: frozenset[Cell]
    mines: tuple[Cell, ...]

    @property
    def spare(self) -> int:
        """How many of its cells are safe."""
        return len(self.cells) - self.need


def is_inside(position: Position, cell: Cell) -> bool:
    """Whether `cell` is in the picture, and not past an open side."""
    return 0 <= cell[0] < position.height and 0 <= cell[1] < position.width


def is_flagged(position: Position, cell: Cell) -> bool:
    return is_inside(position, cell) and position._codes[cell] == FLAG
