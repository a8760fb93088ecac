"""One step of a proof."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from demine.board import Cell

Rule: TypeAlias = Literal["single", "pair", "group", "total"]
Verdict: TypeAlias = Literal["safe", "mine"]

RULES: tuple[Rule, ...] = ("single", "pair", "group", "total")
"""The easiest first."""


@dataclass(frozen=True, slots=True)
class Step:
    """Why `cells` are safe, or mines.

    It follows from `clues` and the earlier steps, and for the rule "total" from the mine total
    too. Every one of the clues is needed for every one of the cells.

    `text` is one or two sentences. An argument too long for that goes on in `details`, a line for
    each move, indented by two spaces for each case that it is in. `pattern` is the players' name
    for the step, such as "1-2-1", if it has one.
    """

    cells: tuple[Cell, ...]
    verdict: Verdict
    rule: Rule
    clues: tuple[Cell, ...]
    text: str
    details: tuple[str, ...] = ()
    pattern: str | None = None
