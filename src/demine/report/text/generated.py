"""Generated layouts, written one after another, each with its grade, method and measures."""

import re
from dataclasses import dataclass
from html import escape

from demine.formats.writing import export
from demine.layout import Layout
from demine.support.wording import counted

_SVG_SIZE = re.compile(rb'width="(\d+)" height="(\d+)"')
_CAPTION_HEIGHT = 34
_CAPTION_WIDTH = 640  # Enough for the longest.


@dataclass(frozen=True, slots=True)
class Entry:
    """One layout's part of a file. `notes` say what the format has no place for."""

    content: bytes
    notes: tuple[str, ...] = ()


def entry(layout: Layout, format_name: str, place: int, count: int) -> Entry:
    """The layout at `place`, from 0, in a file of `count`. The file needs `ending` at last."""
    if format_name == "json":
        return Entry(export(layout, format_name).content)
    exported = export(layout, format_name)
    summary = (
        f"Grade {layout.grade}, 3BV {layout.bbbv}, method {layout.method}. "
        f"ZiNi {layout.zini}, human ZiNi {layout.human_zini}, "
        f"{counted(layout.openings, 'opening')}."
    )
    if format_name == "svg":
        return Entry(_on_sheet(exported.content, summary, place, count))
    gap = b"\n" if place and format_name in ("text", "discord") else b""
    if format_name == "text":  # Its readers skip prose after the rows.
        return Entry(gap + exported.content + f"{summary}\n".encode())
    return Entry(gap + exported.content, (summary, *exported.notes))


def ending(format_name: str) -> bytes:
    return b"</svg>\n" if format_name == "svg" else b""


def _on_sheet(picture: bytes, caption: str, place: int, count: int) -> bytes:
    """Pictures of one board are all of a size, so the first can open a sheet for them all."""
    size = _SVG_SIZE.search(picture)
    assert size is not None
    width, picture_height = max(int(size[1]), _CAPTION_WIDTH), int(size[2])
    height = picture_height + _CAPTION_HEIGHT
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height * count}" '
        f'viewBox="0 0 {width} {height * count}" font-family="Arial, Helvetica, sans-serif">\n'
    )
    panel = (
        f'<g transform="translate(0 {height * place})">\n'
        f'<rect width="{width}" height="{height}" fill="#ffffff"/>\n{picture.decode()}'
        f'<text x="34" y="{picture_height + 12}" font-size="14">{escape(caption)}</text>\n</g>\n'
    )
    return (panel if place else opening + panel).encode()
