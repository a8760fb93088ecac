"""Cells that were left blank: spaces in a grid, and the empty fields of a spreadsheet."""

import re
from collections.abc import Iterator
from itertools import islice
from math import gcd

from demine.errors import FormatError, Remedy
from demine.formats.text.alphabet import Alphabet
from demine.formats.text.lines import (
    DELIMITER,
    EMPTY_CELL,
    FOR_EMPTY_CELL,
    LONGEST_ROW,
    MAX_LINES,
    TextLine,
    lines_with,
    marks_in,
    unix_text,
)
from demine.formats.text.marks import BLANKS, CLUES, EMPTY, FLAGS

_FOR_SPACE = Remedy("if a space is a cell, say which, as in {}", "symbols", "blank=0")
_DELIMITED = re.compile(r"^[^,;\t\n]*+([,;\t]).*+", re.MULTILINE)
_GAP = re.compile(r"(?<=\S) ++(?=\S)")
_CODE_INDENT = 4  # Spaces, with which Markdown sets a block as code.
_WIDE_GAP = 2  # Times the narrowest gap. Up to this, it may be the padding of a short cell.
_WIDEST_PADDING = 2  # Spaces between a border and the cells.
_FEW_MINES = 6  # So few may all fall in every second column by chance.


def filled(texts: list[str], columns: range | list[int]) -> list[str]:
    """The texts with a mark in each of these columns that has a space."""
    rows = [list(text.ljust(max(columns, default=0) + 1)) for text in texts]
    for row in rows:
        for at in columns:
            row[at] = row[at].strip() or EMPTY
    return ["".join(row) for row in rows]


