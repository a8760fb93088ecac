"""Our own text form of a layout: a header, then rows of `*` and `.`."""

import re

from demine.board import Board, Cell, check_cell, parse_cell
from demine.errors import FormatError
from demine.formats.contents import Contents, Source
from demine.formats.text.lines import TextLine
from demine.layout import Layout

_MINE, _NO_MINE = "*", "."
_SYMBOLS = {_MINE, _NO_MINE}
# Both are matched against a line without its separators.
_HEADER_OPENING = re.compile(r"layout(?:-?[0-9]++[x\N{MULTIPLICATION SIGN}]){2}", re.IGNORECASE)
_HEADER = re.compile(r"layout([0-9x]{5,40})(?:start(r[0-9]{1,9}c[0-9]{1,9}))?")

write = str


def recognises(source: Source) -> bool:
    return any(_HEADER_OPENING.match(line.marks) for line in source.lines)


def read(source: Source) -> Contents:
    """The layout under the header. Prose may come before and after."""
    lines = source.lines
    header, *others = (line for line in lines if _HEADER_OPENING.match(line.marks))
    if others:
        raise others[0].error("a second layout starts here: give one at a time")
    board, start = _read_header(header)
    rows = _rows(lines[lines.index(header) :], board)
    mines = frozenset(
        (row, column)
        for row, line in enumerate(rows)
        for column, mark in enumerate(line.marks)
        if mark == _MINE
    )
    if len(mines) != board.mines:
        raise header.error(
            f"the header gives a mine total of {board.mines}, but the rows hold {len(mines)}"
        )
    if start in mines:
        raise header.error("the start is on a mine")
    return Contents(Layout(board.width, board.height, mines, start))


def _read_header(line: TextLine) -> tuple[Board, Cell | None]:
    match = _HEADER.fullmatch(line.marks.lower().replace("\N{MULTIPLICATION SIGN}", "x"))
    if not match:
        raise line.error("a layout's header is written like this: layout 9x9x10 start r3c5")
    try:
        board = Board.parse(match[1])
        start = check_cell(parse_cell(match[2]), board.width, board.height) if match[2] else None
    except FormatError as error:
        raise line.error(error.cause) from None
    return board, start


def _rows(lines: list[TextLine], board: Board) -> list[TextLine]:
    """The rows that follow the header, which is the first of `lines`."""
    rows, after = lines[1 : 1 + board.height], lines[1 + board.height :]
    for row in rows:
        for column, mark in enumerate(row.marks[: board.width]):
            if mark not in _SYMBOLS:
                raise row.error(
                    f"{mark!r} is not a cell of a layout: write * (a mine) or . (none)", column
                )
        if len(row.marks) != board.width:
            raise row.error(
                f"the header gives a width of {board.width}, but this row has {len(row.marks)}",
                board.width,
            )
    height = f"the header gives a height of {board.height}"
    if len(rows) < board.height:
        last = lines[-1]
        raise last.error(f"{height}, but the rows end after {len(rows)}", len(last.marks))
    for line in after:
        if set(line.marks) <= _SYMBOLS:
            raise line.error(f"{height}, but here is one more row")
    return rows
