"""Which lines are the board. None is skipped if it looks like a row, or kept unless it is one."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from string import digits
from typing import Self

from demine.formats.text.checks import Grid
from demine.formats.text.dressing.sides import heading
from demine.formats.text.known import Known
from demine.formats.text.lines import LONGEST_ROW, Line, check_rows, marks_in
from demine.formats.text.marks import CLUES, cell_names
from demine.formats.text.meanings import is_odder
from demine.position.walls import NO_WALLS

_ROW_OR_REMARK = "this may be a row or a remark, since {}: remove it, or add a header"
_TELLING_CELLS = 3  # Fewer turn up by chance in a title, such as "# Game 3".
_ALWAYS_CELLS = frozenset(f"0{CLUES}HF#?")
_NUMBER = re.compile(r"[1-9][0-9]*")
_YEAR = re.compile(r"20[1-3][0-9](?:[-.][0-9]{2}){0,2}")  # Alone, or in a date.
_SCORE = re.compile(r"[1-9][0-9]{2,5}")
_ICONS = "\N{BOMB}\N{TRIANGULAR FLAG ON POST}"  # Of a game's counters.
_FIGURE = re.compile(r"(?:[^\w\s]{0,2}+x?[0-9]++)++[.!?%]?")
_FEW_NUMBERS = re.compile(r" *+[1-9][0-9]*+(?: ++[0-9]++){0,2} *+")
_ENCLOSURES = re.compile(r"[|\[\]()\u2502\u2551]")


@dataclass(frozen=True, slots=True)
class _Shape:
    """What most of the rows are like."""

    rows: list[Line]
    marks: set[str]

    @classmethod
    def of(cls, lines: list[Line]) -> Self:
        weights: Counter[int] = Counter()
        for line in lines:
            weights[len(line.marks)] += 1 + line.known_marks
        rows = [line for line in lines if len(line.marks) == weights.most_common(1)[0][0]]
        styles = Counter(map(_style, rows))
        rows = [row for row in rows if _style(row) == styles.most_common(1)[0][0]]
        return cls(rows, marks_in(rows) | set(f"0{CLUES}"))

    @property
    def width(self) -> int:
        return len(self.rows[0].marks)

    def looks_like_row(self, line: Line) -> bool:
        """Whether this is a row, perhaps mistyped. To skip one as prose would change the board."""
        is_spelt_alike = 2 * sum(mark in self.marks for mark in line.marks) > len(line.marks)
        if self.holds_row(line):
            return True
        if line.has_word:
            is_spaced_alike = [*map(len, line.tokens)] == [*map(len, self.rows[0].tokens)]
            return is_spaced_alike and (is_spelt_alike or line.is_enclosed)
        if line.is_enclosed and self.rows[0].is_enclosed:
            return True
        is_as_wide = len(line.marks) == self.width
        if is_as_wide and (line.is_all_cells or _style(line) == _style(self.rows[0])):
            return True
        if self._is_figure(line):
            return False
        has_clue = not set(line.marks).isdisjoint(CLUES)
        is_in_cells = len(line.tokens) == len(line.marks) > 1 and line.is_mostly_cells
        return is_spelt_alike or is_in_cells or (line.is_all_cells and has_clue)

    def _is_figure(self, line: Line) -> bool:
        """Whether this is a number, a date, a time or a counter, which is no row cut short."""
        if line.is_enclosed or not _FIGURE.fullmatch(line.marks):
            return False
        if signs := set(line.marks) - set(digits):
            is_counter = line.marks[0] in _ICONS and len(line.tokens) < len(line.marks)
            could_be_cells = signs <= self.marks | {"*", "?"}
            return is_counter or not could_be_cells
        first, last = self.rows[0], self.rows[-1]
        step = 1 + (last.number - first.number - 1) // max(len(self.rows) - 1, 1)
        is_apart = not first.number - step <= line.number <= last.number + step
        is_unlike = _style(first) != _style(line) and len(line.text) != len(first.text)
        return not line.is_spaced and (is_apart or is_unlike)

    def holds_row(self, line: Line) -> bool:
        """Whether this is a row with a remark before or after it, or with a word for one cell."""
        tokens = line.rewritten(_ENCLOSURES.sub(" ", line.text[: 2 * LONGEST_ROW])).tokens
        count = len(self.rows[0].tokens)
        at_start, at_end = self._cells_in(tokens[:count]), self._cells_in(tokens[-count:])
        # A number that runs on into words, or that ends them, is part of a sentence.
        runs_on = len(tokens) > count and tokens[count][0].isalpha()
        starts_with_row = at_start and not (runs_on and _NUMBER.fullmatch(at_start))
        return len(tokens) > 1 and bool(
            starts_with_row or (at_end and not _NUMBER.fullmatch(at_end))
        )

    def _cells_in(self, tokens: list[str]) -> str:
        """The cells among these tokens, if they make a row. A long one may lack one cell."""
        count = len(self.rows[0].tokens)
        found = [token for token in tokens if set(token) <= self.marks | _ALWAYS_CELLS]
        cells, missing = "".join(found), count - len(found)
        is_row = missing <= (count > _TELLING_CELLS) and len(cells) + missing == self.width
        return cells if is_row and len(cells) >= _TELLING_CELLS else ""


def board_lines(lines: list[Line], known: Known) -> list[Line]:
    """The lines from the first that looks like a row or a heading to the last."""
    spelt = [known.alphabet.spell(line) for line in lines]
    gridlike = [line for line in spelt if not line.has_word]
    if not gridlike:
        return lines  # The error will name their first mark that is no cell.
    shape = _Shape.of(gridlike)
    found = [
        at for at, line in enumerate(spelt) if shape.looks_like_row(line) or heading(lines[at])
    ]
    return lines[found[0] : found[-1] + 1]


def check_alike(rows: list[Line]) -> None:
    """Refuse these lines unless they are the rows of one grid, all spaced in one way."""
    shape = _Shape.of([row for row in rows if not row.has_word] or rows)
    first = rows[0]
    if _FEW_NUMBERS.fullmatch(first.text) and len(first.marks) != shape.width:
        raise first.error(
            f"these numbers are not a row, since the grid has a width of {shape.width}, "
            "and the lines above the grid are not just its size and its mine total"
        )
    for edge in (first, rows[-1]):
        has_more = edge.has_word and len(edge.tokens) > len(shape.rows[0].tokens)
        if has_more and not edge.rewritten(edge.tokens[0]).is_all_cells and shape.holds_row(edge):
            raise edge.error("this line has both words and a row: put each row on a line by itself")
    check_rows(rows, shape.width, "the grid has a width of")
    for row in rows:
        if _style(row) != _style(shape.rows[0]):
            raise row.error(_ROW_OR_REMARK.format("it is not spaced as the other rows are"))
    _check_numbers(rows)


def _check_numbers(rows: list[Line]) -> None:
    """A year or a score may be written just as a row is. The game's rules catch most scores."""
    cells = [row.marks for row in rows]
    if len(rows) < 2 or rows[0].is_enclosed or "".join(cells).isdigit():
        return
    for row, rest in ((rows[0], cells[1:]), (rows[-1], cells[:-1])):
        text = row.text.strip()
        is_odd = _SCORE.fullmatch(text) and is_odder(cells, rest, NO_WALLS)
        if is_odd or _YEAR.fullmatch(text):
            raise row.error(_ROW_OR_REMARK.format("it looks like a number, and not like clues"))


