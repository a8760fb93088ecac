"""Links to the page of `demine serve`, such as `#analyse?board=5x3x4&cells=1HHHH12HHH01`."""

import re
from textwrap import wrap

from demine.board import check_size
from demine.errors import MAX_DIGITS, FormatError
from demine.position import Position

_BOARD = re.compile("x".join([f"([0-9]{{1,{MAX_DIGITS}}})"] * 3))


def read(board: str, cells: str) -> Position:
    """The position in a link's `board` and `cells`, which leaves out covered cells at the end."""
    if not (numbers := _BOARD.fullmatch(board)):
        raise FormatError("the link's board= must be WIDTHxHEIGHTxMINES, such as 30x16x99")
    width, height, _ = map(int, numbers.groups())
    check_size(width, height)
    if stray := re.search("[^0-8HF]", cells):
        raise FormatError(f"the link's cells= has {stray[0]!r}, where a cell is 0 to 8, H or F")
    if len(cells) > width * height:
        raise FormatError(
            f"the link has {len(cells):,} cells, and its board only {width * height:,}"
        )
    rows = wrap(cells.ljust(width * height, "H"), width)
    return Position.parse("\n".join([board, *rows]))
