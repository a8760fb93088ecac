"""The `Position` value type."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from demine.board import COVERED, FLAG, HOLE, Cell, check_total
from demine.errors import FormatError
from demine.position.packing import pack
from demine.position.walls import ALL_WALLS, Walls, check_walls, spelt, walls_for
from demine.support.wording import all_digits

if TYPE_CHECKING:
    from demine.formats.text.alphabet import Symbols

_CODES = bytes(code % 256 for code in (*range(9), COVERED, FLAG, HOLE))
_SYMBOLS = bytes.maketrans(_CODES, b"012345678HF~")


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """What a player sees: a grid of cells and the mine total, flagged mines included.

    A cell is 0 to 8 when open, -1 when covered, -2 when flagged, and -3 when it has no mine and no
    number. With no total it is a fragment: past each side not in `walls` lie cells unseen.
    """

    width: int
    height: int
    mines: int | None
    _packed: bytes  # The cells by rows, a signed byte each: the form that the kernels read.
    walls: frozenset[str] = ALL_WALLS  # A whole board does not store them, nor does its pickle.

    def __init__(
        self, cells: ArrayLike, mines: int | None = None, walls: Walls | None = None
    ) -> None:
        width, height, packed = pack(cells)
        total = None if mines is None else check_total(mines)
        fields = self.__dict__
        fields["width"], fields["height"] = width, height
        fields["mines"], fields["_packed"] = total, packed
        if total is None or walls is not None:
            fields["walls"] = walls_for(total, walls)

    @classmethod
    def parse(
        cls,
        text: str,
        mines: int | None = None,
        walls: Walls | None = None,
        symbols: "Symbols | None" = None,
    ) -> Self:
        """Read `.mine` text or a bare grid. `walls` takes the place of any that the text gives."""
        from demine.formats.text.reader import read_text

        reading = read_text(text, mines, None if walls is None else check_walls(walls), symbols)
        if reading.is_layout:
            raise FormatError("this is a layout (where the mines are): read it with demine.read")
        position = cls(reading.cells, reading.mines, reading.walls)
        if reading.notes:
            vars(position)["notes"] = reading.notes
        return position

    @property
    def notes(self) -> tuple[str, ...]:
        """Each choice that was made in reading it, as a sentence. Equality ignores them."""
        return tuple(vars(self).get("notes", ()))

    @property
    def doubts(self) -> tuple[Cell, ...]:
        """The cells that a screenshot left unsure. They are covered here, or have no number."""
        return tuple(vars(self).get("doubts", ()))

    @property
    def is_whole(self) -> bool:
        """Whether it has a mine total, and so four walls."""
        return self.mines is not None

    @property
    def covered(self) -> NDArray[np.bool_]:
        """Which cells may hold a mine: the covered and the flagged."""
        cells = self.cells
        covered: NDArray[np.bool_] = (cells == COVERED) | (cells == FLAG)
        return covered

    @property
    def cells(self) -> NDArray[np.int8]:
        """A read-only array, height x width."""
        return np.frombuffer(self._packed, np.int8).reshape(self.height, self.width)

    @property
    def _codes(self) -> memoryview:
        """`cells` as a view that is several times quicker than NumPy for one cell at a time."""
        return memoryview(self._packed).cast("b", (self.height, self.width))

    @property
    def _rows(self) -> list[list[int]]:
        return cast("list[list[int]]", self._codes.tolist())

    def __str__(self) -> str:
        symbols = self._packed.translate(_SYMBOLS).decode()
        rows = (symbols[at : at + self.width] for at in range(0, len(symbols), self.width))
        ending = (
            f" walls {spelt(self.walls)}" if self.mines is None else f"x{all_digits(self.mines)}"
        )
        return "\n".join([f"{self.width}x{self.height}{ending}", *rows, ""])

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"