def _style(line: Line) -> tuple[bool, ...]:
    return line.is_spaced, line.is_enclosed, "," in line.text.strip(", ")


def check_one_grid(rows: list[Line], post: list[Line], least: int = 1) -> None:
    """Refuse rows that fall in two blocks, each with at `least` so many. Double spacing is fine."""
    written = {line.number for line in post}
    gaps = []
    for above, below in pairwise(rows):
        between = sum(above.number < number < below.number for number in written)
        blank = max(below.number - above.number - 1 - between, 0)
        gaps.append((blank, between))
    fewest_blank, fewest_between = map(min, zip(*gaps or [(0, 0)], strict=True))
    for at, (blank, between) in enumerate(gaps, 1):
        is_table_rule = at == 1 and rows[0].is_enclosed and between == 1
        is_break = blank > fewest_blank or between > fewest_between
        if is_break and not is_table_rule and min(at, len(rows) - at) >= least:
            raise rows[at].error(
                "a second grid starts here, after a gap: "
                "give one board at a time, or close the gap if the rows are of one"
            )


def check_spelling(rows: list[Line], codes: Grid) -> None:
    """Refuse a first or last line, such as `Hmm?`, that is cells only by chance.

    Most of its marks are used in no other row, and some mean what another mark already does.
    """
    cells = "".join(row.marks for row in rows)
    meanings = dict(zip(cells, codes.flat, strict=True))
    for edge, rest in ((rows[0], rows[1:]), (rows[-1], rows[:-1])):
        used = marks_in(rest) | cell_names(cells)
        own = [mark for mark in edge.marks if mark not in used and not mark.isdigit()]
        is_size = re.fullmatch("[0-9]+x[0-9]+", edge.text.strip()) and "x" in own
        if not is_size and (len(own) < 2 or 2 * len(own) <= len(edge.marks)):
            continue
        own_meanings = {meanings[mark] for mark in own}
        alike = [mark for mark in cells if mark in used and meanings[mark] in own_meanings]
        # Under a row of covered cells, a few other marks may be the cells that the post asks about.
        are_asked_about = set(alike) <= set("?xX") and len(alike) < len(own) == own.count(own[0])
        if alike and not are_asked_about:
            raise edge.error(_ROW_OR_REMARK.format("it is not spelt as the other rows are"))
