"""Chances, counts and lists of cells, in words for people."""

from collections.abc import Sequence
from decimal import Decimal

from demine.position import Position

_MOST_DIGITS_SHOWN = 45  # With its commas, the longest count that fits on a line.


def percent(chance: float, decimals: int = 1) -> str:
    """The chance as a percentage, which reads 0% or 100% only if it is exactly that."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    step = 10.0**-decimals / 100
    if chance < step:
        return f"<{step:.{decimals}%}"
    if chance > 1 - step:
        return f">{1 - step:.{decimals}%}"
    return f"{chance:.{decimals}%}"


def all_digits(count: int) -> str:
    """The count in decimal. `str` refuses an integer of over 4,300 digits; Decimal does not."""
    return f"{Decimal(count):f}"


def readable_count(count: int) -> str:
    """The count in full, or its size if it is too long to read."""
    length = len(all_digits(count))
    if length <= _MOST_DIGITS_SHOWN:
        return f"{count:,}"
    return f"about {Decimal(count):.4e} ({length:,} digits; --json has them all)"


def counted(number: int, noun: str) -> str:
    """`1 mine`, `2 mines`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(items: Sequence[str], most: int) -> str:
    """The first `most` items, and how many are left out."""
    listed = ", ".join(items[:most])
    return f"{listed} and {len(items) - most:,} more" if len(items) > most else listed or "none"


def board_summary(position: Position) -> str:
    return f"{position.width}x{position.height}, {counted(position.mines, 'mine')}"
