"""Our own JSON form of a position or a layout. A cell is `[row, column]` from 0."""

import json
import re
from typing import Any

from demine.board import Cell, check_cell
from demine.errors import FormatError
from demine.formats.contents import Contents, Source, annotated
from demine.layout import Layout
from demine.position import Position
from demine.position.walls import listed
from demine.support.shapes import TypedDict

VERSION = 1

_OPENING = re.compile(r'^[ \t]*+\{\s*+["}]', re.MULTILINE)
_FENCE = re.compile(r"^```\w*+", re.MULTILINE)  # Round JSON that was copied from a chat.


class LayoutJson(TypedDict):
    """The last four are worked out from the mines, so they are never read back."""

    version: int
    width: int
    height: int
    mines: list[Cell]
    start: Cell | None
    grade: str | None
    method: str | None
    bbbv: int
    zini: int
    human_zini: int
    openings: int


def recognises(source: Source) -> bool:
    return _OPENING.search(source.text) is not None


def read(source: Source) -> Contents:
    """Keys that are not known are skipped, so that a later release may add some."""
    record = _load(_FENCE.sub("", source.text))
    if "version" in record and _integer(record, "version") != VERSION:
        raise FormatError(f"the JSON is not of version {VERSION}, the one that this release reads")
    if "probabilities" in record or not record.keys() >= {"width", "height", "mines"}:
        raise FormatError("the JSON is not a position or a layout, as demine convert writes them")
    return Contents(_position(record, source) if "cells" in record else _layout(record))


def write(subject: Position | Layout) -> str:
    if isinstance(subject, Layout):
        return json.dumps(layout_json(subject)) + "\n"
    size = {"version": VERSION, "width": subject.width, "height": subject.height}
    rest = {"mines": subject.mines, "cells": subject.cells.tolist(), "walls": listed(subject.walls)}
    doubts = {"doubts": subject.doubts} if "doubts" in vars(subject) else {}
    return json.dumps({**size, **rest, **doubts}) + "\n"


def layout_json(layout: Layout) -> LayoutJson:
    return {
        "version": VERSION,
        "width": layout.width,
        "height": layout.height,
        "mines": sorted(layout.mines),
        "start": layout.start,
        "grade": layout.grade,
        "method": layout.method,
        "bbbv": layout.bbbv,
        "zini": layout.zini,
        "human_zini": layout.human_zini,
        "openings": layout.openings,
    }


def _load(text: str) -> dict[str, Any]:
    try:
        record = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        is_second = error.msg == "Extra data" and _OPENING.search(text[error.pos :])
        cause = f"the JSON is malformed ({error.msg.lower()})"
        if is_second:
            cause = "a second board starts here: give one at a time"
        raise FormatError(cause, line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError):
        raise FormatError("the JSON has a number too long or lists too deep for a board") from None
    if not isinstance(record, dict):
        raise FormatError("the JSON must be one object, not a list: give one board at a time")
    return record


def _number(text: str) -> float:
    """Some writers give 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _position(record: dict[str, Any], source: Source) -> Position:
    rows = record["cells"]
    if not isinstance(rows, list) or not all(map(_is_integers, rows)):
        raise FormatError('"cells" must be rows of integers')
    mines = None if record["mines"] is None else _integer(record, "mines")
    walls = record.get("walls")
    if not isinstance(walls, list | None):
        raise FormatError('"walls" must be a list of sides, such as ["top", "left"]')
    position = source.position(rows, mines, walls)
    if (position.width, position.height) != (_integer(record, "width"), _integer(record, "height")):
        raise FormatError(
            f'"cells" is {position.width}x{position.height}, which is not "width" by "height"'
        )
    if not isinstance(record.get("doubts"), list):
        return position
    cells = (_cell(cell, 'each of "doubts"') for cell in record["doubts"])
    doubts = tuple(check_cell(cell, position.width, position.height) for cell in cells)
    return annotated(position, doubts=doubts)


def _layout(record: dict[str, Any]) -> Layout:
    if not isinstance(record["mines"], list):
        raise FormatError('a layout lists its "mines" as cells, and a position has "cells"')
    mines = frozenset(_cell(mine, 'each of "mines"') for mine in record["mines"])
    if len(mines) < len(record["mines"]):
        raise FormatError('"mines" lists a cell twice')
    start = None if record.get("start") is None else _cell(record["start"], '"start"')
    width, height = _integer(record, "width"), _integer(record, "height")
    return Layout(width, height, mines, start, _word(record, "grade"), _word(record, "method"))


def _integer(record: dict[str, Any], key: str) -> int:
    if not _is_integers([record[key]]):
        raise FormatError(f'"{key}" must be an integer')
    return int(record[key])


def _word(record: dict[str, Any], key: str) -> str | None:
    word = record.get(key)
    if word is None or (isinstance(word, str) and re.fullmatch("[a-z]{1,20}", word)):
        return word
    raise FormatError(f'"{key}" must be one word, or null')


def _cell(value: Any, name: str) -> Cell:
    if not _is_integers(value) or len(value) != 2:
        raise FormatError(f"{name} must be a cell: [row, column], from 0")
    return value[0], value[1]


def _is_integers(values: object) -> bool:
    # Not isinstance, which would take true and false for numbers.
    return isinstance(values, list) and all(type(value) is int for value in values)
