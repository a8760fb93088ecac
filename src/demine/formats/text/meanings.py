"""What a grid's marks mean. Each doubtful mark is tried in each role, and the game's rules choose.

A writer has one mark for an open zero and one for a covered cell, and may have one for a mine.
"""

import math
from dataclasses import dataclass

from demine.board import COVERED, FLAG
from demine.errors import FormatError, Note, Remedy
from demine.formats.text import checks
from demine.formats.text.lines import Line, not_a_cell
from demine.formats.text.marks import (
    BLANKS,
    BOMBS,
    CLUES,
    CODES,
    COVERS,
    EMPTY,
    FAINT,
    KNOWN_MARKS,
    SQUARES,
    cell_names,
)
from demine.position.walls import ALL_WALLS, NO_WALLS

Meanings = dict[str, int]

_MINE_SIGNS = frozenset(f"*M9@B{BOMBS}")
_MINE_TO_SOME = frozenset("xX#?")
_HIDDEN_MINE = "m"  # A covered cell that the program knows to hold a mine.
_SMALLEST_BITMAP = 16  # Cells. A smaller grid of 0 and 1 is more likely a mistyped position.
_WORDS = {COVERED: "a covered cell", FLAG: "a flag", 0: "an open zero"}


def as_layout(rows: list[Line], mines: int | None, notes: list[str]) -> checks.Grid | None:
    """The grid with a flag on each mine, if it shows where all the mines are."""
    cells = [row.marks for row in rows]
    marks = set("".join(cells))
    clues, signs = marks & set(CLUES), marks & _MINE_SIGNS
    if marks == {"0", "1"} and _is_bitmap(checks.grid_of(cells, {})):
        clues, signs = set(), {"1"}
    elif not clues and not signs:
        signs = marks & set("xX#")
    zeros = marks - clues - signs
    if not signs or len(zeros) > 1 or not (clues or zeros) or zeros & CODES.keys() - {"0"}:
        return None
    grid = checks.grid_of(cells, dict.fromkeys(zeros, 0) | dict.fromkeys(signs, FLAG))
    # With a total, and no sign that is only ever a mine, numbers and flags are a finished game.
    if clues and not (checks.is_solved(grid) and (mines is None or signs <= set(BOMBS))):
        return None
    sign, count = min(signs), int((grid == FLAG).sum())
    if mines not in (None, count):
        notes.append(f"Read a position, since as a layout it would have a mine total of {count}.")
        return None
    symbols = f"{sign}={'flag' if sign in _MINE_SIGNS else 'covered'}"
    remedy = Remedy("For a position, give {}", "symbols", symbols)
    note = Note(f"Read a layout, with {sign!r} for a mine. {{}}.", remedy)
    notes.append("Read a layout, since the grid shows every mine." if sign in BOMBS else note)
    return grid


def _is_bitmap(grid: checks.Grid) -> bool:
    return grid.size >= _SMALLEST_BITMAP and not checks.is_possible(grid, NO_WALLS)


def as_position(
    rows: list[Line],
    mines: int | None,
    walls: frozenset[str],
    notes: list[str],
    *,
    has_header: bool = False,
) -> checks.Grid:
    """The grid's codes. Under a header no stray line is a row, so the usual meanings can stand."""
    grid = _Grid([row.marks for row in rows], walls, mines)
    if grid.marks.isdisjoint(CLUES) and grid.doubtful and len(grid.marks - {"0"}) > 2:
        raise rows[0].error(
            "the grid shows no numbers, so it is no position, and it has too many marks for a "
            "layout: give one grid, with the number of each open cell"
        )
    meanings = grid.meanings(has_header)
    if meanings is None:
        raise _ambiguity(rows, grid)
    for code, words in _WORDS.items():
        if marks := [_quoted(mark) for mark in meanings if meanings[mark] == code]:
            notes.append(f"Read {', '.join(marks)} as {words}.")
    return checks.grid_of(grid.cells, meanings)


def is_odder(cells: list[str], others: list[str], walls: frozenset[str]) -> bool:
    """Whether `cells` has more that a real game would not show than `others` has."""
    return _oddities(cells, walls) > _oddities(others, walls)


def _oddities(cells: list[str], walls: frozenset[str]) -> float:
    """How many things in this grid a real game would not show. Infinite if it has no reading."""
    grid = _Grid(cells, walls)
    if len(set(map(len, cells))) != 1 or (meanings := grid.meanings()) is None:
        return math.inf
    codes = checks.grid_of(cells, meanings)
    if not checks.is_possible(codes, walls):
        return math.inf
    return checks.unopened_zeros(codes) + checks.overflagged_clues(codes)


