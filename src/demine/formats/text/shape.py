"""What most of a grid's rows are like, and whether another line is like them."""

import re
from collections import Counter
from dataclasses import dataclass
from math import ceil
from statistics import mode
from string import digits
from typing import NamedTuple, Self

from demine.formats.text.lines import LONGEST_ROW, TextLine, marks_in
from demine.formats.text.marks import CLUES, NUMBERS

_TELLING_CELLS = 3  # Fewer turn up by chance in a title, such as "# Game 3".
_ALWAYS_CELLS = frozenset("HF#?")
_LONGEST_TEXT = 2 * LONGEST_ROW  # Characters: a row's marks, each with a space.
_NUMBER = re.compile(r"[1-9][0-9]*")
_ICONS = "\N{BOMB}\N{TRIANGULAR FLAG ON POST}"  # Of a game's counters.
_FIGURE = re.compile(r"(?:[^\w\s]{0,2}+x?[0-9]++)++[.!?%]?")
_ENCLOSURES = re.compile(r"[|\[\]()\u2502\u2551]")


class Style(NamedTuple):
    """How a line sets out its cells. All the rows of a grid have one style."""

    is_spaced: bool
    is_enclosed: bool
    has_commas: bool

    @classmethod
    def of(cls, line: TextLine) -> Self:
        return cls(line.is_spaced, line.is_enclosed, "," in line.text.strip(", "))


@dataclass(frozen=True, slots=True)
class Shape:
    """The `rows` of the commonest `width` and `style`, and the `marks` that a row may use."""

    rows: list[TextLine]
    width: int
    style: Style
    marks: set[str]

    @classmethod
    def of(cls, lines: list[TextLine]) -> Self:
        # Each known mark adds a vote, so that a few stray lines cannot outvote the rows.
        votes: Counter[int] = Counter()
        for line in lines:
            votes[len(line.marks)] += 1 + line.known_marks
        width = max(votes, key=lambda width: votes[width])
        as_wide = [line for line in lines if len(line.marks) == width]
        style = mode(map(Style.of, as_wide))
        rows = [line for line in as_wide if Style.of(line) == style]
        return cls(rows, width, style, marks_in(rows) | NUMBERS)

    def looks_like_row(self, line: TextLine) -> bool:
        """Whether this is a row, perhaps mistyped. To skip one as prose would change the board."""
        if self.holds_row(line):
            return True
        if line.has_word:  # The word may be a slip, as `ER` is in `01ER2H`.
            is_spaced_alike = [*map(len, line.tokens)] == [*map(len, self.rows[0].tokens)]
            return is_spaced_alike and (self._is_spelt_alike(line) or line.is_enclosed)
        if line.is_enclosed and self.style.is_enclosed:
            return True
        if len(line.marks) == self.width and (line.is_all_cells or Style.of(line) == self.style):
            return True
        return self._may_be_uneven_row(line) and not self._is_figure(line)

    def _is_spelt_alike(self, line: TextLine) -> bool:
        shared = [mark for mark in line.marks if mark in self.marks]
        return len(shared) > len(line.marks) / 2

    def _may_be_uneven_row(self, line: TextLine) -> bool:
        """Whether this may be a row with a cell too few or too many, as `12H` is under `01HH`."""
        is_spaced_cells = len(line.tokens) == len(line.marks) > 1 and line.is_mostly_cells
        is_cells_with_clue = line.is_all_cells and not set(line.marks).isdisjoint(CLUES)
        return self._is_spelt_alike(line) or is_spaced_cells or is_cells_with_clue

    def _is_figure(self, line: TextLine) -> bool:
        """Whether this is a number, a date, a time or a counter, such as `2024` or `12:30`."""
        if line.is_enclosed or not _FIGURE.fullmatch(line.marks):
            return False
        if signs := set(line.marks) - set(digits):
            is_counter = line.marks[0] in _ICONS and len(line.tokens) < len(line.marks)
            could_be_cells = signs <= self.marks | {"*", "?"}
            return is_counter or not could_be_cells
        # Digits alone could be clues, so their place or their style must show that they are not.
        is_unlike = Style.of(line) != self.style and len(line.text) != len(self.rows[0].text)
        return not line.is_spaced and (is_unlike or not self._is_next_to_rows(line))

    def _is_next_to_rows(self, line: TextLine) -> bool:
        """Whether the line is no further from the rows than they are from each other."""
        first, last = self.rows[0].number, self.rows[-1].number
        step = ceil((last - first) / max(len(self.rows) - 1, 1))
        return first - step <= line.number <= last + step

    def holds_row(self, line: TextLine) -> bool:
        """Whether this is a row with a remark, as `12HH <- here` is, or with a word for a cell."""
        tokens = line.rewritten(_ENCLOSURES.sub(" ", line.text[:_LONGEST_TEXT])).tokens
        if len(tokens) <= 1:
            return False
        count = len(self.rows[0].tokens)
        at_start, at_end = self._row_in(tokens[:count]), self._row_in(tokens[-count:])
        # The number in `2024 was my best year` or in `Score: 1200` is part of a sentence.
        runs_on = len(tokens) > count and tokens[count][0].isalpha()
        if at_start and not (runs_on and _NUMBER.fullmatch(at_start)):
            return True
        return bool(at_end) and not _NUMBER.fullmatch(at_end)

    def _row_in(self, tokens: list[str]) -> str:
        """The cells among these tokens, if they make a row. A long row may lack one cell."""
        count = len(self.rows[0].tokens)
        found = [token for token in tokens if set(token) <= self.marks | _ALWAYS_CELLS]
        cells, missing = "".join(found), count - len(found)
        may_be_missing = 1 if count > _TELLING_CELLS else 0
        is_row = missing <= may_be_missing and len(cells) + missing == self.width
        return cells if is_row and len(cells) >= _TELLING_CELLS else ""
