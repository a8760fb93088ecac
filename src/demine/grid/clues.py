"""A position as the `Knowledge` that rules and counts start from."""

from demine.board import HOLE
from demine.grid.sides import open_sides
from demine.position import Position
from demine.rules.knowledge import Knowledge

_CLUES_AS_HOLES = bytes.maketrans(bytes(range(9)), bytes([HOLE % 256] * 9))


def load_clues(knowledge: Knowledge, position: Position, trust_flags: bool) -> None:
    sides = open_sides(position.walls)
    knowledge.load(position._packed, position.width, position.height, trust_flags, sides)


def hide_clues(knowledge: Knowledge, position: Position, trust_flags: bool) -> None:
    """Start `knowledge` from the position, with its open cells safe but no clue shown."""
    hidden, sides = position._packed.translate(_CLUES_AS_HOLES), open_sides(position.walls)
    knowledge.load(hidden, position.width, position.height, trust_flags, sides)


def cover_clues(knowledge: Knowledge, position: Position, trust_flags: bool) -> dict[int, int]:
    """Like `hide_clues`, and gives the clues by cell."""
    hide_clues(knowledge, position, trust_flags)
    return {
        cell: code
        for row, codes in enumerate(position._rows)
        for cell, code in enumerate(codes, knowledge.index(row, 0))
        if code >= 0
    }
