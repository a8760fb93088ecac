"""A position or a layout, written in a named format."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from demine.board import COVERED, cell_name
from demine.errors import FormatError
from demine.formats import discord, jsminesweeper, layout_text, llamasweeper, mbf, records, tatham
from demine.formats.opening import after_start
from demine.layout import Layout
from demine.position import Position
from demine.report.marks import ATTENTION_FILL, MINE_FILL, Mark
from demine.report.svg import board_svg


@dataclass(frozen=True, slots=True)
class Export:
    """A file's content, ready to save. `notes` tell of what the format could not keep."""

    content: bytes
    suffix: str
    media_type: str
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Format:
    """A way to write a position, a layout or either."""

    suffix: str
    media_type: str = "text/plain"
    write_position: Callable[[Position], str] | None = None
    write_layout: Callable[[Layout], str | bytes] | None = None
    keeps_start: bool = True
    longest: int | None = None  # The most characters that its usual reader accepts.

    @property
    def is_binary(self) -> bool:
        return self.media_type == _BINARY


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


_BINARY = "application/octet-stream"

FORMATS = {
    "mine": Format(".mine", write_position=str),
    "jsminesweeper": Format(".txt", write_position=jsminesweeper.write),
    "text": Format(".txt", write_layout=layout_text.write),
    "mbf": Format(".mbf", _BINARY, write_layout=mbf.write, keeps_start=False),
    "llamasweeper": Format(".txt", write_layout=llamasweeper.write, keeps_start=False),
    "tatham": Format(".txt", write_layout=tatham.write),
    "discord": Format(".txt", write_layout=discord.write, longest=discord.LONGEST_MESSAGE),
    "svg": Format(".svg", "image/svg+xml", board_svg, _layout_svg),
    "json": Format(".json", "application/json", records.write, records.write),
}
POSITION_FORMATS = tuple(name for name, form in FORMATS.items() if form.write_position)
LAYOUT_FORMATS = tuple(name for name, form in FORMATS.items() if form.write_layout)


def find_format(name: str) -> Format:
    if name.lower() not in FORMATS:
        raise FormatError(f"{name!r} is not a format: choose from {', '.join(FORMATS)}")
    return FORMATS[name.lower()]


def export(subject: Position | Layout, format_name: str) -> Export:
    """Write `subject`. In a format for positions, a layout stands as after its start click."""
    form = find_format(format_name)
    notes: tuple[str, ...] = ()
    if isinstance(subject, Layout) and form.write_layout:
        content = form.write_layout(subject)
        notes = tuple(_losses(subject, form, len(content)))
    elif form.write_position:
        position = after_start(subject) if isinstance(subject, Layout) else subject
        content = form.write_position(position)
    else:
        raise FormatError(
            f"{format_name} says where the mines are, and a position does not: "
            f"choose from {', '.join(POSITION_FORMATS)}"
        )
    data = content.encode() if isinstance(content, str) else content
    return Export(data, form.suffix, form.media_type, notes)


def _losses(layout: Layout, form: Format, length: int) -> Iterator[str]:
    if layout.start is not None and not form.keeps_start:
        yield f"This format does not keep the start: begin at {cell_name(layout.start)}."
    if form.longest is not None and length > form.longest:
        yield f"This has {length:,} characters, and one message holds {form.longest:,}."
