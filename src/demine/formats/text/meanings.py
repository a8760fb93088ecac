"""What a grid's marks mean. Each doubtful mark is tried in each role, and the game's rules choose.

A mark is *doubtful* if writers differ on it, as they do on `.` and `■`, or if it is *foreign*,
which means unknown to us. A *reading* gives each doubtful mark a meaning. A writer has one mark for
an open zero and one for a covered cell, and may have one for a mine. So in `.1- / .1-` there are
two readings to try: the dot is the zero and the dash is covered, or the other way round.
"""

import math
from dataclasses import dataclass

from demine.board import COVERED, FLAG
from demine.errors import FormatError, Remedy
from demine.formats.text import checks
from demine.formats.text.lines import TextLine, not_a_cell
from demine.formats.text.marks import (
    BLANKS,
    CLUES,
    CODES,
    COVERS,
    EMPTY,
    FAINT,
    KNOWN_MARKS,
    SQUARES,
    cell_names,
)
from demine.position.walls import ALL_WALLS

Meanings = dict[str, int]

_MINE_TO_SOME = frozenset("xX#?")  # Covered cells to most writers.
_HIDDEN_MINE = "m"  # A covered cell that the program knows to hold a mine.
_MARKS_OF_LAYOUT = 2  # One for a mine, and one for no mine.
_WORDS = {COVERED: "a covered cell", FLAG: "a flag", 0: "an open zero"}


def as_position(
    rows: list[TextLine],
    mines: int | None,
    walls: frozenset[str],
    *,
    has_header: bool = False,
) -> tuple[checks.CellCodes, list[str]]:
    """The grid's codes, and notes on the meanings that were chosen."""
    grid = _Grid([row.marks for row in rows], walls, mines)
    if (
        grid.marks.isdisjoint(CLUES)
        and grid.doubtful
        and len(grid.marks - {"0"}) > _MARKS_OF_LAYOUT
    ):
        raise rows[0].error(
            "the grid shows no numbers, so it is no position, and it has too many marks for a "
            "layout: give one grid, with the number of each open cell"
        )
    meanings = grid.meanings(has_header)
    if meanings is None:
        raise _ambiguity(rows, grid)
    notes = []
    for code, words in _WORDS.items():
        if marks := [_quoted(mark) for mark in meanings if meanings[mark] == code]:
            notes.append(f"Read {', '.join(marks)} as {words}.")
    return grid.codes(meanings), notes


def is_odder(cells: list[str], others: list[str], walls: frozenset[str]) -> bool:
    """Whether `cells` has more that a real game would not show than `others` has."""
    return _oddities(cells, walls) > _oddities(others, walls)


def _oddities(cells: list[str], walls: frozenset[str]) -> float:
    """How many things in this grid a real game would not show. Infinite if it has no reading."""
    grid = _Grid(cells, walls)
    if len(set(map(len, cells))) != 1 or (meanings := grid.meanings()) is None:
        return math.inf
    codes = grid.codes(meanings)
    if not checks.is_possible(codes, walls):
        return math.inf
    return checks.unopened_zeros(codes) + checks.overflagged_clues(codes)


