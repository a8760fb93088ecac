"""`analyze_many`: the odds of a stack of positions, with no Python work for each."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from demine.board import HOLE, check_density, check_size
from demine.count.counter import NO_TOTAL
from demine.errors import DemineError, FormatError
from demine.grid.conflict import diagnose
from demine.grid.counter import GridCounter
from demine.grid.sides import open_sides
from demine.position import Position
from demine.position.walls import walls_for
from demine.rules.knowledge import Knowledge
from demine.support.budget import Meter

_CELLS_BETWEEN_PAUSES = 2**20  # Only between them can Python handle Ctrl-C.


def analyze_many(
    cells: ArrayLike,
    mines: ArrayLike | None = None,
    *,
    trust_flags: bool = False,
    budget: int | None = None,
    walls: Iterable[str] | None = None,
    density: float | None = None,
) -> NDArray[np.float64]:
    """The `probabilities` of `analyze` for each of n positions, given as n x height x width codes.

    `mines` is one total for all, one for each, or None for fragments. The budget is for each. An
    error that one position causes has its place in the stack as `index`. Other threads run
    meanwhile, so they can share a stack between cores.
    """
    stack = _integers(cells, "cells")
    if stack.ndim != 3:
        raise FormatError(f"the cells must be n x height x width, not of shape {stack.shape}")
    count, height, width = stack.shape
    check_size(width, height)
    totals = None if mines is None else _totals(mines, count)
    walls = walls_for(None if totals is None else 0, walls)

    def position(index: int) -> Position:
        return Position(stack[index], None if totals is None else totals[index], walls)

    counter = GridCounter(Knowledge(), Meter(budget))
    packed, density = stack.astype(np.int8, copy=False).tobytes(), check_density(density)
    counter.knowledge.cover(width, height, open_sides(walls))
    chances, index = np.empty(stack.shape), _first_malformed(stack, totals)
    work = packed, _for_the_kernel(totals, stack.shape), trust_flags, density, chances
    stride = _CELLS_BETWEEN_PAUSES // (width * height)
    try:
        if index is not None:
            position(index)  # Says what is wrong with it.
        for start in range(0, count, stride):
            if not counter.fill_each(*work, start, min(start + stride, count)):
                raise diagnose(position(counter.place), trust_flags, budget)
    except DemineError as error:
        vars(error)["index"] = index = counter.place if index is None else index
        raise error.within(f"position {index} of the stack, counting from 0: ") from None
    return chances


def _integers(values: ArrayLike, name: str) -> NDArray[np.integer]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise FormatError(f"the {name} are ragged: all positions must be of one size") from None
    if np.ma.is_masked(values):
        raise FormatError(f"masked {name} are ambiguous: fill them in first")
    if array.size and isinstance(array.flat[0], Position):
        raise FormatError("give an array of numbers, such as [each.cells for each in positions]")
    if array.dtype.kind not in "iu" and array.size:
        raise FormatError(f"the {name} must be integers, not {array.dtype}")
    return array


def _totals(mines: ArrayLike, count: int) -> NDArray[np.integer]:
    totals = _integers(mines, "mine totals")
    if totals.shape not in ((), (count,)):
        raise FormatError(f"give one mine total, or one for each of the {count:,} positions")
    return np.broadcast_to(totals, count)


def _first_malformed(stack: NDArray[np.integer], totals: NDArray[np.integer] | None) -> int | None:
    is_bad = np.zeros(len(stack), bool)
    if stack.size and (stack.min() < HOLE or stack.max() > 8):  # Far quicker than by position.
        is_bad |= ((stack < HOLE) | (stack > 8)).any(axis=(1, 2))
    if totals is not None:
        is_bad |= totals < 0
    return int(is_bad.argmax()) if is_bad.any() else None


def _for_the_kernel(
    totals: NDArray[np.integer] | None, shape: tuple[int, ...]
) -> NDArray[np.integer]:
    """A total past the number of cells stays impossible, and fits 32 bits."""
    if totals is None:
        return np.full(shape[0], NO_TOTAL, np.intc)
    clipped: NDArray[np.intc] = np.minimum(totals, shape[1] * shape[2] + 1.0).astype(np.intc)
    return clipped
