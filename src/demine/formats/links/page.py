"""Links to the page of `demine serve`, such as `#analyse?board=5x3x4&cells=1HHHH12HHH01`.

A fragment's has no total, and names its walls if it has any: `board=5x3&walls=top,left`.
"""

import re
from collections.abc import Iterator

from demine.board import check_size
from demine.errors import MAX_DIGITS, FormatError, Note, Remedy
from demine.formats.contents import Contents, Source
from demine.formats.links import Link
from demine.formats.text.marks import CODES
from demine.position import Position
from demine.position.walls import listed

ADDRESS = "http://127.0.0.1:8642/"
_NUMBER = f"([0-9]{{1,{MAX_DIGITS}}})"
_BOARD = re.compile(f"{_NUMBER}x{_NUMBER}(?:x{_NUMBER})?")


def recognises(source: Source) -> bool:
    return source.link.parameters.keys() >= {"board", "cells"}


def read(source: Source) -> Contents:
    """`cells` leaves out the covered cells at the end."""
    parameters = source.link.parameters
    cells = parameters["cells"]
    if not (numbers := _BOARD.fullmatch(parameters["board"])):
        raise FormatError("the link's board= must be WIDTHxHEIGHTxMINES, or WIDTHxHEIGHT")
    width, height = int(numbers[1]), int(numbers[2])
    check_size(width, height)
    if stray := re.search("[^0-8HF~]", cells):
        raise FormatError(f"the link's cells= has {stray[0]!r}, where a cell is 0 to 8, H, F or ~")
    if len(cells) > width * height:
        raise FormatError(
            f"the link has {len(cells):,} cells, and its board only {width * height:,}"
        )
    codes = [CODES[mark] for mark in cells.ljust(width * height, "H")]
    rows = [codes[at : at + width] for at in range(0, len(codes), width)]
    position = source.position(
        rows, int(numbers[3]) if numbers[3] else None, parameters.get("walls")
    )
    return Contents(position, tuple(_settings(source.link)))


def write(position: Position) -> str:
    header, *rows = str(position).splitlines()
    walls = "" if position.is_whole else ",".join(listed(position.walls))
    board = header.split()[0] + (walls and f"&walls={walls}")
    return f"{ADDRESS}#analyse?board={board}&cells={''.join(rows).rstrip('H')}\n"


def _settings(link: Link) -> Iterator[str]:
    """The page's settings are no part of the position, but they change its answers."""
    if "&flags=trusted" in link.text:
        remedy = Remedy("Here they count as mines only with {}", "trust_flags", True)
        yield Note("The link trusts its flags. {}.", remedy)
    if re.fullmatch(r"0?\.[0-9]{1,20}", density := link.parameters.get("density", "")):
        remedy = Remedy("Here the odds rest on it only with {}", "density", float(density))
        yield Note("The link sets a density. {}.", remedy)
