"""Addresses of puzz.link's Minesweeper: `p?mines/WIDTH/HEIGHT/DATA`, a whole board with no total.

In DATA a digit is a clue, a dot is a clue that hides its number, and each letter from g to z
stands for a run of 1 to 20 covered cells.
"""

from urllib.parse import unquote

from demine.board import COVERED, HOLE, check_size
from demine.errors import FormatError
from demine.formats.contents import Contents, Source
from demine.formats.links import PUZZ_LINK
from demine.position.walls import ALL_WALLS

_CELLS = {
    ".": [HOLE],
    **{str(clue): [clue] for clue in range(9)},
    **{letter: [COVERED] * run for run, letter in enumerate("ghijklmnopqrstuvwxyz", 1)},
}


def recognises(source: Source) -> bool:
    return PUZZ_LINK.search(source.link.text) is not None


def read(source: Source) -> Contents:
    link = PUZZ_LINK.search(unquote(source.text))  # `source.link` has lost any dots at its end.
    assert link is not None
    width, height, data = int(link[1]), int(link[2]), link[3]
    check_size(width, height)
    if strays := set(data) - _CELLS.keys():
        raise FormatError(f"the link has {min(strays)!r}, which is no cell of Minesweeper")
    size = width * height
    cells = [cell for digit in data.rstrip(".")[: size + 1] for cell in _CELLS[digit]]
    # Dots at the end are cells while the board has room, and then they are the sentence's.
    cells += [HOLE] * min(len(data) - len(data.rstrip(".")), size - len(cells))
    if len(cells) != size:
        fault = "is cut short" if len(cells) < size else "has too many cells"
        raise FormatError(f"the link {fault} for its {width}x{height} board")
    rows = [cells[at : at + width] for at in range(0, size, width)]
    return Contents(source.position(rows, walls=ALL_WALLS))