@dataclass
class _Grid:
    """A grid's marks. The `doubtful` are the blanks, and the `foreign` marks, unknown to us."""

    cells: list[str]
    walls: frozenset[str]
    mines: int | None = None

    def __post_init__(self) -> None:
        self.text = "".join(self.cells)
        self.marks = set(self.text)
        self.foreign = self.marks - KNOWN_MARKS
        self.doubtful = sorted(self.foreign | self.marks & set(BLANKS), key=self.text.index)
        # Beside another program's letters, M is its hidden mine, and not a player's flag.
        self.fixed = {"M": COVERED} if self.foreign and "M" in self.marks else {}
        self.hidden_mines = self.marks & {_HIDDEN_MINE, *self.fixed}
        self.covers = self.marks & set(COVERS) - self.hidden_mines

    def meanings(self, has_header: bool = False) -> Meanings | None:
        """The meaning of each doubtful mark, or None if the rules cannot tell."""
        if names := cell_names(self.text):
            return self._with_names(names)
        if (stars := self._with_covered_stars()) or not self.doubtful:
            return stars or {}
        zeros = [] if "0" in self.marks else self.doubtful
        readings = [reading for zero in zeros if (reading := self._reading(zero))]
        usual = next(filter(self._is_usual, readings), None)
        real = list(filter(self._is_real, readings))
        if usual in real:
            return usual
        if len(real) > 1 and self.walls == ALL_WALLS:
            real = list(filter(self._fits_total, real))
        # With no zero among the doubtful marks, the grid is always possible. So that reading counts
        # only where it gives each mark a role of its own, or where no other can be.
        no_zero = self._reading(None)
        is_clear = no_zero and all(no_zero.get(mark) == FLAG for mark in self.covers)
        if no_zero and (is_clear or not any(map(self._is_possible, readings))):
            real += [no_zero] if not self.foreign or self._is_real(no_zero) else []
        if real:
            return real[0] if len(real) == 1 else None
        # A mistyped clue makes every reading impossible. The analysis then says which clue it is.
        return usual if usual and (has_header or not self._has_unopened_zero(usual)) else None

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
        """`*` is covered if no other mark is, and as flags the stars are too many."""
        if "*" not in self.marks or self.covers or len(self.doubtful) + ("0" in self.marks) > 1:
            return None
        zeros = dict.fromkeys(self.doubtful, 0)
        are_too_many = checks.overflagged_clues(checks.grid_of(self.cells, zeros))
        reading = zeros | {"*": COVERED}
        return reading if are_too_many and self._is_real(reading) else None

    def _reading(self, zero: str | None) -> Meanings | None:
        """The meanings if `zero` is the open zero, or None if that leaves a mark without one."""
        others = [mark for mark in self.doubtful if mark != zero]
        reading = self.fixed | dict.fromkeys(others, COVERED) | ({zero: 0} if zero else {})
        if not others:
            return reading if self.covers or self.hidden_mines else None
        cover = max(others, key=self.text.count)
        if self.covers - _MINE_TO_SOME or (self.covers and cover in self.foreign):
            cover, spare = "", others  # The grid already has its mark for a covered cell.
        else:
            spare = [mark for mark in (*others, *sorted(self.covers)) if mark != cover]
        for mark in spare:
            at = checks.where(mark, self.cells)
            mines = checks.proven_mines(checks.grid_of(self.cells, reading), self.walls)
            if mines is not None and mark not in FAINT and mines[at].all():
                reading[mark] = FLAG
            elif mark in self.covers and checks.around(at)[checks.where(cover, self.cells)].any():
                reading[mark] = COVERED  # It may be a flag, or the cell that the post asks about.
            else:
                return None
        return reading

    def _is_usual(self, reading: Meanings) -> bool:
        """Whether a blank is the zero beside a covered mark, or a faint mark beside a square."""
        if self.foreign:
            return False
        if self.covers or self.hidden_mines:
            return len(self.doubtful) == 1
        return all(mark in (FAINT if code == 0 else SQUARES) for mark, code in reading.items())

    def _is_real(self, reading: Meanings) -> bool:
        """Whether a game could show this. An unknown mark is a zero only if it is no mine."""
        as_mines = {mark: FLAG for mark in self.foreign if reading[mark] == 0}
        if as_mines:
            flags = {mark: COVERED for mark in self.marks if CODES.get(mark) == FLAG}
            grid = checks.grid_of(self.cells, flags | reading | as_mines)
            if checks.is_possible(grid, self.walls, trust_flags=True):
                return False
        return not self._has_unopened_zero(reading) and self._is_possible(reading)

    def _fits_total(self, reading: Meanings) -> bool:
        return checks.is_possible(checks.grid_of(self.cells, reading), self.walls, self.mines)

    def _is_possible(self, reading: Meanings) -> bool:
        return checks.is_possible(checks.grid_of(self.cells, reading), self.walls)

    def _has_unopened_zero(self, reading: Meanings) -> bool:
        return checks.unopened_zeros(checks.grid_of(self.cells, reading)) > 0


def _ambiguity(rows: list[Line], grid: _Grid) -> FormatError:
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