def cell_columns(texts: list[str], *, is_closed: bool) -> range:
    """The columns that hold cells, in rows where a space may be a cell. Otherwise there are none.

    The rows start at a border, and end at one if `is_closed`. Cells stand at even steps, so these
    rows have three cells each, and the first is blank:

        |   1 # |
        |   2 # |
    """
    taken = {at for text in texts for at, mark in enumerate(text) if mark != " "}
    marks = "".join(texts).replace(" ", "")
    has_number_codes = re.search("-[0-9] ", " ".join(texts))  # Such as -1, which takes two columns.
    if not taken or DELIMITER.search(marks) or has_number_codes:
        return range(0)
    first, last = min(taken), max(taken)
    step = gcd(*(at - first for at in taken)) or 1
    counts = {len(text.replace(" ", "")) for text in texts}
    is_full = counts == {len(range(first, last + 1, step))}
    # Emoji differ in width, so rows of them may be full though their columns do not line up.
    has_no_gaps = is_full or (len(counts) == 1 and not marks.isascii())
    if has_no_gaps and len(set(marks) - set(CLUES + FLAGS)) > 1:
        return range(0)  # The grid has its own marks for a zero and for a covered cell.
    # With no closing border, one space at the left is padding, and those at the right say nothing.
    spaces = (first, min(map(len, texts)) - 1 - last) if is_closed else (max(first - 1, 0), 0)
    if len(set(marks)) == 1 and not is_full:  # Only mines are drawn, and any cell may touch one.
        step = 1 if len(marks) <= _FEW_MINES else step
        left, right = (count // step for count in spaces)
    else:
        are_padded = [_is_beside_padding(texts, column) for column in (first, last)]
        left, right = _blank_columns(spaces, step, are_padded, is_full)
    return range(first - left * step, last + right * step + 1, step)


def _is_beside_padding(texts: list[str], column: int) -> bool:
    """Whether the spaces outside this column must be padding.

    A blank cell is a zero beside covered cells, or the reverse, and a game never shows those two
    side by side. So blank cells can lie only beside a column of clues, flags and other blanks.
    """
    marks = {text[column] for text in texts if column < len(text)}
    return not marks <= set(f" {CLUES}{FLAGS}")


def _blank_columns(
    spaces: tuple[int, int], step: int, are_padded: list[bool], is_full: bool
) -> list[int]:
    """How many columns of blank cells the `spaces` at the left and at the right hold."""
    room = [count // step for count in spaces]
    has_padding = any(are_padded) or (is_full and min(spaces) <= _WIDEST_PADDING)
    padding = min(room) if has_padding else 0  # It is the same at both sides.
    return [0 if pad else count - padding for count, pad in zip(room, are_padded, strict=True)]


def with_spaces(
    text: str, rows: list[TextLine], alphabet: Alphabet, is_whole: bool
) -> list[TextLine]:
    """Rows with no border have spaces for zeros if they are all as long, yet unevenly filled."""
    texts, is_stated = [row.text for row in rows], EMPTY in alphabet.own
    if any(row.is_enclosed or row.has_word or re.search('[,;\t"]', row.text) for row in rows):
        return rows
    length = max(map(len, texts))
    are_alike = len({re.sub(r"\S", "x", text) for text in texts}) == 1
    has_spaces = min(map(len, texts)) == length and not are_alike and "0" not in marks_in(rows)
    if length > LONGEST_ROW or not (is_stated or has_spaces):
        return rows
    columns = cell_columns(texts, is_closed=True)
    if not columns:
        return rows
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    # Blank columns at the left would make the zeros reach further, if they were only indentation.
    if columns[0] < indent and not (is_stated or (is_whole and indent < _CODE_INDENT)):
        raise rows[0].error("the spaces before the rows may be cells or indentation", 0, _FOR_SPACE)
    by_number = {row.number: row.text for row in rows}
    blanks = islice(lines_with(re.compile(f"(?m)^ {{{length}}}$"), text), MAX_LINES)
    by_number |= {blank.number: blank.text for blank in blanks}  # Rows in which all is blank.
    numbers = sorted(by_number)
    texts = filled([by_number[number] for number in numbers], columns)
    return [alphabet.spell(TextLine.of(*row)) for row in zip(numbers, texts, strict=True)]


def check_spacing(rows: list[TextLine], *, has_labels: bool) -> None:
    """Refuse wide gaps that may be blank cells, or the space between two boards."""
    if any(DELIMITER.search(row.text) for row in rows):
        return
    gaps = [[len(gap) for gap in _GAP.findall(row.text)] for row in rows]
    # Alone, a row with any wider gap may be several rows whose line breaks were lost.
    tolerance = _WIDE_GAP if len(rows) > 1 else 1
    uneven = [
        row for row, own in zip(rows, gaps, strict=True) if own and max(own) > min(own) * tolerance
    ]
    if len(uneven) == len(rows):
        cause = "a wide gap divides the rows: give one board, with its cells evenly spaced"
        raise rows[0].error(cause, gaps[0].index(max(gaps[0])) + 1)
    if marks_in(rows).isdisjoint(f"0{BLANKS}") and not (has_labels or rows[0].is_enclosed):
        # The first row often loses its indentation when it is pasted.
        indents = {len(row.text) - len(row.text.lstrip()): row for row in rows[1:]}
        if shifted := uneven or list(indents.values())[1:]:
            raise shifted[0].error("this row is not spaced as the others are", 0, _FOR_SPACE)


def with_empty_fields(text: str) -> str:
    """`text` with a mark in each empty field, for a caller who has said what a blank means."""

    def with_marks(line: re.Match[str]) -> str:
        fields = line[0].split(line[1])
        return line[1].join(field if field.strip(' "') else EMPTY for field in fields)

    return _DELIMITED.sub(with_marks, unix_text(text), count=MAX_LINES + 1)  # Enough to be refused.


def empty_field_notes(text: str, rows: list[TextLine]) -> Iterator[str]:
    """Tell of a spreadsheet's empty rows and columns round the grid, and refuse those inside.

    Where another mark is the covered cell, they could only be zeros, and to leave out zeros at the
    edge claims nothing false.
    """
    delimiters = set(DELIMITER.findall("".join(row.text.strip() for row in rows)))
    if not delimiters or rows[0].is_enclosed:
        return
    first, last = rows[0].number, rows[-1].number
    nearby = "\n".join(unix_text(text).split("\n", last + 1)[max(first - 2, 0) : last + 1])
    empty = []
    for line in lines_with(re.compile(f"[{''.join(delimiters)}].*+"), "\n" * (first - 2) + nearby):
        if not line.marks and first < line.number < last:
            place = sum(row.number < line.number for row in rows) + 1
            cause = f"row {place} is empty, and {EMPTY_CELL}"
            raise FormatError(cause, line=line.number, column=1, remedy=FOR_EMPTY_CELL)
        if not line.marks:
            empty.append(f"row on line {line.number}")
    for side, at in (("start", 0), ("end", -1)):
        if all(row.text.strip(" ")[at] in delimiters for row in rows):
            empty.append(f"column at the {side} of the rows")
    if empty and marks_in(rows) <= set(f"0{CLUES}{FLAGS}"):
        raise rows[0].error(f"the {empty[0]} is empty, and {EMPTY_CELL}", 0, FOR_EMPTY_CELL)
    yield from (f"Skipped the empty {part}." for part in empty)
