"""The formats. To add one, write its module and give it a row.

A module has `recognises(source)` and `read(source)` if its row has a `sign`, and `write(subject)`
if it has a `suffix`, with `cautions(subject, content)` if other programs may not take the result.
It is loaded on first use, so that help can list the formats without NumPy.
"""

from dataclasses import dataclass
from enum import IntEnum
from importlib import import_module
from types import ModuleType

from demine.errors import FormatError

Sign = IntEnum("Sign", "BYTES OPENING LINES LINK NOTHING_ELSE")
"""What a format is recognised by. The surest sign is tried first."""

BYTES, OPENING, LINES, LINK, NOTHING_ELSE = Sign
POSITION, LAYOUT, EITHER = ("position",), ("layout",), ("position", "layout")
_BINARY = "application/octet-stream"


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    summary: str
    holds: tuple[str, ...]
    home: str
    sign: Sign | None
    suffix: str = ".txt"
    media_type: str = "text/plain"
    keeps_start: bool = True

    @property
    def module(self) -> ModuleType:
        return import_module(self.home, __package__)

    @property
    def is_binary(self) -> bool:
        return self.media_type == _BINARY


_TABLE = (
    Format("mine", ".mine text", POSITION, ".text.forms.position", NOTHING_ELSE, ".mine"),
    Format("jsminesweeper", "JSMinesweeper link", POSITION, ".links.jsminesweeper", LINK),
    Format("page", "Link to demine's page", POSITION, ".links.page", LINK),
    Format("text", "Layout text", LAYOUT, ".text.forms.layout", LINES),
    Format("mbf", "MBF file", LAYOUT, ".mbf", BYTES, ".mbf", _BINARY, keeps_start=False),
    Format("llamasweeper", "?b=&m= link", LAYOUT, ".links.llamasweeper", LINK, keeps_start=False),
    Format("tatham", "Mines game ID", LAYOUT, ".links.tatham", LINK),
    Format("discord", "Discord spoilers", LAYOUT, ".text.forms.discord", LINES),
    Format(
        "svg",
        "SVG picture",
        EITHER,
        "demine.report.pictures.plain_svg",
        None,
        ".svg",
        "image/svg+xml",
    ),
    Format("json", "JSON", EITHER, ".records", OPENING, ".json", "application/json"),
    Format("tatham-save", "Mines save file", EITHER, ".tatham_save", OPENING, suffix=""),
    Format("metasweeper", "Metasweeper text", EITHER, ".text.forms.metasweeper", LINES, suffix=""),
    Format("puzz.link", "puzz.link address", POSITION, ".links.puzz_link", LINK, suffix=""),
    Format("image", "Screenshot", POSITION, ".image", BYTES, suffix=""),
    Format("replay", "Replay", EITHER, ".replay", BYTES, suffix=""),
)
READABLE = tuple(form for sign in Sign for form in _TABLE if form.sign is sign)
FORMATS = {form.name: form for form in _TABLE if form.suffix}
POSITION_FORMATS = tuple(name for name, form in FORMATS.items() if "position" in form.holds)
LAYOUT_FORMATS = tuple(name for name, form in FORMATS.items() if "layout" in form.holds)


def find_format(name: str) -> Format:
    if str(name).lower() not in FORMATS:
        raise FormatError(f"{name!r} is not a format: choose from {', '.join(FORMATS)}")
    return FORMATS[name.lower()]
