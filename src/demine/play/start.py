"""The first clicks, which are looked up and not worked out."""

from math import dist

from demine.board import Cell, room_for_mines
from demine.rules.knowledge import Knowledge

_EXPERT_CELLS = 30 * 16
_EXPERT = (16, 30, 99)


def best_start(width: int, height: int, mines: int, opening: bool) -> Cell:
    """A corner is likeliest to open an area. An opening that is certain does most further in."""
    inset = 3 if width * height >= _EXPERT_CELLS else 2
    start = min(inset, (height - 1) // 2), min(inset, (width - 1) // 2)
    return start if opening and mines <= room_for_mines(start, width, height) else (0, 0)


def book_guess(knowledge: Knowledge, mines: int) -> int:
    """On Expert, after one or two corners that gave nothing: the nearest other corner, or -1.

    The value function slightly prefers to dig beside the clue, but long rollouts do not.
    """
    width, height = knowledge.width, knowledge.height
    decided = width * height - knowledge.undecided_count
    if decided > 2 or (*sorted((width, height)), mines) != _EXPERT:
        return -1
    corners = [knowledge.index(row, column) for row in (0, height - 1) for column in (0, width - 1)]
    opened = [corner for corner in corners if knowledge.number[corner] >= 0]
    if not opened or len(opened) < decided:
        return -1
    return min(
        (dist(knowledge.cell(corner), knowledge.cell(clue)), int(corner))
        for corner in corners
        for clue in opened
        if corner not in opened
    )[1]
