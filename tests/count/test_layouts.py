from collections import Counter as Tally

import pytest
from hypothesis import given

from demine import Position, analyze
from demine.grid.lending import borrow
from demine.grid.loading import count_position
from demine.support.randomness import Random
from tests import oracle
from tests.reference import read_cases
from tests.strategies import possible_grids


def prepared(position):
    """`Layouts` for the position, and a function that reads its current layout."""
    counter = borrow(None)
    count_position(counter, position, False)
    layouts = counter.layouts()
    knowledge = counter.knowledge
    known = [cell for cell in range(knowledge.size) if knowledge.mine[cell]]
    return layouts, lambda: frozenset(
        map(knowledge.cell, [*known, *layouts.mines[: layouts.mine_count]])
    )


@given(possible_grids())
def test_ranks_give_every_layout_once(case):
    expected = oracle.layouts(*case)
    layouts, read = prepared(Position(*case))
    found = []
    for rank in range(len(expected)):
        layouts.select(rank)
        found.append(read())
    assert Tally(found) == Tally(expected)


def test_samples_are_uniform():
    grid = [[-1, -1, -1, -1, -1], [-1, 2, -1, 1, -1], [-1, -1, -1, -1, -1], [-1, -1, -1, -1, -1]]
    expected = oracle.layouts(grid, 3)
    layouts, read = prepared(Position(grid, 3))
    random, seen = Random(1), Tally()
    for _ in range(30 * len(expected)):
        layouts.sample(random)
        seen[read()] += 1
    assert set(seen) == set(expected)
    chi_square = sum((count - 30) ** 2 / 30 for count in seen.values())
    assert chi_square < len(expected) + 4 * (2 * len(expected)) ** 0.5


@pytest.mark.large
def test_samples_of_a_large_board_follow_its_odds():
    position = Position.parse(read_cases("hard")[2]["position"])
    layouts, read = prepared(position)
    random, seen = Random(1), Tally()
    for _ in range(1000):
        layouts.sample(random)
        layout = read()
        assert len(layout) == position.mines
        seen.update(layout)
    chances = analyze(position).probabilities
    assert max(abs(seen[cell] / 1000 - chances[cell]) for cell in oracle.cells_of(chances)) < 0.08
