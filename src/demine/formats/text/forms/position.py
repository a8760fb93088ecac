"""`.mine` text and bare grids: whatever no other format recognises."""

from demine.errors import FormatError
from demine.formats.contents import Contents, Source
from demine.formats.text.checks import flagged
from demine.formats.text.reader import read_text
from demine.layout import Layout

write = str


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> Contents:
    """A link with no board may be a remark beside one. By itself, it is what went wrong."""
    if source.link.text and len(source.lines) == 1:
        raise source.link.refusal()
    has_counter = source.mines_left is not None
    try:
        reading = read_text(
            source.text, source.mines, source.walls, source.symbols, has_counter=has_counter
        )
    except FormatError:
        if source.link.text and not any(line.is_mostly_cells for line in source.lines):
            raise source.link.refusal() from None
        raise
    if reading.is_layout:
        height, width = reading.cells.shape
        return Contents(Layout(width, height, flagged(reading.cells)), reading.notes)
    return Contents(source.position(reading.cells, reading.mines, reading.walls), reading.notes)
