"""Telling row and column labels from cells, among the headings and margins that `sides` finds.

Most labels show what they are by their spelling, as in `A B C` or `1: 0 1 H`, or by standing apart
from the cells. Those that are written just as clues are go to `runs`.
"""

import re
from itertools import pairwise
from statistics import mode
from typing import NoReturn

from demine.formats.text.dressing.runs import LabelRun
from demine.formats.text.dressing.sides import (
    SURE_COUNT,
    are_numbers,
    are_of_one_kind,
    counts,
    counts_from_start,
    filled_under_heading,
    has_suffix,
    heading,
    items_of,
    margin,
    without_margins,
)
from demine.formats.text.known import Known
from demine.formats.text.lines import DELIMITER, TextLine, marks_in
from demine.formats.text.marks import EMPTY, KNOWN_MARKS, NUMBERS, cell_names

_Unlabelled = tuple[list[TextLine], list[str]]  # The rows, and the sides that had labels.

_SHORTEST_WITH_SIGN = 2  # Labels that are enough beside another sign of labels, such as a rule.


def without_labels(lines: list[TextLine], known: Known) -> _Unlabelled:
    rows = filled_under_heading(lines)
    return (
        _without_heading(rows, "top", known)
        or _without_heading(rows, "bottom", known)
        or _without_row_labels(rows, known)
    )


def _without_heading(rows: list[TextLine], side: str, known: Known) -> _Unlabelled | None:
    """Take off the column labels on this side, and the row labels that go with them."""
    line, others = (rows[0], rows[1:]) if side == "top" else (rows[-1], rows[:-1])
    if not (labels := heading(line)) or not others:
        return None
    is_repeated = side == "top" and len(others) > 1 and others[-1].marks == line.marks
    body, sides = (others[:-1], ["top", "bottom"]) if is_repeated else (others, [side])
    run = LabelRun(side, labels, rows, body, known)
    margins = _margins_left_free(line, run)
    if not margins or not _corner_shows_labels(line, run, margins):
        if not _is_lone_heading(line, run):
            return None
        if is_repeated and not LabelRun("bottom", labels, others, body, known).is_confirmed():
            body, sides = others, [side]
        margins = ["left"] if _has_zero_for_corner(labels, body, known) else []
    return without_margins(body, margins), sides + margins


def _margins_left_free(line: TextLine, run: LabelRun) -> list[str]:
    """The sides whose margins count, and have no column label, as in `A B / 1 0 H / 2 1 H`."""
    # A spreadsheet's heading starts with an empty field, and may also label empty columns.
    has_empty_field = DELIMITER.match(line.text) and not DELIMITER.match(run.body[0].text)
    for sides in (["left", "right"], ["left"], ["right"]):
        all_count = all(_counts_rows(margin(run.body, side)) for side in sides)
        if all_count and min(len(items_of(row)) for row in run.body) > len(sides):
            width = _width(without_margins(run.body, sides), run.known)
            if width == len(run.labels) or (has_empty_field and sides == ["left"]):
                return sides
    return []


def _counts_rows(labels: list[str]) -> bool:
    """Whether a margin counts. The label of a single row must be 0, 1 or A."""
    return counts(labels) and (len(labels) > 1 or counts_from_start(labels))


def _corner_shows_labels(line: TextLine, run: LabelRun, sides: list[str]) -> bool:
    """Whether the place where a heading meets a margin shows that both are labels."""
    body, corners = run.body, _corners(line, run)
    row_labels = margin(body, sides[0])
    if not corners:  # In `12 / 1HH / 2HH`, the first line may be a row that was cut short.
        return body[0].is_spaced or not line.text[0].isdigit() or not row_labels[0].isdigit()
    if any(counts(margin(rows, sides[0])) for rows in ([line, *body], [*body, line])):
        return False  # In `a 1 2 3 / b H H H`, the first line is a row with its own label.
    if EMPTY in corners or not corners <= KNOWN_MARKS or not {*run.labels, *row_labels} <= NUMBERS:
        return True
    # In `# 1 2 3 / 1 H H H / 2 H H H`, the corner could be a cell, and the labels could be clues.
    is_top_left = line.number < body[0].number and items_of(line)[0] in corners and "left" in sides
    if not (is_top_left and counts_from_start(run.labels) and counts_from_start(row_labels)):
        return False
    inner = without_margins(body, sides)
    return LabelRun("top", run.labels, [line, *body], inner, run.known).is_confirmed()


def _is_lone_heading(line: TextLine, run: LabelRun) -> bool:
    """Whether a line that counts is column labels, though no row labels go with it."""
    if _corners(line, run) & (KNOWN_MARKS - {EMPTY}) or _are_cell_names(run):
        return False
    is_spelt_apart = _cannot_be_clues(run.labels) or line.is_enclosed != run.body[0].is_enclosed
    if _width(run.body, run.known) != len(run.labels):
        if is_spelt_apart and run.side == "top" and not line.has_word:
            _refuse_width(line, run)
        return False
    # A rule or a blank line leaves a gap in the line numbers that is wider than any between rows.
    nearest = run.body[0] if run.side == "top" else run.body[-1]
    steps = [below.number - above.number for above, below in pairwise(run.body)]
    has_gap = abs(nearest.number - line.number) > max(steps, default=1)
    if is_spelt_apart or (has_gap and _gap_shows_labels(line, run)):
        return True
    if line.is_spaced != nearest.is_spaced:
        return counts_from_start(run.labels)
    return run.is_labels(_SHORTEST_WITH_SIGN if has_gap else SURE_COUNT)


