"""TextReading `.mine` text and bare grids, as people type and post them.

What reads a post is imported late, since it takes longer to load than `.mine` text does to read.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

from demine.board import check_total
from demine.errors import FormatError, short_number
from demine.formats.text.alphabet import Alphabet, Symbols
from demine.formats.text.checks import CellCodes
from demine.formats.text.header import Header, find_header, is_header
from demine.formats.text.known import Known
from demine.formats.text.lines import MAX_TEXT_SIZE, TextLine, split_lines
from demine.formats.text.marks import EMPTY
from demine.formats.text.meanings import as_position
from demine.position.walls import ALL_WALLS, known_walls
from demine.support.files import check_length


@dataclass(frozen=True, slots=True)
class TextReading:
    """The content of a position's text. `notes` tell of each choice made in reading it.

    If it `is_layout`, the flags in `cells` are all the mines.
    """

    cells: CellCodes
    mines: int | None
    walls: frozenset[str] | None
    notes: tuple[str, ...]
    is_layout: bool = False


def read_text(
    text: str,
    mines: int | None = None,
    walls: frozenset[str] | None = None,
    symbols: Symbols | None = None,
    *,
    has_counter: bool = False,
) -> TextReading:
    """Read `.mine` text, or a grid with no header. The rest is what the caller knows of it.

    A caller that `has_counter` will work out the total from the flags, so the board is whole.
    """
    if not isinstance(text, str):
        raise FormatError(f"a position is read from text, not from {type(text).__name__}")
    check_length(text, MAX_TEXT_SIZE)
    mines = None if mines is None else check_total(mines)
    has_total = has_counter or mines is not None
    known = Known(Alphabet.parse(symbols), ALL_WALLS if has_total else known_walls(None, walls))
    if EMPTY in known.alphabet.own:
        from demine.formats.text.dressing.blanks import with_empty_fields

        text = with_empty_fields(text)
    if not (lines := split_lines(text)):
        raise FormatError("the input is empty, where a position should be", line=1, column=1)
    if (header := find_header(lines, has_total)) is None:
        from demine.formats.text.dressing.markup import without_markup

        lines = without_markup(lines)
        header = find_header(lines, has_total)
    if header is None:
        return _bare(text, lines, mines, walls, known, has_total)
    if mines is not None and header.mines not in (None, mines):
        raise header.line.error(
            f"the header's mine total is {header.mines}, "
            f"but the total given is {short_number(mines)}"
        )
    total = mines if header.mines is None else header.mines
    walls = header.walls if walls is None else walls
    known = replace(known, walls=known.walls | known_walls(total, walls))
    rows = _rows_under(header, text, lines, known)
    cells, notes = as_position(rows, total, known.walls, has_header=True)
    return TextReading(cells, total, walls, tuple(notes))


def _rows_under(header: Header, text: str, lines: list[TextLine], known: Known) -> list[TextLine]:
    """Plain rows or, failing those, rows that have the header's size once they are undressed."""
    below = [line for line in lines if line.number > header.line.number]
    rows = [known.alphabet.spell(line) for line in below[: header.height]]
    try:
        header.check(rows, below[header.height :])
    except FormatError:
        from demine.formats.text.dressing.markup import without_markup
        from demine.formats.text.grid import find_grid

        size = header.width, header.height
        with suppress(FormatError):
            found = find_grid(text, without_markup(below), replace(known, size=size)).rows
            has_size = (len(found[0].marks), len(found)) == size
            if has_size and not any(map(is_header, below)):
                return found
        raise
    return rows


def _bare(
    text: str,
    lines: list[TextLine],
    mines: int | None,
    walls: frozenset[str] | None,
    known: Known,
    has_total: bool,
) -> TextReading:
    """A grid with no header, and whatever the post round it says of the board."""
    from demine.formats.text.grid import find_grid
    from demine.formats.text.mines import as_layout
    from demine.formats.text.rows import check_spelling

    found = find_grid(text, lines, known)
    rows, said, notes = found.rows, found.statement, list(found.notes)
    cells = [row.marks for row in rows]
    if not has_total and walls in (None, ALL_WALLS):
        mines, on_total = said.total_of(cells)
        notes += on_total
    elif said.is_total and said.count != mines:
        notes.append(f"Used what was given, and not the {said.count} of line {said.line_number}.")
    if walls is None and said.fits(cells):
        walls = said.walls
    if walls in (None, ALL_WALLS):
        layout, on_layout = as_layout(cells, mines)
        notes += on_layout
        if layout is not None:
            return TextReading(layout, mines, walls, tuple(notes), is_layout=True)
    codes, on_marks = as_position(rows, mines, known.walls | known_walls(mines, walls))
    check_spelling(rows, codes)
    return TextReading(codes, mines, walls, (*notes, *on_marks))
