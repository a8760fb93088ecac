"""Exact answers about a position, given as its cells by rows, a signed byte each."""

from demine.count.counter import Counter
from demine.count.integers import Integers
from demine.count.pool import borrow, give_back


def exact_count(
    packed: bytes,
    width: int,
    height: int,
    mines: int,
    budget: int | None = None,
    *,
    trust_flags: bool = False,
) -> int:
    """The number of layouts: 0 for an impossible position."""
    counter = borrow(budget)
    counter.knowledge.load(packed, width, height, trust_flags)
    fits = 0 <= mines <= len(packed) and counter.build(mines)
    total: int = Integers(counter).total if fits else 0
    give_back(counter)
    return total


def layouts_with_mine(counter: Counter) -> tuple[int, list[int]]:
    """For a circuit just built: all layouts, and those with a mine in each cell, by rows."""
    knowledge = counter.knowledge
    integers = Integers(counter)
    by_group, interior = integers.layouts_with_mine()
    undecided, mine, group_of = knowledge.undecided, knowledge.mine, counter.groups.of_cell

    def with_mine(cell: int) -> int:
        if not undecided[cell]:
            return integers.total if mine[cell] else 0
        return by_group[group_of[cell]] if group_of[cell] >= 0 else interior

    return integers.total, [
        with_mine(knowledge.index(row, column))
        for row in range(knowledge.height)
        for column in range(knowledge.width)
    ]
