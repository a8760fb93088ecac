"""Proofs for a review, which asks for thousands on a large board.

A proof costs as much as the board is large. So on a large board it is first sought in a piece cut
out around the cell. What follows from some of the numbers follows from them all.
"""

import re
from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np

from demine.board import HOLE, Cell
from demine.position import Position
from demine.proofs.explain import explain
from demine.proofs.step import Step

_MOST_CELLS_TAKEN_WHOLE = 1024
_REACHES = (6, 20)
_CELL_NAME = re.compile(r"\br([0-9]+)c([0-9]+)\b")


def prove(position: Position, cell: Cell, budget: int | None) -> tuple[Step, ...]:
    """Why `cell`, which is certain, is safe or a mine."""
    return _nearby(position, cell, True, budget) or tuple(explain(position, cell, budget=budget))


def easiest_safe(position: Position, safe: Cell, budget: int | None) -> tuple[Step, ...]:
    """The proof of the easiest safe cell: on a large board, of those near the `safe` one."""
    return _nearby(position, safe, False, budget) or tuple(explain(position, budget=budget))


def _nearby(position: Position, cell: Cell, is_goal: bool, budget: int | None) -> tuple[Step, ...]:
    is_large = position.width * position.height > _MOST_CELLS_TAKEN_WHOLE
    for reach in _REACHES if is_large else ():
        piece, (top, left) = _piece(position, cell, reach)
        goal = (cell[0] - top, cell[1] - left) if is_goal else None
        if steps := explain(piece, goal, budget=budget):
            return tuple(_moved(step, top, left) for step in steps)
    return ()


def _piece(position: Position, centre: Cell, reach: int) -> tuple[Position, Cell]:
    """The piece, and its top left corner. Numbers on its rim count cells outside, so are holes."""
    inner, outer = (
        tuple(slice(max(at - radius, 0), at + radius + 1) for at in centre)
        for radius in (reach, reach + 1)
    )
    cells = np.where(position.covered, position.cells, HOLE)
    cells[inner] = position.cells[inner]
    return Position(cells[outer], walls="all"), (outer[0].start, outer[1].start)


def _moved(part: Any, down: int, right: int) -> Any:
    """Moves each cell of a step from the piece to the whole board, in its text too."""
    match part:
        case str():
            return _CELL_NAME.sub(lambda at: f"r{int(at[1]) + down}c{int(at[2]) + right}", part)
        case (int(row), int(column)):
            return row + down, column + right
        case tuple():
            return tuple(_moved(each, down, right) for each in part)
    if is_dataclass(part) and not isinstance(part, type):
        moved = {one.name: _moved(getattr(part, one.name), down, right) for one in fields(part)}
        return replace(part, **moved)
    return part
