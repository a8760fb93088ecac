"""Layout counts, lists and boards, in words for people."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from demine.board import Cell, cell_name
from demine.position import Position
from demine.position.walls import spelt
from demine.support.wording import all_digits, counted

_MOST_DIGITS_SHOWN = 45  # With its commas, the longest count that fits on a line.
_MOST_CAPTION_LINES = 30
_MOST_DOUBTS_NAMED = 20


def readable_count(count: int) -> str:
    """The count in full, or its size if it is too long to read."""
    length = len(all_digits(count))
    if length <= _MOST_DIGITS_SHOWN:
        return f"{count:,}"
    return f"about {Decimal(count):.4e} ({length:,} digits; --json has them all)"


def shortened(items: Sequence[str], most: int) -> str:
    """The first `most` items, and how many are left out."""
    listed = ", ".join(items[:most])
    return f"{listed} and {len(items) - most:,} more" if len(items) > most else listed or "none"


def cell_names(cells: Iterable[Cell], most: int) -> str:
    return shortened([cell_name(cell) for cell in sorted(cells)], most)


def board_summary(position: Position) -> str:
    size = f"{position.width}x{position.height}"
    if position.mines is None:
        return f"{size}, no mine total, walls: {spelt(position.walls).replace(',', ', ')}"
    return f"{size}, {counted(position.mines, 'mine')}"


def doubts_note(position: Position) -> list[str]:
    """One note, or none."""
    cells = f"({len(position.doubts):,}): {cell_names(position.doubts, _MOST_DOUBTS_NAMED)}"
    return [f"Not read for sure, marked ? and not relied on {cells}."] if position.doubts else []


def caption_lines(paragraphs: Iterable[str], fit: Callable[[str], list[str]]) -> list[str]:
    """The lines that `fit` breaks a picture's caption into, cut short if they would dwarf it."""
    lines: list[str] = []
    for paragraph in paragraphs:
        if len(lines) > _MOST_CAPTION_LINES:
            return [*lines, "... The text has the rest."]
        lines += fit(paragraph)
    return lines


def fraction(chance: Fraction) -> str:
    return "/".join(map(all_digits, chance.as_integer_ratio()))
