"""The first click, which is looked up and not worked out."""

from demine.board import Cell, room_for_mines

_EXPERT_CELLS = 30 * 16


def best_start(width: int, height: int, mines: int, opening: bool) -> Cell:
    """A corner is likeliest to open an area. An opening that is certain does most further in."""
    inset = 3 if width * height >= _EXPERT_CELLS else 2
    start = min(inset, (height - 1) // 2), min(inset, (width - 1) // 2)
    return start if opening and mines <= room_for_mines(start, width, height) else (0, 0)
