"""Borders, rules and tables, in ASCII or in box-drawing characters."""

import re
from statistics import mode

from demine.formats.text.alphabet import Alphabet
from demine.formats.text.dressing.blanks import cell_columns, filled
from demine.formats.text.dressing.sides import SURE_COUNT, heading
from demine.formats.text.lines import TextLine, marks_in
from demine.formats.text.marks import BLANKS, COVERS, EMPTY, FLAGS

_BARS = "|\u00a6\u2502\u2503\u2506\u2507\u250a\u250b\u254e\u254f\u2551"
_BAR = re.compile(f"[{_BARS}]")
_RULE = re.compile(r"[-+=|:_.'/\\\u00a6\u00af\u2013-\u2015\u203e\u2500-\u257f]++")
# What a rule may have, and a row may not.
_SURE_OF_RULE = re.compile(
    rf"(?<=[-=])\+|\+(?=[-=])|[=:'/\\\u00af\u2013-\u2015\u203e]|(?![{_BARS}])[\u2500-\u257f]"
)
_DASHES = "-_*~"
_DASH_RUN = re.compile(rf"([{_DASHES}])\1+")
_SHORTEST_TABLE = 3  # Lines: a heading, its rule and a row.
_LONGEST_CELL = 3  # Characters in a table's field: a label, or a code such as -1.


def without_frames(lines: list[TextLine], alphabet: Alphabet) -> list[TextLine]:
    """The lines less their rules and bars. A blank between bars becomes a cell."""
    rows = [line for line in lines if _is_barred_row(line, alphabet)]
    plain = (line for line in lines if line.is_all_cells and line.marks.strip(_DASHES))
    if sum(len(row.marks) for row in rows) <= sum(len(line.marks) for line in plain):
        return _without_rules(lines, alphabet)  # Any bars are in the prose, beside a plain grid.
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
    bare = {
        row: TextLine.of(row.number, text, is_enclosed=True)
        for row, text in zip(rows, texts, strict=True)
    }
    kept = (bare.get(line, line) for line in lines if line not in rules)
    return [line for line in kept if line.marks]


def _has_empty_heading(rows: list[TextLine], rules: set[TextLine]) -> bool:
    """A table of boxes has a rule above its first row too, and there an empty row is cells."""
    if len(rows) <= 1 or rows[0].marks.strip(_BARS):
        return False
    near = [rule.number for rule in rules if rows[0].number - 1 <= rule.number < rows[-1].number]
    return len(near) == 1 and rows[0].number < near[0] < rows[1].number


def _inside(line: TextLine) -> TextLine:
    return line.rewritten(_BAR.sub(" ", line.text))


def _is_barred_row(line: TextLine, alphabet: Alphabet) -> bool:
    if not _BAR.search(line.text) or _is_sure_rule(line, alphabet):
        return False
    inside = _inside(line)
    return not inside.marks or alphabet.is_gridlike(inside) or bool(heading(inside))


def _is_sure_rule(line: TextLine, alphabet: Alphabet) -> bool:
    signs = set(_SURE_OF_RULE.findall(line.marks)) if _RULE.fullmatch(line.marks) else set()
    return bool(signs - alphabet.own.keys())


def _is_table(rows: list[TextLine]) -> bool:
    """Whether bars divide the cells, as in `| 1 | H |`. In a frame, `| 1 H |`, they do not."""
    parts = [_BAR.split(row.text) for row in rows if not _is_only_dashes(row)]
    has_long_field = any(
        len(field.strip()) > _LONGEST_CELL for fields in parts for field in fields[1:-1]
    )
    if has_long_field or any(map(_has_spaced_field, parts)):
        return False
    return any(map(_has_bar_between_cells, parts))


def _has_bar_between_cells(fields: list[str]) -> bool:
    """`1|H`, `1|2|H` and `|1|H|` have one. `1|12H` and `|1H|` have none."""
    lengths = [len(field.strip()) for field in fields]
    if not fields[1:-1]:
        return lengths == [1, 1]
    between_bars = [field for field in fields[1:-1] if field]
    return len(between_bars) > 1 or all(0 < length < _LONGEST_CELL for length in lengths)


def _has_spaced_field(fields: list[str]) -> bool:
    return any(len(field.split()) > 1 for field in fields)


def _is_only_dashes(row: TextLine) -> bool:
    return not row.marks.strip(f"-_{_BARS}")


