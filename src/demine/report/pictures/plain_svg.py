"""The format `svg`: a position or a layout as a picture."""

import numpy as np

from demine.board import COVERED
from demine.formats.contents import after_start
from demine.layout import Layout
from demine.position import Position
from demine.report.marks import ATTENTION_FILL, MINE_FILL, Mark
from demine.report.pictures.svg import board_svg


def write(subject: Position | Layout) -> str:
    return board_svg(subject) if isinstance(subject, Position) else _layout_svg(subject)


def _layout_svg(layout: Layout) -> str:
    """The mines, and what the start click opens."""
    mine = Mark("*", MINE_FILL, "mine")
    marks = dict.fromkeys(layout.mines, mine)
    if layout.start is None:
        untouched = Position(np.full((layout.height, layout.width), COVERED), len(layout.mines))
        return board_svg(untouched, marks, legend=[mine])
    position = after_start(layout)
    clue = str(position.cells[layout.start] or "")
    start = marks[layout.start] = Mark(clue, ATTENTION_FILL, "start", stressed=True)
    return board_svg(position, marks, legend=[mine, start])
