"""The header of `.mine` text, and the rows that it calls for."""

import re
from dataclasses import dataclass

from demine.board import MAX_SIDE, check_size
from demine.errors import MAX_DIGITS, LimitExceeded
from demine.formats.text.lines import TextLine, check_rows, marks_in
from demine.formats.text.marks import BLANKS, COVERS
from demine.position.walls import check_walls

_BY = r"\s*+[xX\N{MULTIPLICATION SIGN}]\s*+"
_BOARD = _BY.join([r"(-?[0-9]++)"] * 3)
_WHOLE = re.compile(rf'[\s,;"]*+{_BOARD}[\s,;"]*+')
_FRAGMENT = re.compile(
    rf'[\s,;"]*+([0-9]{{1,18}}){_BY}([0-9]{{1,18}})\s++walls\s++([^"]*+)[\s,;"]*+', re.I
)
_LAYOUT = re.compile(rf"\s*+layout\s++{_BOARD}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Header:
    line: TextLine
    width: int
    height: int
    mines: int | None
    walls: frozenset[str] | None = None

    def check(self, rows: list[TextLine], after: list[TextLine]) -> None:
        """Refuse the rows unless they have this size, and the lines after them are no more rows."""
        check_rows(rows, self.width, "the header (WIDTHxHEIGHTxMINES) gives a width of")
        height = f"the header (WIDTHxHEIGHTxMINES) gives a height of {self.height}"
        if len(rows) < self.height:
            last = rows[-1] if rows else self.line
            raise last.error(f"{height}, but the rows end after {len(rows)}", len(last.marks))
        unused = set(f"{BLANKS}!~*") - marks_in(rows)
        for line in after:
            if is_header(line):
                raise line.error("a second position starts here: give one at a time")
            if len(line.marks) == self.width:
                is_row = not line.has_word
            else:  # A ruled line or a date is all cells, but not this grid's.
                is_row = line.is_all_cells and unused.isdisjoint(line.marks)
            if is_row:
                raise line.error(f"{height}, but here is one more row")


def is_header(line: TextLine) -> bool:
    return bool(_WHOLE.fullmatch(line.text) or _FRAGMENT.fullmatch(line.text))


def find_header(lines: list[TextLine], has_total: bool) -> Header | None:
    """`has_total` says whether the caller gave a total, and so may have left the header out."""
    for line in lines:
        if _LAYOUT.match(line.text):
            raise line.error("this is a layout (where the mines are), not a position")
        if match := _FRAGMENT.fullmatch(line.text):
            width, height = int(match[1]), int(match[2])
            check_size(width, height)
            return Header(line, width, height, None, check_walls(match[3].strip(";")))
        if match := _WHOLE.fullmatch(line.text):
            return None if _is_row(line, match, lines, has_total) else _checked(line, match)
    return None


def _is_row(line: TextLine, match: re.Match[str], lines: list[TextLine], has_total: bool) -> bool:
    """Whether a line such as 1x2x1 is a row of a bare grid that marks covered cells with x."""
    rows = [other for other in lines if other.is_all_cells]
    is_as_wide = all(len(row.marks) == len(line.marks) for row in rows)
    if line not in rows or not is_as_wide or marks_in(rows) & set(COVERS) - set("xX"):
        return False
    if line is not rows[0]:
        return True
    # One that names the grid's width is a header, even if a row is lost or its sides are swapped.
    return has_total if len(rows) == 1 else str(len(line.marks)) not in match.groups()[:2]


def _checked(line: TextLine, match: re.Match[str]) -> Header:
    if max(map(len, match.groups())) > MAX_DIGITS:
        raise LimitExceeded(
            f"the header on line {line.number} is far past the fixed limit of {MAX_SIDE}x{MAX_SIDE}"
        )
    width, height, mines = map(int, match.groups())
    if width < 1 or height < 1 or mines < 0:
        raise line.error("a header needs a width and a height from 1, and a mine total from 0")
    check_size(width, height)
    return Header(line, width, height, mines)
