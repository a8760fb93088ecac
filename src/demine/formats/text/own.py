"""Reads a whole board's text just as demine writes it, far more quickly than any other text.

Programs and the page send this form at every move, and nothing in it needs a choice.
"""

import re

import numpy as np

from demine.board import MAX_SIDE
from demine.formats.text.marks import CODES
from demine.position import Position

_MARKS = "012345678HF"
_TEXT = re.compile(rf"([1-9][0-9]{{0,2}})x([1-9][0-9]{{0,2}})x([0-9]{{1,5}})\n([{_MARKS}\n]++)")
_TO_CODES = bytes.maketrans(_MARKS.encode(), bytes(CODES[mark] % 256 for mark in _MARKS))


def own_position(text: str) -> Position | None:
    """None for any other text, even if it is only wrong: the full reader then says why."""
    if not (match := _TEXT.fullmatch(text)):
        return None
    width, height, mines = map(int, match.groups()[:3])
    rows = match[4].removesuffix("\n").split("\n", height)
    if max(width, height) > MAX_SIDE or list(map(len, rows)) != [width] * height:
        return None
    codes = np.frombuffer("".join(rows).encode().translate(_TO_CODES), np.int8)
    return Position(codes.reshape(height, width), mines)
