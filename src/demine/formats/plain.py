"""`.mine` text as programs write it: a header, bare rows, and nothing else.

Reading it takes far less time than loading the readers of what people type and post.
"""

import re

from demine.board import MAX_SIDE
from demine.errors import MAX_DIGITS
from demine.position import Position
from demine.support.files import MIB

PLAIN = re.compile(r"[0-9]++x[0-9]++x[0-9]++[\r\n][0-8HF~\r\n]*+")


def read_plain(data: bytes | str) -> Position | None:
    """The position, or None if there is anything to choose, to note or to refuse."""
    if len(data) > MIB:
        return None
    text = data if isinstance(data, str) else data.decode("latin-1")
    if not PLAIN.fullmatch(text):
        return None
    header, *rows = text.split()
    if len(header) > MAX_DIGITS:
        return None
    width, height, mines = map(int, header.split("x"))
    is_in_range = 1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE
    if not is_in_range or list(map(len, rows)) != [width] * height:
        return None
    is_as_written = header.startswith(f"{width}x{height}x")  # 01x1x1 could be a row of a grid.
    return Position._of_rows(rows, mines) if is_as_written else None
