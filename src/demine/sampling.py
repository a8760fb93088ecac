"""`sample`: one of the layouts that fit a position, each as likely as any other."""

import reprlib
from collections.abc import Iterable

import numpy as np

from demine.board import Cell, cell_name, check_cell
from demine.errors import FormatError, ImpossiblePosition, Remedy
from demine.grid.clues import load_clues
from demine.grid.lending import borrow, give_back
from demine.grid.loading import check_position, count_position
from demine.layout import Layout
from demine.position import Position
from demine.support.randomness import Random
from demine.support.seeds import check_seed, seed_word


def sample(
    position: Position,
    *,
    seed: int | None = None,
    safe: Iterable[Cell] = (),
    mines: Iterable[Cell] = (),
    trust_flags: bool = False,
    budget: int | None = None,
) -> Layout:
    """A layout drawn uniformly from those that fit, with no mine in `safe` and one in `mines`.

    Raises `ImpossiblePosition` if there is none, and `LimitExceeded` past `budget` steps of work.
    """
    check_position(position)
    if position.mines is None:
        remedy = Remedy("make the position with {}", "mines", "N")
        raise FormatError("a layout is drawn for a whole board, with its mine total", remedy=remedy)
    random = Random(seed_word(check_seed(seed)))
    forced = [*_forced(position, safe, 0), *_forced(position, mines, 1)]
    counter = borrow(budget)
    knowledge = counter.knowledge
    load_clues(knowledge, position, trust_flags)
    fits = position.mines <= position.width * position.height
    for cell, is_mine in forced:
        index = knowledge.index(*cell)
        if knowledge.undecided[index]:
            knowledge.decide(index, is_mine, -1)
        elif knowledge.mine[index] != is_mine:
            fits = False
    if not (fits and counter.count(position.mines)):
        count_position(counter, position, trust_flags)  # The position itself may be the cause.
        raise ImpossiblePosition(f"no layout fits with {_in_words(forced)}")
    drawn = counter.draw(random)
    give_back(counter)
    layout = Layout.__new__(Layout)  # Checking each mine again would cost more than all the rest.
    vars(layout).update(width=position.width, height=position.height, mines=drawn)
    return layout


def _forced(position: Position, cells: Iterable[Cell], is_mine: int) -> list[tuple[Cell, int]]:
    listed = list(cells) if np.iterable(cells) else None
    if listed is None or not all(map(np.iterable, listed)):  # As with one bare cell.
        given = reprlib.repr(cells)
        raise FormatError(f"safe and mines each take a collection of cells, not {given}")
    return [(check_cell(cell, position.width, position.height), is_mine) for cell in listed]


def _in_words(forced: list[tuple[Cell, int]]) -> str:
    if len(forced) > 6:
        return f"all {len(forced):,} of the cells as given"
    return ", ".join(f"{cell_name(cell)} {'a mine' if mine else 'safe'}" for cell, mine in forced)
