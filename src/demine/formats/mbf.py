"""Minesweeper Board Format: the width, the height, the mine total, then x and y of each mine."""

import re
import struct

from demine.board import Cell, cell_name
from demine.errors import FormatError
from demine.formats.contents import Contents, Source
from demine.formats.text.lines import MAX_TEXT_SIZE
from demine.layout import Layout

_SUFFIXES = (".mbf", ".abf")
_HEADER = struct.Struct(">BBH")
_MINE = struct.Struct("BB")
_LONGEST_SIDE = 255
_HEX_BYTE = r"(?:0x)?[0-9A-Fa-f]{2}(?:[ ,]++|(?=[`\r]|$))"
_HEX_LINE = re.compile(
    rf"^[ \t>`]*+(?:[A-Za-z ]{{3,20}}+: *+`?)?((?:{_HEX_BYTE}){{2,}}+)[`\r]*+$", re.MULTILINE
)
_HEX_RUN = re.compile(r"[\s>`]*+((?:[0-9A-Fa-f]{2}){8,}+)[\s`]*+")


def recognises(source: Source) -> bool:
    """MBF has no signature, but its header foretells its length."""
    if isinstance(source.data, bytes) and (_fits(source.data) or source.name.endswith(_SUFFIXES)):
        return True
    data = _from_hex(source)
    return _fits(data) or (len(data) >= _HEADER.size and len(source.lines) == 1)


def read(source: Source) -> Contents:
    data = _from_hex(source)
    if isinstance(source.data, bytes) and (_fits(source.data) or not data):
        data = source.data
    if len(data) < _HEADER.size:
        raise FormatError(f"an MBF file has at least {_HEADER.size} bytes, not {len(data)}")
    width, height, total = _HEADER.unpack_from(data)
    if len(data) != _length(total):
        raise FormatError(
            f"an MBF file with a mine total of {total:,} has {_length(total):,} bytes, "
            f"not {len(data):,}: this one is cut short, or is not MBF"
        )
    mines: set[Cell] = set()
    for column, row in _MINE.iter_unpack(data[_HEADER.size :]):
        if (row, column) in mines:
            raise FormatError(f"the MBF file lists the mine at {cell_name((row, column))} twice")
        mines.add((row, column))
    return Contents(Layout(width, height, frozenset(mines)))


def write(layout: Layout) -> bytes:
    if max(layout.width, layout.height) > _LONGEST_SIDE:
        raise FormatError(
            f"MBF cannot hold a {layout.width}x{layout.height} board: "
            f"a side is stored in one byte, so it ends at {_LONGEST_SIDE}"
        )
    header = _HEADER.pack(layout.width, layout.height, len(layout.mines))
    return header + b"".join(_MINE.pack(column, row) for row, column in sorted(layout.mines))


def _fits(data: bytes) -> bool:
    width, height, total = _HEADER.unpack_from(data.ljust(_HEADER.size))
    return bool(total <= width * height and len(data) == _length(total))


def _from_hex(source: Source) -> bytes:
    """The bytes on lines such as `06 04 00 04`, as Llamasweeper copies a board."""
    if source.is_array or source.is_binary or len(source.data) > MAX_TEXT_SIZE:
        return b""
    if (run := _HEX_RUN.fullmatch(source.text)) and _fits(data := bytes.fromhex(run[1])):
        return data  # With no spaces, only the fit tells it from a row of clues.
    return bytes.fromhex(re.sub(",|0x", " ", " ".join(_HEX_LINE.findall(source.text))))


def _length(total: int) -> int:
    return _HEADER.size + total * _MINE.size
