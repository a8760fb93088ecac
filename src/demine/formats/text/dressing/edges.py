"""Dressing that is drawn in marks which could be cells: bullets, emphasis, rules and borders.

The grid is read with and without it, and the game's rules choose.
"""

from collections.abc import Iterator
from typing import NamedTuple

from demine.errors import Remedy
from demine.formats.text import checks
from demine.formats.text.known import Known
from demine.formats.text.lines import DELIMITER, TextLine
from demine.formats.text.marks import BLANKS, COVERS, FLAGS, KNOWN_MARKS, SQUARES
from demine.formats.text.meanings import is_odder

_DEEPEST_EMPHASIS = 3  # Marks at each end, as in Markdown's ***bold italics***.
_SHORTEST_DIVIDED_ROW = 5  # Marks: three cells and two separators.


class _Ornament(NamedTuple):
    """A `mark` that fills these many rows and columns at each side of the grid."""

    name: str
    mark: str
    top: int = 0
    bottom: int = 0
    left: int = 0
    right: int = 0

    def inside(self, cells: list[str]) -> list[str]:
        rows = cells[self.top : len(cells) - self.bottom]
        return [row[self.left : len(row) - self.right] for row in rows]


def without_ornaments(rows: list[TextLine], known: Known) -> tuple[list[TextLine], list[str]]:
    """The rows, and a note for each ornament that was taken off them."""
    cells = [row.marks for row in rows]
    if rows[0].is_enclosed or DELIMITER.search(rows[0].text.strip()) or known.is_size_of(cells):
        return rows, []
    for ornament in _candidates(cells, rows[0].is_spaced):
        if _is_ornament(ornament, rows, known):
            note = f"Skipped {ornament.name}, drawn in {ornament.mark!r}."
            kept = rows[ornament.top : len(rows) - ornament.bottom]
            inside = ornament.inside(cells)
            gap = " " if rows[0].is_spaced else ""
            rows = [row.rewritten(gap.join(marks)) for row, marks in zip(kept, inside, strict=True)]
            rows, further = without_ornaments(rows, known)
            return rows, [note, *further]
    _check_separators(rows)
    return rows, []


def _candidates(cells: list[str], is_spaced: bool) -> Iterator[_Ornament]:
    corner, width = cells[0][0], len(cells[0])
    before = min(len(row) - len(row.lstrip(corner)) for row in cells)
    after = min(len(row) - len(row.rstrip(corner)) for row in cells)
    top, bottom = (row[0] if row == row[0] * width else "" for row in (cells[0], cells[-1]))
    if corner in f"#*+{SQUARES}" and before and after and top and bottom:
        yield _Ornament("a border", corner, top=1, bottom=1, left=1, right=1)
    if corner in "*_~" and not is_spaced and (depth := min(before, after, _DEEPEST_EMPHASIS)):
        yield _Ornament("the emphasis", corner, left=depth, right=depth)
    if corner in "-*+•·#" and is_spaced and before:
        yield _Ornament("the bullets", corner, left=1)
    for mark in dict.fromkeys((top, bottom)):
        if mark and mark in "-_*~!.#+" and width > 1:
            above, below = (1 if edge == mark else 0 for edge in (top, bottom))
            yield _Ornament("a rule", mark, top=above, bottom=below)


def _is_ornament(ornament: _Ornament, rows: list[TextLine], known: Known) -> bool:
    cells, mark = [row.marks for row in rows], ornament.mark
    inside = ornament.inside(cells)
    marks = set("".join(inside))
    if marks and known.size:
        return mark not in marks or known.is_size_of(inside)
    covers = (marks & set(f"{COVERS}{BLANKS}*")) | (marks - KNOWN_MARKS)
    if not covers:
        return False  # Nothing else would be covered.
    is_odd = is_odder(cells, inside, known.walls)
    if mark in marks:
        if not is_odd or mark in ".#":
            return False
    elif is_odd or _is_spare(mark, marks) or _has_lone_flags(mark, cells):
        return True
    elif _is_usual_cell(ornament, rows[0].is_spaced, marks):
        return False
    row = rows[-1] if ornament.bottom and not ornament.top else rows[0]
    meaning = {"*": "flag", "!": "flag", "~": "hole", "#": "covered"}.get(mark, "0")
    raise row.error(
        f"{mark!r} may be a cell here, or {ornament.name}",
        remedy=Remedy("remove it, add a header, or give {}", "symbols", f"{mark}={meaning}"),
    )


def _is_spare(mark: str, marks: set[str]) -> bool:
    """Whether the grid has other marks for all that this one could mean."""
    if mark == "+":
        return not marks.isdisjoint(COVERS + SQUARES)
    if mark == "#":
        return not marks.isdisjoint("HhUu")
    return mark in BLANKS and "0" in marks and not marks.isdisjoint(set(COVERS) - set("xXm"))


def _has_lone_flags(mark: str, cells: list[str]) -> bool:
    """Whether the mark would be a whole side of flags, some of which touch no clue."""
    touches_no_clue = checks.around(checks.grid_of(cells, {}) > 0) == 0
    return mark in FLAGS and bool(touches_no_clue[checks.where(mark, cells)].any())


def _is_usual_cell(ornament: _Ornament, is_spaced: bool, marks: set[str]) -> bool:
    """Whether boards often have just this side in this mark, as a row of dots or a column of #."""
    if ornament.name == "a rule":
        return ornament.mark in ".#+" or (is_spaced and ornament.mark in "-_")
    is_only_cover = ornament.mark == "#" and marks.isdisjoint(COVERS)
    return ornament.name == "the bullets" and (is_only_cover or ornament.mark == "·")


def _check_separators(rows: list[TextLine]) -> None:
    """In `1-2-1`, a mark that fills every second column, and no other, only divides the cells."""
    between = {mark for row in rows for mark in row.marks[1::2]}
    others = {mark for row in rows for mark in row.marks[::2]}
    width = len(rows[0].marks)
    is_alternating = len(rows) > 1 and width >= _SHORTEST_DIVIDED_ROW and width % 2 == 1
    if is_alternating and len(between) == 1 and between <= set("-._·") - others:
        cause = f"{min(between)!r} may be a cell or a separator: put spaces between the cells"
        raise rows[0].error(cause, 1)