def _barred_rules(rows: list[TextLine], *, is_table: bool) -> set[TextLine]:
    """`|-----|` may be a row of a frame, unless the other rows are drawn otherwise."""
    others = [row for row in rows if not _is_only_dashes(row)]
    dashed = {row for row in set(rows) - set(others) if "--" in row.text or "__" in row.text}
    if is_table or any(_has_spaced_field(_BAR.split(row.text)) for row in others):
        return dashed
    marks = marks_in(others)
    are_spare = "0" in marks and not marks.isdisjoint(COVERS + BLANKS)
    return {row for row in dashed if are_spare and marks.isdisjoint(row.marks.strip(_BARS))}


def _has_short_rule(rows: list[TextLine]) -> bool:
    """Markdown allows |-|-| under the heading, which is just how a row of dashes looks."""
    if len(rows) < _SHORTEST_TABLE or set(_inside(rows[1]).marks) != {"-"}:
        return False
    first = _inside(rows[0])
    has_dashes = any("-" in row.marks for row in (first, *rows[2:]))
    return not has_dashes or not first.marks or len(heading(first)) >= SURE_COUNT


def _table_cells(rows: list[TextLine]) -> list[str]:
    parts = [_BAR.split(row.text) for row in rows]
    # Where cells are padded, || is a double bar and not an empty cell.
    is_padded = any(field != field.strip() for fields in parts for field in fields[1:-1])
    texts = []
    for first, *inner, last in parts:
        cells = [field.strip() or EMPTY for field in inner if field or not is_padded]
        label = first.strip() if last.strip() else _as_label(first)
        texts.append(" ".join([label, *cells, last.strip()]))
    return texts


def _framed_cells(rows: list[TextLine]) -> list[str]:
    """The widest field of each row holds its cells, and the others may hold only its labels."""
    parts = [_BAR.split(row.text) for row in rows]
    count = mode(map(len, parts))
    framed = [fields for fields in parts if len(fields) == count]
    at = max(reversed(range(count)), key=lambda at: sum(len(one[at].strip()) for one in framed))
    insides = [fields[at] for fields in framed]
    columns = cell_columns(insides, is_closed=at < count - 1) if at else range(0)
    for fields, inside in zip(framed, filled(insides, columns), strict=True):
        if _has_spaced_field(fields[:at] + fields[at + 1 :]):
            cause = "a bar divides this row: give one board, with a bar between all cells or none"
            raise rows[parts.index(fields)].error(cause)
        fields[:] = [*map(_as_label, fields[:at]), inside, *map(_as_label, fields[at + 1 :])]
    return [" ".join(fields) for fields in parts]


def _as_label(field: str) -> str:
    """A number outside the border is no clue. It gets a colon, so that it still looks a label."""
    return re.sub(r"([0-9]+) ?(?= *$)", r"\1:", field)


def _without_rules(lines: list[TextLine], alphabet: Alphabet) -> list[TextLine]:
    """With no bars, a line of dashes is a rule only if it cannot be a row."""
    lines = [line for line in lines if not _is_sure_rule(line, alphabet)]
    rows = [line for line in lines if line.marks.strip(_DASHES) and alphabet.is_gridlike(line)]
    if len(rows) <= 1:
        return lines
    marks = marks_in(rows) | alphabet.own.keys()
    width = mode(len(row.marks) for row in rows)
    are_spaced = sum(row.is_spaced for row in rows) > len(rows) / 2
    under_heading = lines.index(rows[0]) + 1 if len(heading(rows[0])) >= SURE_COUNT else None

    def is_rule(at: int, line: TextLine) -> bool:
        if not _DASH_RUN.fullmatch(line.marks):
            return False
        is_unused = line.marks[0] not in marks
        if are_spaced and not line.is_spaced:  # As in `0 1 H / -----`.
            return is_unused or len(line.marks) > width
        if len(line.marks) != width:  # As in `01H / -----`.
            return is_unused
        # In `01H / ---`, the line is written just as a row is, so its meaning must tell.
        beside = marks_in(lines[max(at - 1, 0) : at + 2])
        may_be_blank = line.marks[0] in BLANKS
        return is_unused and may_be_blank and _has_no_role(marks, beside, at == under_heading)

    return [line for at, line in enumerate(lines) if not is_rule(at, line)]


def _has_no_role(marks: set[str], beside: set[str], is_under_heading: bool) -> bool:
    """Whether a line of dashes can be neither covered cells nor zeros, among the grid's `marks`."""
    if is_under_heading:  # A rule is usual there, so any other mark for a covered cell is enough.
        return not marks.isdisjoint(COVERS + BLANKS)
    # As zeros, the dashes would be a second mark for a zero, or would touch a covered cell.
    cannot_be_zeros = "0" in marks or not beside.isdisjoint(COVERS + FLAGS)
    return cannot_be_zeros and not marks.isdisjoint(COVERS)
