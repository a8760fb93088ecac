"""The first click."""

from demine.board import Cell

_EXPERT_CELLS = 30 * 16


def best_start(width: int, height: int, mines: int, opening: bool) -> Cell:
    """A corner is likeliest to open an area. An opening that is certain does most further in."""
    inset = 3 if width * height >= _EXPERT_CELLS else 2
    if not opening or mines > width * height - min(width, 3) * min(height, 3):
        return 0, 0
    return min(inset, (height - 1) // 2), min(inset, (width - 1) // 2)
