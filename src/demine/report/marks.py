"""What is drawn on a cell, in the terminal and in SVG alike.

A label must tell the whole story, since there may be no colour. The fills differ in lightness
and avoid red against green, for the colour-blind.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from demine.board import COVERED, FLAG, Cell
from demine.position import Position


class Colour(NamedTuple):
    red: int
    green: int
    blue: int

    def __str__(self) -> str:
        return f"#{bytes(self).hex()}"

    @property
    def ink(self) -> "Colour":
        """Black or white: the easier to read on this colour."""
        luma = 0.299 * self.red + 0.587 * self.green + 0.114 * self.blue
        return Colour(0, 0, 0) if luma > 120 else Colour(255, 255, 255)


COVERED_FILL = Colour(200, 204, 210)
SAFE_FILL = Colour(0, 114, 178)
MINE_FILL = Colour(45, 45, 52)
ATTENTION_FILL = Colour(150, 210, 245)

_HEAT_STOPS = (
    Colour(255, 250, 205),
    Colour(254, 210, 120),
    Colour(245, 145, 50),
    Colour(190, 75, 10),
    Colour(115, 35, 10),
)


@dataclass(frozen=True, slots=True)
class Mark:
    """The look of one cell."""

    label: str  # Up to four characters; three keep an Expert board narrow.
    fill: Colour | None = None  # None leaves the cell looking open.
    meaning: str = ""  # For a tooltip or a legend.
    stressed: bool = False  # Outlined in SVG, underlined in a terminal.


Marks: TypeAlias = Mapping[Cell, Mark]

_UNMARKED = {
    COVERED: Mark("", COVERED_FILL),
    FLAG: Mark("F", COVERED_FILL),
    0: Mark(""),
    **{clue: Mark(str(clue)) for clue in range(1, 9)},
}


def mark_grid(position: Position, marks: Marks | None = None) -> list[list[Mark]]:
    """The look of every cell, by rows: its mark, or else what the player sees there."""
    marks = marks or {}
    return [
        [marks.get((row, column), _UNMARKED[code]) for column, code in enumerate(codes)]
        for row, codes in enumerate(position.cells.tolist())
    ]


def heat(chance: float) -> Colour:
    """The fill for a chance of a mine: the likelier, the darker."""
    along = chance * (len(_HEAT_STOPS) - 1)
    stop = min(int(along), len(_HEAT_STOPS) - 2)
    channels = zip(_HEAT_STOPS[stop], _HEAT_STOPS[stop + 1], strict=True)
    return Colour(*(round(light + (dark - light) * (along - stop)) for light, dark in channels))
