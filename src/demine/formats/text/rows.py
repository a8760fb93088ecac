"""Which lines are the board. None is skipped if it looks like a row, or kept unless it is one."""

import re
from itertools import pairwise
from typing import NamedTuple, Self

from demine.formats.text.checks import CellCodes
from demine.formats.text.dressing.sides import heading
from demine.formats.text.known import Known
from demine.formats.text.lines import TextLine, check_rows, marks_in
from demine.formats.text.marks import cell_names
from demine.formats.text.meanings import is_odder
from demine.formats.text.shape import Shape, Style
from demine.position.walls import NO_WALLS

_ROW_OR_REMARK = "this may be a row or a remark, since {}: remove it, or add a header"
_YEAR = re.compile(r"20[1-3][0-9](?:[-.][0-9]{2}){0,2}")  # Alone, or in a date.
_SCORE = re.compile(r"[1-9][0-9]{2,5}")
_FEW_NUMBERS = re.compile(r" *+[1-9][0-9]*+(?: ++[0-9]++){0,2} *+")
_SIZE = re.compile("[0-9]+x[0-9]+")
_QUESTION_MARKS = frozenset("?xX")  # For the cells that a post asks about.


def board_lines(lines: list[TextLine], known: Known) -> list[TextLine]:
    """The lines from the first that looks like a row or a heading to the last."""
    spelt = [known.alphabet.spell(line) for line in lines]
    gridlike = [line for line in spelt if not line.has_word]
    if not gridlike:
        return lines  # The error will name their first mark that is no cell.
    shape = Shape.of(gridlike)
    found = [
        at for at, line in enumerate(spelt) if shape.looks_like_row(line) or heading(lines[at])
    ]
    return lines[found[0] : found[-1] + 1]


def check_alike(rows: list[TextLine]) -> None:
    """Refuse these lines unless they are the rows of one grid, all spaced in one way."""
    shape = Shape.of([row for row in rows if not row.has_word] or rows)
    first = rows[0]
    if _FEW_NUMBERS.fullmatch(first.text) and len(first.marks) != shape.width:
        raise first.error(
            f"these numbers are not a row, since the grid has a width of {shape.width}, "
            "and the lines above the grid are not just its size and its mine total"
        )
    for edge in (first, rows[-1]):  # As in `Here it is: 01HH`.
        has_more = edge.has_word and len(edge.tokens) > len(shape.rows[0].tokens)
        if has_more and not edge.rewritten(edge.tokens[0]).is_all_cells and shape.holds_row(edge):
            raise edge.error("this line has both words and a row: put each row on a line by itself")
    check_rows(rows, shape.width, "the grid has a width of")
    for row in rows:
        if Style.of(row) != shape.style:
            raise row.error(_ROW_OR_REMARK.format("it is not spaced as the other rows are"))
    _check_numbers(rows)


def _check_numbers(rows: list[TextLine]) -> None:
    """A year or a score may be written just as a row is. The game's rules catch most scores."""
    cells = [row.marks for row in rows]
    if len(rows) == 1 or rows[0].is_enclosed or "".join(cells).isdigit():
        return
    for row, rest in _edges(rows):
        text, without = row.text.strip(), [other.marks for other in rest]
        is_odd = _SCORE.fullmatch(text) and is_odder(cells, without, NO_WALLS)
        if is_odd or _YEAR.fullmatch(text):
            raise row.error(_ROW_OR_REMARK.format("it looks like a number, and not like clues"))


def check_one_grid(rows: list[TextLine], post: list[TextLine], least: int = 1) -> None:
    """Refuse rows that a gap divides into two blocks, each of `least` rows or more.

    A gap counts only if it is wider than the narrowest, so double spacing is fine.
    """
    gaps = [_Gap.between(above, below, post) for above, below in pairwise(rows)]
    fewest_blank = min((gap.blank for gap in gaps), default=0)
    fewest_written = min((gap.written for gap in gaps), default=0)
    for at, gap in enumerate(gaps, 1):
        is_table_rule = at == 1 and rows[0].is_enclosed and gap.written == 1
        is_break = gap.blank > fewest_blank or gap.written > fewest_written
        if is_break and not is_table_rule and min(at, len(rows) - at) >= least:
            raise rows[at].error(
                "a second grid starts here, after a gap: "
                "give one board at a time, or close the gap if the rows are of one"
            )


class _Gap(NamedTuple):
    """How many lines between two rows are `blank`, and how many are `written`, as a rule is."""

    blank: int
    written: int

    @classmethod
    def between(cls, above: TextLine, below: TextLine, post: list[TextLine]) -> Self:
        numbers = range(above.number + 1, below.number)
        written = len({line.number for line in post if line.number in numbers})
        return cls(len(numbers) - written, written)


def check_spelling(rows: list[TextLine], codes: CellCodes) -> None:
    """Refuse a first or last line that is cells only by chance, such as `Hmm?` under `12HH`.

    Such a line is written in marks of its own, for things that the other rows have marks for.
    """
    cells = "".join(row.marks for row in rows)
    meanings = dict(zip(cells, codes.flat, strict=True))
    for edge, rest in _edges(rows):
        used = marks_in(rest) | cell_names(cells)
        own = [mark for mark in edge.marks if mark not in used and not mark.isdigit()]
        own_meanings = {meanings[mark] for mark in own}
        synonyms = [mark for mark in cells if mark in used and meanings[mark] in own_meanings]
        if synonyms and _is_written_in(own, edge) and not _are_asked_about(synonyms, own):
            raise edge.error(_ROW_OR_REMARK.format("it is not spelt as the other rows are"))


def _is_written_in(own: list[str], line: TextLine) -> bool:
    """Whether these marks are most of the line, or are the x of a size such as `9x9`."""
    if "x" in own and _SIZE.fullmatch(line.text.strip()):
        return True
    return len(own) > 1 and len(own) > len(line.marks) / 2


def _are_asked_about(synonyms: list[str], own: list[str]) -> bool:
    """In `HHHH / 1?21`, the first line is a true row, and `?` is the cell that is asked about."""
    return set(synonyms) <= _QUESTION_MARKS and len(set(own)) == 1 and len(synonyms) < len(own)


def _edges(rows: list[TextLine]) -> list[tuple[TextLine, list[TextLine]]]:
    """The first and the last row, each with all the others. A stray line can only be there."""
    return [(rows[0], rows[1:]), (rows[-1], rows[:-1])]
