"""A layout as a chat message, played by clicking its spoilers: Discord's, or Reddit's."""

import re
from collections.abc import Iterator

from demine.board import MAX_SIDE, Cell, cell_name
from demine.errors import FormatError
from demine.formats.contents import Contents, Source, after_start
from demine.formats.text.dressing.markup import NUMBER_NAMES, plain_characters
from demine.formats.text.lines import TextLine
from demine.layout import MINE, Layout

_LONGEST_MESSAGE = 2000
_MOST_MARKUP = 200  # Emoji and spoilers together. Discord is reported to cut a message there.
_EMOJI = {MINE: "boom", **dict(enumerate(NUMBER_NAMES))}

_MARK = r":\w{1,40}:|<a?:\w{1,40}:[0-9]{1,20}>|[^\s|`]"
_HIDDEN = rf"[\s`]{{0,4}}+({_MARK}|)[\s`]{{0,4}}+"
_SPOILER = re.compile(rf"\|\|{_HIDDEN}\|\||>!{_HIDDEN}!<")
_CELL = re.compile(rf"{_SPOILER.pattern}|({_MARK})")


def recognises(source: Source) -> bool:
    """A table may have || too, but then it has bars that are in no spoiler."""
    if "||" not in source.text and ">!" not in source.text:
        return False
    texts = [plain_characters(line.text) for line in source.lines]
    has_table = any("||" in text and "|" in _SPOILER.sub("", text) for text in texts)
    hidden = sum(len(_SPOILER.findall(text)) for text in texts)
    is_beside_grid = sum(len(line.marks) for line in source.lines if line.is_all_cells) > hidden
    return hidden > 1 and not has_table and (not is_beside_grid or hidden > 3)


def read(source: Source) -> Contents:
    """Any mark may be the mine, or the zero: the numbers tell which."""
    rows = _rows(source.lines)
    marks = {
        (row, column): match[1] or match[2] or match[3] or " "
        for row, cells in enumerate(rows)
        for column, match in enumerate(cells)
    }
    numbers = {str(number): number for number in range(9)}
    others = set(marks.values()) - numbers.keys()
    if len(others) > 2:
        raise FormatError("the spoilers hide more than numbers, a mark for zero and one for a mine")
    for mine in [*sorted(others), None]:
        mines = frozenset(cell for cell, mark in marks.items() if mark == mine)
        layout = Layout(len(rows[0]), len(rows), mines)
        if all(
            layout.numbers[row][column] == (MINE if mark == mine else numbers.get(mark, 0))
            for (row, column), mark in marks.items()
        ):
            return _started(layout, [cell for cell in marks if rows[cell[0]][cell[1]][3]])
    raise FormatError("the spoilers' numbers do not match their mines: copy the whole message")


def _rows(lines: list[TextLine]) -> list[list[re.Match[str]]]:
    """The lines with spoilers, and those next to them that are all open."""
    cells = [list(_CELL.finditer(plain_characters(line.text)[: 80 * MAX_SIDE])) for line in lines]
    hiding = [at for at, row in enumerate(cells) if any(cell[3] is None for cell in row)]
    if not hiding:
        raise FormatError("the spoilers are not in rows")
    first, last, width = hiding[0], hiding[-1], len(cells[hiding[0]])

    def is_open_row(at: int) -> bool:
        is_as_wide = 0 <= at < len(cells) and len(cells[at]) == width
        return is_as_wide and not any(cell[0].isalpha() or cell[0] == "-" for cell in cells[at])

    while is_open_row(first - 1):
        first -= 1
    while is_open_row(last + 1):
        last += 1
    rows = []
    for line, row in zip(lines[first : last + 1], cells[first : last + 1], strict=True):
        if set(line.marks) <= set("|:-"):  # The rule under a table's first row.
            continue
        if len(row) != width:
            raise line.error(f"the spoilers have a width of {width}, but this row has {len(row)}")
        rows.append(row)
    if not rows:
        raise FormatError("the spoilers are empty")
    return rows


def _started(layout: Layout, shown: list[Cell]) -> Contents:
    """Take for the start a cell that has no spoiler: a zero if there is one."""
    safe = [cell for cell in shown if cell not in layout.mines]
    if not safe:
        return Contents(layout)
    start = min(safe, key=lambda cell: layout.numbers[cell[0]][cell[1]] > 0)
    note = f"Took {cell_name(start)} for the start, since no spoiler hides it."
    return Contents(Layout(layout.width, layout.height, layout.mines, start), (note,))


def write(layout: Layout) -> str:
    """What the start click opens is shown, and the rest is hidden."""
    opened = None if layout.start is None else after_start(layout).cells >= 0

    def draw(cell: Cell, number: int) -> str:
        emoji = f":{_EMOJI[number]}:"
        return emoji if opened is not None and opened[cell] else f"||{emoji}||"

    return "".join(
        "".join(draw((row, column), number) for column, number in enumerate(numbers)) + "\n"
        for row, numbers in enumerate(layout.numbers)
    )


def cautions(layout: Layout, message: str) -> Iterator[str]:
    if len(message) > _LONGEST_MESSAGE:
        yield f"This has {len(message):,} characters, and one message holds {_LONGEST_MESSAGE:,}."
    if (markup := layout.width * layout.height + message.count("||") // 2) >= _MOST_MARKUP:
        yield f"This has {markup:,} emoji and spoilers, and Discord may cut it at {_MOST_MARKUP}."
