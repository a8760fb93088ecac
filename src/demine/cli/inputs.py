"""A command's INPUT, and the options that say how to read it."""

import os
import re
from dataclasses import dataclass

import click

from demine.board import parse_cell
from demine.cli import options
from demine.cli.streams import STANDARD_STREAM, read_bytes
from demine.errors import FormatError
from demine.formats.contents import Contents
from demine.formats.links import find_links
from demine.formats.reading import read_contents
from demine.support.files import MAX_INPUT_SIZE

INPUT_HELP = (
    "INPUT is a file with a position, a layout, a screenshot or a replay; "
    "a link or game ID in quotes; or - for standard input."
)


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    mines: int | None
    mines_left: int | None
    walls: str | None
    symbols: str | None
    start: str | None
    box: str | None
    move: int | None

    def read(self) -> Contents:
        start = None if self.start is None else parse_cell(self.start)
        box = None if self.box is None else _parse_box(self.box)
        return read_contents(
            *_fetch(self.name),
            mines=self.mines,
            mines_left=self.mines_left,
            walls=self.walls,
            symbols=self.symbols,
            start=start,
            box=box,
            move=self.move,
        )


input_options = options.gathered(
    "given",
    Input,
    click.argument("name", metavar="INPUT"),
    options.number(
        "--mines", "The mine total, flagged mines included. With none, INPUT is a fragment.", 0
    ),
    click.option(
        "--mines-left",
        metavar="N",
        type=int,
        help="The number on the game's counter. With the flags on the board, it makes the total.",
    ),
    click.option(
        "--walls",
        metavar="SIDES",
        help="The sides of a fragment that are the board's edge: all, none, or such as top,left.",
    ),
    click.option(
        "--symbols",
        metavar="'x=flag'",
        help="What the grid's marks mean: covered, flag, mine, hole or 0 to 8, "
        "as in 'x=flag .=covered'.",
    ),
    click.option("--start", metavar="r3c5", help="The first click, if INPUT is a layout."),
    click.option("--box", metavar="X0,Y0,X1,Y1", help="Where to look in a screenshot, in pixels."),
    options.number("--move", "In a replay, the position before this move."),
)


def _fetch(name: str) -> tuple[bytes | str, str]:
    """The data and name of a file or of standard input, or else the link or ID that INPUT is."""
    is_file = name == STANDARD_STREAM or os.path.exists(name)  # noqa: PTH110 (never raises)
    if not is_file and find_links(name):
        return name, ""
    return read_bytes(name, MAX_INPUT_SIZE), name


def _parse_box(text: str) -> list[int]:
    if not re.fullmatch(",".join([" *-?[0-9]{1,9} *"] * 4), text):
        raise FormatError(f"{text!r} is not a box: write X0,Y0,X1,Y1 in pixels from the top left")
    return [int(number) for number in text.split(",")]
