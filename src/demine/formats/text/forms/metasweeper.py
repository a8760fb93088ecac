"""Metasweeper's `.board` text. `[real]` holds the layout, and `[view]` what the player sees."""

import re

from demine.board import FLAG, check_size
from demine.errors import FormatError
from demine.formats.contents import Contents, Source
from demine.formats.text import checks
from demine.formats.text.dressing.markup import plain_characters
from demine.formats.text.lines import TextLine
from demine.formats.text.marks import CODES
from demine.layout import Layout

_SECTIONS = ("[real]", "[view]")
_FIELD = re.compile(r"(rows|columns|mines):([0-9]{1,9})")
# Besides flags, a lost game shows its mines and its wrong flags. Each has a letter and an emoji.
_CODES = {mark: CODES[mark] for mark in "012345678U?❓"} | {"⬜": CODES["U"]}
_CODES |= dict.fromkeys("F🚩*@💣X💥#❌", FLAG)


def recognises(source: Source) -> bool:
    return any(line.marks in _SECTIONS for line in source.lines)


def read(source: Source) -> Contents:
    lines = [line.rewritten(plain_characters(line.text)) for line in source.lines]
    fields = {found[1]: int(found[2]) for line in lines if (found := _FIELD.fullmatch(line.marks))}
    if missing := sorted({"rows", "columns", "mines"} - fields.keys()):
        raise FormatError(f"Metasweeper's text has no line for {missing[0]}: copy it whole")
    width, height, total = fields["columns"], fields["rows"], fields["mines"]
    check_size(width, height)
    real, view = (_section(name, lines, width, height) for name in _SECTIONS)
    layout = None
    if real:
        grid = checks.grid_of(real, _CODES)
        layout = Layout(width, height, checks.flagged(grid))
        if not checks.is_solved(grid) or len(layout.mines) != total:
            raise FormatError("the mines in [real] do not match its numbers, or the mine total")
        if not view:
            return Contents(layout)
    return Contents(source.position(checks.grid_of(view, _CODES), total), layout=layout)


def _section(name: str, lines: list[TextLine], width: int, height: int) -> list[str]:
    """The rows under a section's name, or none if it is absent."""
    starts = [at for at, line in enumerate(lines) if line.marks == name]
    if len(starts) > 1:
        raise lines[starts[1]].error("a second board starts here: give one at a time")
    if not starts:
        return []
    rows = []
    for line in lines[starts[0] + 1 :]:
        if line.marks in _SECTIONS or line.has_word:
            break
        if len(line.marks) != width or set(line.marks) - _CODES.keys():
            raise line.error(f"this is not a row of {width} of Metasweeper's cells")
        rows.append(line.marks)
    if len(rows) != height:
        raise lines[starts[0]].error(f"{name} has {len(rows)} rows, but the board has {height}")
    return rows
