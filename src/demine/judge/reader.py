"""Reads a judge's input: the number of boards, then a header and rows for each."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from demine.board import check_size
from demine.errors import MAX_DIGITS, FormatError, LimitExceeded
from demine.support.files import MIB, check_length
from demine.support.wording import joined

MAX_INPUT_BYTES = 64 * MIB
_EMPTY = "the input is empty, where the number of boards should be"
_WORD = re.compile(r"\S+")


@dataclass(frozen=True, slots=True)
class Dialect:
    """How one problem writes a board."""

    header: tuple[str, ...]  # The header's numbers: "size", or "height" and "width"; "mines".
    symbols: str  # What a cell can be, besides 0 to 8.


@dataclass(frozen=True, slots=True)
class Case:
    """One board of the input."""

    number: int  # From 1.
    line: int  # Of the header.
    width: int
    height: int
    mines: int  # 0 where the header gives no total.
    symbols: bytes  # By rows.


def read_grids(text: str, dialect: Dialect) -> Iterator[Case]:
    """The boards, one at a time. Blank lines, and white space within a row, mean nothing."""
    if not isinstance(text, str):
        raise FormatError(f"a judge's input must be text, not {type(text).__name__}")
    check_length(text, MAX_INPUT_BYTES)
    reader = _Reader(text, dialect)
    (boards,) = reader.numbers("the first line", ("number of boards",))
    for number in range(1, boards + 1):
        yield reader.grid(number)
    reader.finish(boards)


class _Reader:
    def __init__(self, text: str, dialect: Dialect) -> None:
        lines = io.StringIO(text.removeprefix("\ufeff"), newline=None)
        self._lines = ((at, line) for at, line in enumerate(lines, 1) if not line.isspace())
        self._dialect = dialect
        self._stranger = re.compile(rf"[^\s0-8{re.escape(dialect.symbols)}]", re.IGNORECASE)
        self._at = 0  # The number of the last line read.

    def grid(self, number: int) -> Case:
        names = self._dialect.header
        header = dict(zip(names, self.numbers(f"the header of board {number}", names), strict=True))
        line = self._at
        if "size" in header:
            header["width"] = header["height"] = header["size"]
        width, height = header["width"], header["height"]
        try:
            check_size(width, height)
        except FormatError as error:
            raise self._error(error.cause, 0) from None
        except LimitExceeded as error:
            raise LimitExceeded(f"line {line}: {error}") from None
        rows = [self._row(f"row {row + 1} of board {number}", width) for row in range(height)]
        symbols = "".join(rows).upper().encode()
        return Case(number, line, width, height, header.get("mines", 0), symbols)

    def numbers(self, what: str, names: tuple[str, ...]) -> list[int]:
        line = self._next(what)
        expected = f"{what} must give the {joined(names)}"
        numbers: list[int] = []
        for word in _WORD.finditer(line):
            shown = word[0][: MAX_DIGITS + 1]
            if len(numbers) == len(names):
                raise self._error(f"{expected} and no more, but {shown!r} follows", word.start())
            if not (shown.isascii() and shown.isdigit()):
                raise self._error(f"{expected}, but {shown!r} is not a whole number", word.start())
            if len(shown) > MAX_DIGITS:
                raise LimitExceeded(
                    f"line {self._at}: a number is past the fixed limit of {MAX_DIGITS} digits"
                )
            numbers.append(int(shown))
        if len(numbers) < len(names):
            cause = f"{expected}, but lacks the {names[len(numbers)]}"
            raise self._error(cause, len(line.rstrip()))
        return numbers

    def finish(self, boards: int) -> None:
        self._at, line = next(self._lines, (self._at, ""))
        if line:
            cause = f"the first line gives the number of boards as {boards}, but more follows"
            raise self._error(cause, len(line) - len(line.lstrip()))

    def _row(self, what: str, width: int) -> str:
        line = self._next(what)
        if stranger := self._stranger.search(line):
            cells = joined(["0 to 8", *map(repr, self._dialect.symbols)], " or ")
            cause = f"{stranger[0]!r} in {what} is not a cell: write {cells}"
            raise self._error(cause, stranger.start())
        row = "".join(line.split())
        if len(row) != width:
            fitting = re.match(rf"(?:\s*+\S){{,{width}}}", line)
            assert fitting is not None  # The pattern matches the empty string too.
            cause = f"the header gives a width of {width}, but {what} has a width of {len(row)}"
            raise self._error(cause, fitting.end())
        return row

    def _next(self, what: str) -> str:
        self._at, line = next(self._lines, (self._at + 1, ""))
        if not line:
            raise self._error(f"the input ends before {what}" if self._at > 1 else _EMPTY, 0)
        if "\0" in line:
            raise self._error("this is binary data or UTF-16, not UTF-8 text", line.index("\0"))
        return line

    def _error(self, cause: str, offset: int) -> FormatError:
        return FormatError(cause, line=self._at, column=offset + 1)
