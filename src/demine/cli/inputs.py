"""The one reader of a command's INPUT."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from demine.board import Cell, parse_cell
from demine.cli.options import InputOptions
from demine.cli.streams import STANDARD_STREAM, as_flag, read_bytes, tell
from demine.errors import DemineError, FormatError, worded
from demine.formats.plain import read_plain
from demine.position import Position
from demine.support.files import MAX_INPUT_SIZE

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from demine.formats.contents import Contents
    from demine.formats.screenshots import Screenshot


@dataclass(frozen=True, slots=True)
class Given:
    """What INPUT held. `notes` tell of each choice made in reading it, for the result to show."""

    position: Position
    notes: tuple[str, ...]
    doubts: tuple[Cell, ...] = ()
    screenshot: "Screenshot | None" = None
    pixels: "NDArray[Any] | None" = None

    @contextmanager
    def noting_on_error(self) -> Iterator[None]:
        """Tell the notes if the block fails: a misreading may be the cause."""
        try:
            yield
        except DemineError:
            for note in self.notes:
                tell(note)
            raise


def read_input(given: InputOptions) -> Given:
    """The position in INPUT. A layout stands as it does after its start click."""
    if given == InputOptions(given.source):  # With no option, it may need none of the readers.
        data, name = _fetch(given.source)
        if plain := read_plain(data):
            return Given(plain, ())
        from demine.formats.reading import read_contents

        contents = read_contents(data, name)
    else:
        contents = contents_of(given)
    position, notes = contents.as_position()
    notes = tuple(worded(note, as_flag) for note in notes)
    return Given(position, notes, contents.doubts, contents.screenshot, contents.pixels)


def contents_of(given: InputOptions) -> "Contents":
    from demine.formats.reading import read_contents

    start = None if given.start is None else parse_cell(given.start)
    box = None if given.box is None else _parse_box(given.box)
    return read_contents(
        *_fetch(given.source),
        mines=given.mines,
        mines_left=given.mines_left,
        walls=given.walls,
        symbols=given.symbols,
        start=start,
        box=box,
        move=given.move,
    )


def _fetch(source: str) -> tuple[bytes | str, str]:
    """The data and name of a file or of standard input, or else the link or ID that INPUT is."""
    if source != STANDARD_STREAM and not os.path.exists(source):  # noqa: PTH110 (never raises)
        from demine.formats.links import find_links

        if find_links(source):
            return source, ""
    return read_bytes(source, MAX_INPUT_SIZE), source


def _parse_box(text: str) -> list[int]:
    if not re.fullmatch(",".join([" *-?[0-9]{1,9} *"] * 4), text):
        raise FormatError(f"{text!r} is not a box: write X0,Y0,X1,Y1 in pixels from the top left")
    return [int(number) for number in text.split(",")]