def _gap_shows_labels(line: TextLine, run: LabelRun) -> bool:
    """Whether a gap beside a line that counts is enough, as in `1 2 3 / ----- / H 2 H / H H H`."""
    # A Markdown table has a rule under its first row, whether that holds labels or clues.
    may_be_table_row = line.is_enclosed and len(run.labels) <= SURE_COUNT
    leaves_a_board = len(run.body) > 1 or run.body_has_clue
    return counts_from_start(run.labels) and leaves_a_board and not may_be_table_row


def _refuse_width(line: TextLine, run: LabelRun) -> NoReturn:
    """Name the likeliest reason why the column labels and the rows differ in width."""
    count, width = len(run.labels), _width(run.body, run.known)
    if width == count + 1 and are_numbers(margin(run.body, "left")):
        raise line.error("these are column labels, but the rows' labels do not count up")
    for row in run.body:  # A mark that is no cell may be what is wrong.
        run.known.alphabet.spell(row).check_cells(set())
    raise line.error(f"there are {count} column labels, but the rows have {width} cells")


def _has_zero_for_corner(labels: list[str], body: list[TextLine], known: Known) -> bool:
    """Whether a heading's 0 stands above row labels, as in `0 1 2 3 / 1 H H H / 2 H 2 H`."""
    if labels[0] != "0" or margin(body, "left") != [str(at + 1) for at in range(len(body))]:
        return False
    return _run_in_margin(body, "left", known).is_labels(_SHORTEST_WITH_SIGN)


def _without_row_labels(rows: list[TextLine], known: Known) -> _Unlabelled:
    """Take the labels off rows that have no heading."""
    if not _has_row_labels(rows, "left", known):
        if _has_row_labels(rows, "right", known):
            return without_margins(rows, ["right"]), ["right"]
        return rows, []
    inner = without_margins(rows, ["left"])
    if inner[0].is_spaced and len(inner) > 1 and margin(inner, "right") == margin(rows, "left"):
        has_right = _run_in_margin(inner, "right", known).is_confirmed()
    else:
        has_right = _has_row_labels(inner, "right", known)
    if has_right:
        return without_margins(inner, ["right"]), ["left", "right"]
    return inner, ["left"]


def _has_row_labels(rows: list[TextLine], side: str, known: Known) -> bool:
    labels = margin(rows, side)
    if not are_of_one_kind(labels):
        return False
    have_suffixes = rows[0].is_spaced and all(map(has_suffix, labels))
    if have_suffixes or (are_numbers(labels) and _stands_apart(rows, side, known)):
        if not counts(labels):
            raise rows[0].error("the rows' labels do not count up: a row may be lost or repeated")
        return True
    if not counts(labels):
        return False
    run = _run_in_margin(rows, side, known)
    if set(labels) <= NUMBERS:
        return run.is_labels()
    shortest = _SHORTEST_WITH_SIGN if counts_from_start(labels) else SURE_COUNT
    return len(labels) >= shortest and _cannot_be_clues(labels) and not _are_cell_names(run)


def _stands_apart(rows: list[TextLine], side: str, known: Known) -> bool:
    """Whether each row has its widest gap beside this margin, as in `1   0 1 H` or `1 01H`."""
    for row in map(known.alphabet.spell, rows):
        gaps = [len(gap.expandtabs()) for gap in re.findall(r"(?<=\S)\s++(?=\S)", row.text)]
        if not gaps or "," in row.text:
            return False
        gap = gaps.pop(0 if side == "left" else -1)
        has_glued_cells = len(row.tokens[-1 if side == "left" else 0]) > 1
        is_widest = gap > max(gaps) if gaps else has_glued_cells
        if not is_widest:
            return False
    return True


def _cannot_be_clues(labels: list[str]) -> bool:
    """Whether their spelling shows it. In a short run, such as `7 8 9`, the 9 may be a slip."""
    possible = NUMBERS if len(labels) > SURE_COUNT else NUMBERS | {"9"}
    return not set(labels) <= possible


def _are_cell_names(run: LabelRun) -> bool:
    """Whether the letters name covered cells.

    They do if they go on inside the grid, as in `a b c / 1 2 d`, or if no other cell is covered.
    """
    names, inside = cell_names("".join(row.marks for row in run.rows)), marks_in(run.body)
    go_on_inside = not names.isdisjoint(inside - KNOWN_MARKS)
    return set(run.labels) <= names and (go_on_inside or inside <= NUMBERS)


def _run_in_margin(rows: list[TextLine], side: str, known: Known) -> LabelRun:
    return LabelRun(side, margin(rows, side), rows, without_margins(rows, [side]), known)


def _corners(line: TextLine, run: LabelRun) -> set[str]:
    return set(items_of(line)) - set(run.labels)


def _width(rows: list[TextLine], known: Known) -> int:
    return mode(map(len, known.cells(rows)))
