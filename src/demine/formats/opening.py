"""A layout as a player first sees it."""

from demine.errors import FormatError
from demine.game import Game
from demine.layout import Layout
from demine.position import Position


def after_start(layout: Layout) -> Position:
    """The position after the start click."""
    if layout.start is None:
        raise FormatError(
            "this layout has no start cell, so nothing is open: give the first click, as in "
            "--start r3c5"
        )
    game = Game.from_layout(layout)
    game.open(layout.start)
    return game.position
