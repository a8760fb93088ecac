"""A board with marks, its legend and paragraphs, as lines for a terminal."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from demine.position import Position
from demine.position.walls import ALL_WALLS
from demine.report.marks import Mark, Marks, mark_grid, reading_legend

if TYPE_CHECKING:  # A browser has no Rich, and no need of colour codes.
    from rich.color import ColorSystem

_NARROWEST_CELL = 3
_OVERLAP = 2  # Columns that two panels share, so that each clue is seen with all its neighbours.
_LEGEND_GAP = "   "
_OPEN_SIDE = Mark(": and - -", meaning="open side")


@dataclass(frozen=True, slots=True)
class Terminal:
    """What the reader's screen can show. The default suits a file."""

    columns: int = 80
    colours: "ColorSystem | None" = None

    def columns_of_cells(self, position: Position, cell_width: int) -> int:
        """How many cells fit on a line, beside the row numbers and a fragment's right side."""
        right = 0 if position.is_whole else len(" :")
        return (self.columns - _margin(position) - right) // cell_width

    def board(self, position: Position, marks: Marks | None = None) -> list[str]:
        """The board with row and column numbers, in panels if it is wider than the screen."""
        grid = mark_grid(position, marks)
        cell_width = _cell_width(position, grid)
        margin = _margin(position)
        draw = cache(lambda mark: self._paint(mark, _symbol(mark).rjust(cell_width)))
        lines: list[str] = []
        for panel in _panels(position.width, self.columns_of_cells(position, cell_width)):
            numbers = "".join(str(column + 1).rjust(cell_width) for column in panel)
            top, bottom, left, right = _borders(position, panel, len(numbers))
            lines += ["", self._faint(" " * margin + numbers), self._faint(top)]
            for number, row in enumerate(grid, 1):
                cells = "".join(draw(row[column]) for column in panel)
                lines.append(
                    self._faint(f"{number} {left}".rjust(margin)) + cells + self._faint(right)
                )
            lines += [self._faint(bottom)] if bottom else []
        key = [_OPEN_SIDE] * (position.walls != ALL_WALLS) + reading_legend(position)
        return lines[1:] + (["", *self.legend(key)] if key else [])

    def legend(self, samples: Sequence[Mark]) -> list[str]:
        """Each sample and its meaning, as many to a line as fit."""
        lines: list[str] = []
        room = 0
        for sample in samples:
            symbol = f" {_symbol(sample)} " if self.colours and sample.fill else _symbol(sample)
            entry = f"{self._paint(sample, symbol)} {sample.meaning}"
            length = len(f"{symbol} {sample.meaning}")
            if length <= room:
                lines[-1] += _LEGEND_GAP + entry
            else:
                lines.append(entry)
                room = self.columns
            room -= length + len(_LEGEND_GAP)
        return lines

    def paragraph(self, text: str) -> list[str]:
        """`text` wrapped to the screen, with a hanging indent."""
        return textwrap.wrap(
            text,
            self.columns,
            subsequent_indent="    ",
            break_long_words=False,
            break_on_hyphens=False,
        )

    def _paint(self, mark: Mark, text: str) -> str:
        if mark.fill is None:
            return self._styled(text, bold=bool(mark.label), underline=mark.stressed)
        ink, fill = str(mark.fill.ink), str(mark.fill)
        return self._styled(text, color=ink, bgcolor=fill, underline=mark.stressed)

    def _faint(self, text: str) -> str:
        return self._styled(text, dim=True)

    def _styled(self, text: str, **look: Any) -> str:
        if self.colours is None:
            return text
        from rich.style import Style

        return Style(**look).render(text, color_system=self.colours)


def _symbol(mark: Mark) -> str:
    return "?" * mark.doubtful + (mark.label or ("." if mark.fill is None else "#"))


def _borders(position: Position, panel: range, length: int) -> tuple[str, str, str, str]:
    """Top, bottom, left and right. A fragment has all four, and broken ones where it goes on."""
    corner, walls = "+".rjust(_margin(position)), position.walls
    if position.is_whole:
        return corner + "-" * length, "", "|", ""
    top, bottom = (
        f"{corner}{(('-' if side in walls else ' ') + '-') * length:.{length + 1}}+"
        for side in ("top", "bottom")
    )
    left = "|" if "left" in walls and panel.start == 0 else ":"
    right = " |" if "right" in walls and panel.stop == position.width else " :"
    return top, bottom, left, right


def _margin(position: Position) -> int:
    return len(f"{position.height} |")


def _cell_width(position: Position, grid: list[list[Mark]]) -> int:
    """Room for each label and a space before it. A label that starts with > needs no space."""
    labels = {_symbol(mark).removeprefix(">") for row in grid for mark in row}
    return max(_NARROWEST_CELL, 1 + max(map(len, [str(position.width), *labels])))


def _panels(width: int, fitting: int) -> list[range]:
    """The columns of the fewest panels that fit, as even as can be."""
    if width <= max(fitting, _OVERLAP):
        return [range(width)]
    fresh = width - _OVERLAP
    step = math.ceil(fresh / math.ceil(fresh / max(fitting - _OVERLAP, 1)))
    return [range(start, min(start + step + _OVERLAP, width)) for start in range(0, fresh, step)]
