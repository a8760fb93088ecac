"""`.mine` text and bare grids: whatever no other format recognises."""

from demine.board import FLAG
from demine.errors import FormatError
from demine.formats.contents import Contents, Source
from demine.layout import Layout
from demine.position.text import read_text
from demine.position.walls import ALL_WALLS

write = str


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> Contents:
    """A link with no board may be a remark beside one. By itself, it is what went wrong."""
    if source.link.text and len(source.lines) == 1:
        raise source.link.refusal()
    walls = source.walls if source.mines_left is None else ALL_WALLS
    try:
        reading = read_text(source.text, source.mines, walls, source.symbols)
    except FormatError:
        if source.link.text and not any(line.is_mostly_cells for line in source.lines):
            raise source.link.refusal() from None
        raise
    if reading.is_layout:
        rows = reading.cells
        mines = frozenset(
            (row, column)
            for row, codes in enumerate(rows)
            for column, code in enumerate(codes)
            if code == FLAG
        )
        return Contents(Layout(len(rows[0]), len(rows), mines), reading.notes)
    return Contents(source.position(reading.cells, reading.mines, reading.walls), reading.notes)