@dataclass
class _Grid:
    """A grid's marks, sorted by what is known of them. The `covers` are those such as H and #."""

    cells: list[str]
    walls: frozenset[str]
    mines: int | None = None

    def __post_init__(self) -> None:
        self.text = "".join(self.cells)
        self.marks = set(self.text)
        self.foreign = self.marks - KNOWN_MARKS
        self.doubtful = sorted(self.foreign | (self.marks & set(BLANKS)), key=self.text.index)
        # Beside another program's letters, M is its hidden mine, and not a player's flag.
        self.fixed = {"M": COVERED} if self.foreign and "M" in self.marks else {}
        self.hidden_mines = self.marks & {_HIDDEN_MINE, *self.fixed}
        self.covers = (self.marks & set(COVERS)) - self.hidden_mines

    def codes(self, reading: Meanings) -> checks.CellCodes:
        return checks.grid_of(self.cells, reading)

    def meanings(self, has_header: bool = False) -> Meanings | None:
        """The meaning of each doubtful mark, or None if the rules cannot tell."""
        if names := cell_names(self.text):
            return self._with_names(names)
        if stars := self._with_covered_stars():
            return stars
        return self._best_reading(has_header) if self.doubtful else {}

    def _best_reading(self, has_header: bool) -> Meanings | None:
        """The usual reading if a game could show it, or else the only one that a game could."""
        zeros = [] if "0" in self.marks else self.doubtful
        readings = [reading for zero in zeros if (reading := self._reading(zero))]
        usual = next(filter(self._is_usual, readings), None)
        if usual and self._is_real(usual):
            return usual
        real = list(filter(self._is_real, readings))
        if len(real) > 1 and self.walls == ALL_WALLS:
            real = list(filter(self._fits_total, real))
        if without_zero := self._reading_without_zero(readings):
            real.append(without_zero)
        if real:
            return real[0] if len(real) == 1 else None
        # A mistyped clue makes every reading impossible. The analysis then says which clue it is.
        # Under a header no stray line can be a row, so there even an unopened zero may stand.
        return usual if usual and (has_header or not self._has_unopened_zero(usual)) else None

    def _reading_without_zero(self, rivals: list[Meanings]) -> Meanings | None:
        """The reading in which no doubtful mark is a zero, as the dots of `.1. / ...` are not.

        Covered cells fit almost any clues, so it proves little that this reading is possible. It
        counts only if it gives each mark a role of its own, or if none of its `rivals` is possible.
        """
        if not (reading := self._reading(zero=None)):
            return None
        has_one_cover = all(reading.get(mark) == FLAG for mark in self.covers)
        if not has_one_cover and any(map(self._is_possible, rivals)):
            return None
        return reading if not self.foreign or self._is_real(reading) else None

    def _with_names(self, names: set[str]) -> Meanings | None:
        """A named cell is covered, as one with a question mark is."""
        unnamed = str.maketrans(dict.fromkeys(names, "?"))
        others = _Grid([row.translate(unnamed) for row in self.cells], self.walls).meanings()
        if others is None:
            return None
        meanings = {mark: code for mark, code in others.items() if mark in self.marks}
        meanings |= dict.fromkeys(sorted(names), COVERED)
        return None if self._has_unopened_zero(meanings) else meanings

    def _with_covered_stars(self) -> Meanings | None:
        """`*` is covered if no other mark is, and as flags the stars are too many, as in `*1*`."""
        may_be_zero = {*self.doubtful, "0"} & self.marks
        if "*" not in self.marks or self.covers or len(may_be_zero) > 1:
            return None
        zeros = dict.fromkeys(self.doubtful, 0)
        are_too_many = checks.overflagged_clues(self.codes(zeros))
        reading = zeros | {"*": COVERED}
        return reading if are_too_many and self._is_real(reading) else None

    def _reading(self, zero: str | None) -> Meanings | None:
        """The meanings if `zero` is the open zero, or None if that leaves a mark without one."""
        others = [mark for mark in self.doubtful if mark != zero]
        reading = self.fixed | dict.fromkeys(others, COVERED)
        if zero:
            reading[zero] = 0
        if not others:  # Then a mark that is not doubtful must be the covered cell.
            return reading if self.covers or self.hidden_mines else None
        commonest = max(others, key=self.text.count)
        for mark in self._spare_marks(others, commonest):
            if mark not in FAINT and self._is_always_on_mine(mark, reading):
                reading[mark] = FLAG
            elif mark in self.covers and self._touches(mark, commonest):
                reading[mark] = COVERED  # It may be a flag, or the cell that the post asks about.
            else:
                return None
        return reading

    def _spare_marks(self, others: list[str], commonest: str) -> list[str]:
        """The marks that still need a role, once the zero and the covered cell each have theirs.

        Beside H, all the `others` are spare. But x may be a mine, so beside x the `commonest` of
        them is the covered cell, unless it is foreign, and x is spare.
        """
        if self.covers - _MINE_TO_SOME or (self.covers and commonest in self.foreign):
            return others
        return [mark for mark in (*others, *sorted(self.covers)) if mark != commonest]

    def _is_always_on_mine(self, mark: str, reading: Meanings) -> bool:
        mines = checks.proven_mines(self.codes(reading), self.walls)
        return mines is not None and bool(mines[checks.where(mark, self.cells)].all())

    def _touches(self, mark: str, other: str) -> bool:
        beside_mark = checks.around(checks.where(mark, self.cells))
        return bool(beside_mark[checks.where(other, self.cells)].any())

    def _is_usual(self, reading: Meanings) -> bool:
        """Whether most writers would mean this. To them the dot of `.1H` or `.1■` is a zero."""
        if self.foreign:
            return False
        if self.covers or self.hidden_mines:
            return len(self.doubtful) == 1
        return all(mark in (FAINT if code == 0 else SQUARES) for mark, code in reading.items())

    def _is_real(self, reading: Meanings) -> bool:
        """Whether a game could show this. A foreign mark is a zero only if it cannot be a mine."""
        as_mines = {mark: FLAG for mark in self.foreign if reading[mark] == 0}
        if as_mines:
            flags = {mark: COVERED for mark in self.marks if CODES.get(mark) == FLAG}
            grid = self.codes(flags | reading | as_mines)
            if checks.is_possible(grid, self.walls, trust_flags=True):
                return False
        return not self._has_unopened_zero(reading) and self._is_possible(reading)

    def _fits_total(self, reading: Meanings) -> bool:
        return checks.is_possible(self.codes(reading), self.walls, self.mines)

    def _is_possible(self, reading: Meanings) -> bool:
        return checks.is_possible(self.codes(reading), self.walls)

    def _has_unopened_zero(self, reading: Meanings) -> bool:
        return checks.unopened_zeros(self.codes(reading)) > 0


def _ambiguity(rows: list[TextLine], grid: _Grid) -> FormatError:
    mark = next((mark for mark in grid.doubtful if mark in grid.foreign), grid.doubtful[0])
    row = next(row for row in rows if mark in row.marks)
    if mark in grid.foreign:
        cause, remedy = not_a_cell(mark)
        return row.error(cause, row.marks.index(mark), remedy)
    if "0" in grid.marks and grid.covers:
        reason = f"the grid has both {min(grid.covers)!r} for a covered cell and '0' for a zero"
    elif len(grid.doubtful) > 1:
        reason = f"either it or {_quoted(grid.doubtful[1])} could mark the covered cells"
    else:
        reason = "as an open zero it would touch a covered cell"
    name = "blank" if mark == EMPTY else mark
    advice = "write H or 0 in its place, or say whether it is covered or 0, as in {}"
    return row.error(
        f"{_quoted(mark)} is ambiguous, since {reason}",
        row.marks.index(mark),
        Remedy(advice, "symbols", f"{name}=covered"),
    )


def _quoted(mark: str) -> str:
    return "a blank" if mark == EMPTY else f"'{mark}'"
