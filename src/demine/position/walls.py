"""Walls: the sides of a position that are the board's edge."""

import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

from demine.errors import FormatError, Remedy

Side: TypeAlias = Literal["top", "bottom", "left", "right"]
Walls: TypeAlias = str | Iterable[str]
"""Sides by name, or one text: "all", "none" or such as "top,left"."""

SIDES: tuple[Side, ...] = ("top", "bottom", "left", "right")
ALL_WALLS: frozenset[str] = frozenset(SIDES)
NO_WALLS: frozenset[str] = frozenset()


def check_walls(walls: Walls) -> frozenset[str]:
    try:
        words = re.findall(r"[^\s,]+", walls if isinstance(walls, str) else ",".join(walls))
    except TypeError:
        raise FormatError(f"walls are named, as in ('top', 'left'), not {walls!r}") from None
    names = frozenset(word.lower() for word in words)
    if names in ({"all"}, {"none"}):
        return ALL_WALLS if "all" in names else NO_WALLS
    if strays := names - ALL_WALLS:
        raise FormatError(
            f"{min(strays)[:40]!r} is not a side: "
            f"the walls are all, none, or some of {', '.join(SIDES)}"
        )
    return names


def walls_for(mines: int | None, walls: Walls | None) -> frozenset[str]:
    """The walls of a position that has this total, or none."""
    if walls is None:
        return NO_WALLS if mines is None else ALL_WALLS
    checked = check_walls(walls)
    if mines is not None and checked != ALL_WALLS:
        raise FormatError(
            "a mine total is for a whole board, which has four walls",
            remedy=Remedy("leave out the total, or give {}", "walls", "all"),
        )
    return checked


def known_walls(mines: int | None, walls: frozenset[str] | None) -> frozenset[str]:
    """The sides that a reader can take for walls, before it has checked anything."""
    return ALL_WALLS if mines is not None else walls or NO_WALLS


def listed(walls: frozenset[str]) -> list[Side]:
    return [side for side in SIDES if side in walls]


def spelt(walls: frozenset[str]) -> str:
    """The text that `check_walls` reads."""
    return "all" if walls == ALL_WALLS else ",".join(listed(walls)) or "none"
