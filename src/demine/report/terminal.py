"""A board with marks, its legend and paragraphs, as lines for a terminal."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rich.color import ColorSystem
from rich.style import Style

from demine.position import Position
from demine.report.marks import Mark, Marks, mark_grid

_NARROWEST_CELL = 3
_OVERLAP = 2  # Columns that two panels share, so that each clue is seen with all its neighbours.
_LEGEND_GAP = "   "


@dataclass(frozen=True, slots=True)
class Terminal:
    """What the reader's screen can show. The default suits a file."""

    columns: int = 80
    colours: ColorSystem | None = None

    def columns_of_cells(self, position: Position, cell_width: int) -> int:
        """How many cells fit on a line, beside the row numbers."""
        return (self.columns - _margin(position)) // cell_width

    def board(self, position: Position, marks: Marks | None = None) -> list[str]:
        """The board with row and column numbers, in panels if it is wider than the screen."""
        grid = mark_grid(position, marks)
        cell_width = _cell_width(position, grid)
        margin = _margin(position)
        draw = cache(lambda mark: self._paint(mark, _symbol(mark).rjust(cell_width)))
        lines: list[str] = []
        for panel in _panels(position.width, self.columns_of_cells(position, cell_width)):
            numbers = "".join(str(column + 1).rjust(cell_width) for column in panel)
            lines += ["", self._faint(" " * margin + numbers)]
            lines.append(self._faint("+".rjust(margin) + "-" * len(numbers)))
            for number, row in enumerate(grid, 1):
                cells = "".join(draw(row[column]) for column in panel)
                lines.append(self._faint(f"{number} |".rjust(margin)) + cells)
        return lines[1:]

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
            style = Style(bold=bool(mark.label), underline=mark.stressed)
        else:
            style = Style(color=str(mark.fill.ink), bgcolor=str(mark.fill), underline=mark.stressed)
        return style.render(text, color_system=self.colours)

    def _faint(self, text: str) -> str:
        return Style(dim=True).render(text, color_system=self.colours)


def _symbol(mark: Mark) -> str:
    return mark.label or ("." if mark.fill is None else "#")


def _margin(position: Position) -> int:
    return len(f"{position.height} |")


def _cell_width(position: Position, grid: list[list[Mark]]) -> int:
    """Room for each label and a space before it. A leading > sets its label apart by itself."""
    labels = {mark.label.removeprefix(">") for row in grid for mark in row}
    return max(_NARROWEST_CELL, 1 + max(map(len, [str(position.width), *labels])))


def _panels(width: int, fitting: int) -> list[range]:
    """The columns of the fewest panels that fit, as even as can be."""
    if width <= max(fitting, _OVERLAP):
        return [range(width)]
    fresh = width - _OVERLAP
    step = math.ceil(fresh / math.ceil(fresh / max(fitting - _OVERLAP, 1)))
    return [range(start, min(start + step + _OVERLAP, width)) for start in range(0, fresh, step)]
