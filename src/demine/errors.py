"""The errors, sorted by what the caller must fix."""

from collections.abc import Iterable
from decimal import Decimal

MAX_DIGITS = 18  # The longest number that is read from text, or repeated in a message.


def short_number(number: int) -> str:
    """A caller's number for a message. It may be pages long, or too long for `str`."""
    return str(number) if abs(number) < 10**MAX_DIGITS else f"{Decimal(int(number)):.1e}"


class DemineError(Exception):
    """The base of every error that demine raises on purpose."""


class FormatError(DemineError, ValueError):
    """The input is malformed or ambiguous. `line` and `column` count from 1, where known."""

    def __init__(self, cause: str, *, line: int | None = None, column: int | None = None) -> None:
        places = [f"{name} {at}" for name, at in (("line", line), ("column", column)) if at]
        super().__init__(f"{', '.join(places)}: {cause}" if places else cause)
        self.cause = cause
        self.line = line
        self.column = column


class ImpossiblePosition(DemineError):
    """No layout fits the position.

    Either `clues` holds the cells in conflict, or the clues agree with each other and `totals`
    holds every mine total that they allow, in order.
    """

    def __init__(
        self, message: str, *, clues: Iterable[tuple[int, int]] = (), totals: Iterable[int] = ()
    ) -> None:
        super().__init__(message)
        self.clues = frozenset(clues)
        self.totals = tuple(totals)


class LimitExceeded(DemineError):
    """The input is past a size limit, or the work is past its budget."""
