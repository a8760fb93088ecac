"""demine's own drawings, with their odds and marks, in one panel or several."""

import re
from itertools import pairwise

from demine.board import check_size
from demine.errors import FormatError
from demine.formats.text.lines import TextLine

_LONGEST_ROW = 2000  # Characters. This is far more than any panel has.
_NUMBERS = re.compile(r"(?: *+[0-9]{1,3}+)++ *+")
_TOP = re.compile(r" *+\+[- ]++\+? *+")
_ROW = re.compile(r" *+([0-9]{1,3}) [|:](.*?)(?: [|:])? *")
_LABEL = re.compile(r">?[^ >]++")  # A leading > needs no space before it.
_CLUE = re.compile(r"\[?([0-8])\]?")
# Marks that no other program's board has, or that only our legend explains.
_OURS = re.compile(r"[0-9]%|\[[0-8]\]|(?<!\S)(?:[SsA]|F[!?*]|\?\S|[<>]?[0-9]{2}|<1)(?!\S)")
_LEGEND = re.compile(r"\* mine|S safe|open side")


def undrawn(lines: list[TextLine]) -> list[TextLine]:
    """The title and the plain rows, if the lines hold such a drawing. Else the lines."""
    panels = [
        (at, [int(number) for number in heading.tokens], _rows_from(lines[at + 2 :]))
        for at, (heading, top) in enumerate(pairwise(lines))
        if _TOP.fullmatch(top.text) and _NUMBERS.fullmatch(heading.text)
    ]
    panels = [panel for panel in panels if panel[2]]
    has_our_marks = any(_OURS.search(row[2]) for *_, rows in panels for _, row in rows)
    is_ours = has_our_marks or any(_LEGEND.search(line.text) for line in lines)
    if not panels or (len(panels) == 1 and not is_ours):
        return lines
    cells: dict[tuple[int, int], str] = {}
    for _, columns, rows in panels:
        for line, row in rows:
            labels = _LABEL.findall(row[2])
            if len(labels) != len(columns):
                cause = (
                    f"the drawing has {len(columns)} columns here, but this row has {len(labels)}"
                )
                raise line.error(cause)
            for column, mark in zip(columns, map(_mark, labels), strict=True):
                if cells.setdefault((int(row[1]), column), mark) != mark:
                    raise line.error("a second drawing is here: give one at a time")
    titles = [line for line in lines[: panels[0][0]] if re.match(r" *[0-9]+x[0-9]+, ", line.text)]
    return titles[-1:] + _joined(cells, panels[0][2][0][0].number)


def _rows_from(lines: list[TextLine]) -> list[tuple[TextLine, re.Match[str]]]:
    rows = []
    for line in lines:
        if len(line.text) > _LONGEST_ROW or not (row := _ROW.fullmatch(line.text)):
            break
        rows.append((line, row))
    return rows


def _mark(label: str) -> str:
    """What the player saw. Whatever demine worked out about a cell, the cell is still covered."""
    label = label.removeprefix("?")
    if clue := _CLUE.fullmatch(label):
        return clue[1]
    return "F" if label.startswith("F") else {".": "0", "~": "~"}.get(label, "H")


def _joined(cells: dict[tuple[int, int], str], first_line: int) -> list[TextLine]:
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    check_size(len(columns), len(rows))
    if len(cells) < len(rows) * len(columns):
        cause = "a part of the drawing is missing: copy every panel whole"
        raise FormatError(cause, line=first_line, column=1)
    texts = ("".join(cells[row, column] for column in columns) for row in rows)
    return [TextLine.of(number, text) for number, text in enumerate(texts, first_line)]
