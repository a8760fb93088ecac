"""A fragment's open sides, as the bits that a `Knowledge` takes."""

from functools import cache

from demine.rules.knowledge import OPEN_SIDES


@cache
def open_sides(walls: frozenset[str]) -> int:
    return sum(bit for side, bit in OPEN_SIDES.items() if side not in walls)
