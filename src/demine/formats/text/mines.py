"""A bare grid that shows every mine, such as `.*. / ...` or `1*1 / 111`, is a layout."""

from demine.board import FLAG
from demine.errors import Note, Remedy
from demine.formats.text import checks
from demine.formats.text.marks import BOMBS, CLUES, CODES
from demine.position.walls import NO_WALLS

_MINE_SIGNS = frozenset(f"*M9@B{BOMBS}")
_MINE_SIGNS_WITHOUT_CLUES = frozenset("xX#")  # Beside clues, these are covered cells.
_SMALLEST_BITMAP = 16  # Cells. A smaller grid of 0 and 1 is more likely a mistyped position.


def as_layout(cells: list[str], mines: int | None) -> tuple[checks.CellCodes | None, list[str]]:
    """The grid with a flag on each mine, or None if it is no layout, and notes that say why."""
    marks = set("".join(cells))
    signs = _mine_signs(cells)
    clues = (marks - signs) & set(CLUES)
    zeros = marks - signs - clues
    zero_means_more = any(mark in CODES and mark != "0" for mark in zeros)  # As H and F do.
    if not signs or marks == signs or len(zeros) > 1 or zero_means_more:
        return None, []
    grid = checks.grid_of(cells, dict.fromkeys(zeros, 0) | dict.fromkeys(signs, FLAG))
    # With a total, numbers and flags are a finished game. Only a bomb is never a flag.
    may_be_finished_game = mines is not None and not signs <= set(BOMBS)
    if clues and (may_be_finished_game or not checks.is_solved(grid)):
        return None, []
    count = len(checks.flagged(grid))
    if mines not in (None, count):
        return None, [f"Read a position, since as a layout it would have a mine total of {count}."]
    return grid, [_layout_note(min(signs))]


def _mine_signs(cells: list[str]) -> set[str]:
    """The marks that would be the mines if the grid were a layout."""
    marks = set("".join(cells))
    if marks == {"0", "1"} and _is_bitmap(checks.grid_of(cells, {})):
        return {"1"}
    if marks.isdisjoint(CLUES) and marks.isdisjoint(_MINE_SIGNS):
        return marks & _MINE_SIGNS_WITHOUT_CLUES
    return marks & _MINE_SIGNS


def _is_bitmap(grid: checks.CellCodes) -> bool:
    """Whether a grid of 0 and 1 has 1 for a mine. It has if the ones cannot be clues."""
    return grid.size >= _SMALLEST_BITMAP and not checks.is_possible(grid, NO_WALLS)


def _layout_note(sign: str) -> str:
    if sign in BOMBS:
        return "Read a layout, since the grid shows every mine."
    meaning = "flag" if sign in _MINE_SIGNS else "covered"
    remedy = Remedy("For a position, give {}", "symbols", f"{sign}={meaning}")
    return Note(f"Read a layout, with {sign!r} for a mine. {{}}.", remedy)
