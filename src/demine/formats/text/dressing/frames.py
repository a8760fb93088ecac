"""Borders, rules and tables, in ASCII or in box-drawing characters."""

import re
from collections import Counter

from demine.formats.text.alphabet import Alphabet
from demine.formats.text.dressing.blanks import cell_columns, filled
from demine.formats.text.dressing.sides import heading
from demine.formats.text.lines import Line, marks_in
from demine.formats.text.marks import BLANKS, COVERS, EMPTY, FLAGS

_BARS = "|\u00a6\u2502\u2503\u2506\u2507\u250a\u250b\u254e\u254f\u2551"
_BAR = re.compile(f"[{_BARS}]")
_RULE = re.compile(r"[-+=|:_.'/\\\u00a6\u00af\u2013-\u2015\u203e\u2500-\u257f]++")
# What a rule may have, and a row may not.
_SURE_OF_RULE = re.compile(
    rf"(?<=[-=])\+|\+(?=[-=])|[=:'/\\\u00af\u2013-\u2015\u203e]|(?![{_BARS}])[\u2500-\u257f]"
)
_DASHES = "-_*~"
_LONGEST_CELL = 3  # Characters in a table's field: a label, or a code such as -1.


def without_frames(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """The lines less their rules and bars. A blank between bars becomes a cell."""
    rows = [line for line in lines if _is_barred_row(line, alphabet)]
    plain = (line for line in lines if line.is_all_cells and line.marks.strip(_DASHES))
    if sum(len(row.marks) for row in rows) <= sum(len(line.marks) for line in plain):
        return _without_rules(lines, alphabet)
    is_table = _is_table(rows)
    barred = set(rows)
    rules = {line for line in lines if line not in barred and _RULE.fullmatch(line.marks)}
    rules |= _barred_rules(rows, is_table=is_table)
    if is_table and not rules and _has_short_rule(rows):
        rules = {rows[1]}
    rows = [row for row in rows if row not in rules]
    if is_table and _has_empty_heading(rows, rules):
        rules.add(rows.pop(0))  # Markdown demands a heading, if only an empty one.
    texts = _table_cells(rows) if is_table else _framed_cells(rows)
    bare = {row: Line.of(row.number, text, True) for row, text in zip(rows, texts, strict=True)}
    kept = (bare.get(line, line) for line in lines if line not in rules)
    return [line for line in kept if line.marks]


def _has_empty_heading(rows: list[Line], rules: set[Line]) -> bool:
    """A table of boxes has a rule above its first row too, and there an empty row is cells."""
    if len(rows) < 2 or rows[0].marks.strip(_BARS):
        return False
    near = [rule.number for rule in rules if rows[0].number - 1 <= rule.number < rows[-1].number]
    return len(near) == 1 and rows[0].number < near[0] < rows[1].number


def _inside(line: Line) -> Line:
    return line.rewritten(_BAR.sub(" ", line.text))


def _is_barred_row(line: Line, alphabet: Alphabet) -> bool:
    if not _BAR.search(line.text) or _is_sure_rule(line, alphabet):
        return False
    inside = _inside(line)
    return not inside.marks or alphabet.is_gridlike(inside) or bool(heading(inside))


def _is_sure_rule(line: Line, alphabet: Alphabet) -> bool:
    signs = set(_SURE_OF_RULE.findall(line.marks)) if _RULE.fullmatch(line.marks) else set()
    return bool(signs - alphabet.own.keys())


def _is_table(rows: list[Line]) -> bool:
    """Whether there are bars between the cells, and not only round them."""
    fields = [_BAR.split(row.text) for row in rows if row.marks.strip(f"-_{_BARS}")]
    if any(len(field.split()) > 1 for row in fields for field in row):
        return False
    inner = [field for row in fields for field in row[1:-1] if field]
    if any(len(field.strip()) > _LONGEST_CELL for field in inner):
        return False
    # Two bars enclose a row, unless there is one cell on each side of each.
    return any(
        sum(map(bool, row[1:-1])) > 1 or all(len(field.strip()) in (1, 2) for field in row)
        for row in fields
        if len(row) > 2 or all(len(field.strip()) == 1 for field in row)
    )


def _barred_rules(rows: list[Line], *, is_table: bool) -> set[Line]:
    """`|-----|` may be a row of a frame, unless the other rows are drawn otherwise."""
    others = [row for row in rows if row.marks.strip(f"-_{_BARS}")]
    dashed = {row for row in set(rows) - set(others) if "--" in row.text or "__" in row.text}
    if is_table or any(len(field.split()) > 1 for row in others for field in _BAR.split(row.text)):
        return dashed
    marks = marks_in(others)
    are_spare = "0" in marks and not marks.isdisjoint(COVERS + BLANKS)
    return {row for row in dashed if are_spare and marks.isdisjoint(row.marks.strip(_BARS))}


def _has_short_rule(rows: list[Line]) -> bool:
    """Markdown allows |-|-| under the heading, which is just how a row of dashes looks."""
    if len(rows) < 3 or set(_inside(rows[1]).marks) != {"-"}:
        return False
    first = _inside(rows[0])
    has_dashes = any("-" in row.marks for row in (first, *rows[2:]))
    return not has_dashes or not first.marks or len(heading(first)) > 2


def _table_cells(rows: list[Line]) -> list[str]:
    parts = [_BAR.split(row.text) for row in rows]
    # Where cells are padded, || is a double bar and not an empty cell.
    is_padded = any(field != field.strip() for fields in parts for field in fields[1:-1])
    texts = []
    for first, *inner, last in parts:
        cells = [field.strip() or EMPTY for field in inner if field or not is_padded]
        label = first.strip() if last.strip() else _as_label(first)
        texts.append(" ".join([label, *cells, last.strip()]))
    return texts


def _framed_cells(rows: list[Line]) -> list[str]:
    """The widest field of each row holds its cells, and the others may hold only its labels."""
    parts = [_BAR.split(row.text) for row in rows]
    count = Counter(map(len, parts)).most_common(1)[0][0]
    framed = [fields for fields in parts if len(fields) == count]
    at = max(reversed(range(count)), key=lambda at: sum(len(one[at].strip()) for one in framed))
    insides = [fields[at] for fields in framed]
    columns = cell_columns(insides, is_closed=at < count - 1) if at else range(0)
    for fields, inside in zip(framed, filled(insides, columns), strict=True):
        if any(len(field.split()) > 1 for field in fields[:at] + fields[at + 1 :]):
            cause = "a bar divides this row: give one board, with a bar between all cells or none"
            raise rows[parts.index(fields)].error(cause)
        fields[:] = [*map(_as_label, fields[:at]), inside, *map(_as_label, fields[at + 1 :])]
    return [" ".join(fields) for fields in parts]


def _as_label(field: str) -> str:
    """A number outside the border is no clue. It gets a colon, so that it still looks a label."""
    return re.sub(r"([0-9]+) ?(?= *$)", r"\1:", field)


def _without_rules(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """With no bars, a line of dashes is a rule only if it cannot be a row."""
    lines = [line for line in lines if not _is_sure_rule(line, alphabet)]
    rows = [line for line in lines if line.marks.strip(_DASHES) and alphabet.is_gridlike(line)]
    if len(rows) < 2:
        return lines
    marks = marks_in(rows) | alphabet.own.keys()
    width = Counter(len(row.marks) for row in rows).most_common(1)[0][0]
    are_spaced = 2 * sum(row.is_spaced for row in rows) > len(rows)

    def is_rule(at: int, line: Line) -> bool:
        if len(line.marks) == 1 or line.marks.strip(line.marks[0]) or line.marks[0] not in _DASHES:
            return False
        is_unused = line.marks[0] not in marks
        if are_spaced and not line.is_spaced:
            return is_unused or len(line.marks) > width
        if len(line.marks) != width:
            return is_unused
        # As zeros, these dashes would touch a covered cell, or be a second mark for a zero.
        beside = marks_in(lines[max(at - 1, 0) : at + 2])
        is_under_heading = at > 0 and lines[at - 1] is rows[0] and len(heading(rows[0])) > 2
        cannot_be_zeros = "0" in marks or is_under_heading or not beside.isdisjoint(COVERS + FLAGS)
        has_cover = not marks.isdisjoint(COVERS + BLANKS if is_under_heading else COVERS)
        return is_unused and line.marks[0] in "-_" and has_cover and cannot_be_zeros

    return [line for at, line in enumerate(lines) if not is_rule(at, line)]
