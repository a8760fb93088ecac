"""What a reader is given, and what it gives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from demine.board import FLAG, Cell, cell_name
from demine.errors import FormatError, Remedy, short_number
from demine.formats.links import Link, only_link
from demine.formats.text.alphabet import Symbols
from demine.formats.text.lines import MAX_TEXT_SIZE, TextLine, split_lines
from demine.layout import Layout
from demine.position import Position
from demine.position.walls import Walls
from demine.support.files import check_length

if TYPE_CHECKING:
    from demine.formats.screenshots.screenshot import Screenshot

Data: TypeAlias = bytes | str | NDArray[Any]
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a\xf8-\xff]")
_Subject = TypeVar("_Subject", bound=Position | Layout)


@dataclass(frozen=True)
class Source:
    """An input, with its file's name in lower case and what the caller says of it."""

    data: Data
    name: str
    mines: int | None = None
    walls: frozenset[str] | None = None
    symbols: Symbols | None = None
    box: Sequence[int] | None = None
    move: int | None = None
    mines_left: int | None = None  # The game's counter: the total less the flags.

    @property
    def is_array(self) -> bool:
        return not isinstance(self.data, bytes | str)

    @property
    def is_binary(self) -> bool:
        """Whether it starts with bytes that no text has."""
        return isinstance(self.data, bytes) and _CONTROL.search(self.data, 0, 1024) is not None

    def total(self, cells: ArrayLike) -> int | None:
        """The mine total that the caller gives for a board with these cells, if any."""
        if self.mines_left is None:
            return self.mines
        flags = int(np.count_nonzero(np.asarray(cells) == FLAG))
        total = self.mines_left + flags
        cause = (
            f"the counter's {short_number(self.mines_left)} and the flags on the board ({flags}) "
            f"make a mine total of {short_number(total)}"
        )
        if total < 0:
            raise FormatError(f"{cause}, which cannot be")
        if self.mines is not None and self.mines != total:
            raise FormatError(
                f"{cause}, but the total given is {short_number(self.mines)}",
                remedy=Remedy("leave out either the total or {}", "mines_left"),
            )
        return total

    def position(
        self, cells: ArrayLike, mines: int | None = None, walls: Walls | None = None
    ) -> Position:
        """The position that a reader found, with what the caller adds to it."""
        total = self.total(cells) if mines is None else mines
        return Position(cells, total, walls if self.walls is None else self.walls)

    @cached_property
    def text(self) -> str:
        assert isinstance(self.data, bytes | str)
        check_length(self.data, MAX_TEXT_SIZE)
        # A stray byte does no harm in a title, and in a row it is refused with its line and column.
        text = self.data if isinstance(self.data, str) else self.data.decode(errors="replace")
        return text.removeprefix("\ufeff")

    @cached_property
    def lines(self) -> list[TextLine]:
        return split_lines(self.text)

    @cached_property
    def link(self) -> Link:
        """A link beside a grid is only prose. A lone 8x8#123 is a grid only if it has a total."""
        may_be_grid = len(self.lines) > 1 or (self.mines, self.mines_left) != (None, None)
        has_grid = may_be_grid and any(line.is_all_cells for line in self.lines)
        return only_link("" if has_grid else self.text)


@dataclass(frozen=True, slots=True)
class Contents:
    """What an input held. `notes` tell of each choice made in reading it.

    A game in play gives a position, and has its `layout` too. A picture has the last two.
    """

    subject: Position | Layout
    notes: tuple[str, ...] = ()
    layout: Layout | None = None
    screenshot: "Screenshot | None" = field(default=None, compare=False)
    pixels: NDArray[Any] | None = field(default=None, compare=False)

    @property
    def doubts(self) -> tuple[Cell, ...]:
        return self.subject.doubts if isinstance(self.subject, Position) else ()

    def subject_for(self, holds: Sequence[str]) -> Position | Layout:
        """What to write in a format that `holds` a position, a layout or either."""
        return self.subject if self.layout is None or "position" in holds else self.layout

    def as_position(self) -> tuple[Position, tuple[str, ...]]:
        """What a player sees, and the notes. A layout stands as it does after its start click."""
        if isinstance(self.subject, Position):
            return self.subject, self.notes
        if (start := self.subject.start) is None:
            raise FormatError(
                "this layout has no start cell, so nothing is open",
                remedy=Remedy("give the first click, as in {}", "start", (2, 4)),
            )
        from demine.game import Game  # A position has no need of it.

        game = Game.from_layout(self.subject)
        game.open(start)
        return game.position, (*self.notes, f"Read a layout, and opened it at {cell_name(start)}.")


def annotated(subject: _Subject, **remarks: object) -> _Subject:
    """`subject`, fresh from a reader, with `notes` or `doubts`. They are no part of its value."""
    vars(subject).update(remarks)
    return subject


def after_start(subject: Position | Layout) -> Position:
    return Contents(subject).as_position()[0]
