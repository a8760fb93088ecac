"""The claims that the parts of a policy make, checked by brute force."""

from itertools import product

import pytest
from hypothesis import assume, example, given, settings

from demine import Position
from demine.grid.lending import borrow
from demine.grid.loading import count_position
from demine.play.chooser import Chooser
from demine.play.policies import POLICIES
from tests import oracle
from tests.strategies import possible_grids

BOX = [[1, -1, -1, 1], [2, -1, -1, 2], [-1, 2, 2, -1]]


def looked_at(grid, mines, policy="fast"):
    counter = borrow(None)
    count_position(counter, Position(grid, mines), False)
    counter.decide_certain()
    chooser = Chooser(counter, POLICIES[policy])
    chooser.look(mines, 0)
    knowledge = counter.knowledge
    uncertain = {knowledge.cell(at): at for at in range(knowledge.size) if knowledge.undecided[at]}
    return chooser, uncertain


@given(possible_grids())
def test_a_cell_with_no_prospect_is_dead(case):
    chooser, uncertain = looked_at(*case)
    layouts = oracle.layouts(*case)
    for cell, index in uncertain.items():
        numbers = {oracle.number_at(cell, layout) for layout in layouts if cell not in layout}
        assert chooser.odds.prospect(index) > 0 or len(numbers) == 1


@given(possible_grids())
@example((BOX, 4))
def test_regions_are_apart_and_closed_ones_are_counted(case):
    chooser, uncertain = looked_at(*case)
    regions, layouts = chooser.regions, oracle.layouts(*case)
    members = [
        {cell for cell, index in uncertain.items() if regions.of_cell[index] == region}
        for region in range(regions.count)
    ]
    assert list(regions.size[: regions.count]) == list(map(len, members))
    for cell in oracle.cells_of(case[0]):
        if any(cell not in layout for layout in layouts):
            assert sum(cell in cells or oracle.number_at(cell, cells) > 0 for cells in members) <= 1
    for region, cells in enumerate(members):
        if regions.closed[region]:
            assert len({len(layout & cells) for layout in layouts}) == 1
            assert regions.layouts[region] == len({layout & cells for layout in layouts})


@settings(max_examples=300)
@given(possible_grids(most_covered=7))
@example((BOX, 4))
@example(([[-1, 1, 0], [-1, 1, 0]], 1))
def test_taking_an_unavoidable_coin_flip_is_perfect_play(case):
    chooser, _ = looked_at(*case)
    chooser.flips.weigh()
    index = chooser.flips.find_unavoidable()
    if case[0] is BOX:
        assert index >= 0
    if index >= 0:
        chances = oracle.win_chances(*case)
        assert chances[chooser.counter.knowledge.cell(index)] == max(chances.values())


@given(possible_grids())
@example(([[-1, -1, 2, -1], [-1, 5, -1, 2], [-1, -1, 3, -1]], 6))
def test_a_large_risk_of_a_coin_flip_is_not_a_mere_product_of_chances(case):
    assume(oracle.totals(case[0]) == [case[1]])  # The estimate leaves the total out.
    chooser, uncertain = looked_at(*case, "best")
    chooser.flips.weigh()
    groups, layouts = chooser.counter.groups, oracle.layouts(*case)
    board, exact, pairs = set(oracle.cells_of(case[0])), 0, 0
    for (row, column), (down, right) in product(uncertain, [(0, 1), (1, 0)]):
        pair = {(row, column), (row + down, column + right)}
        if pair <= set(uncertain) and groups.of_cell[uncertain[row, column]] >= 0:
            walls = {cell for cell in board - pair if oracle.number_at(cell, pair) == 1}
            exact += sum(len(layout & pair) == 1 and walls <= layout for layout in layouts)
            pairs += 1
    # Slight risks are left as estimates.
    slack = 1e-9 + 0.03 * pairs
    assert chooser.flips.frontier_pairs == pytest.approx(exact / len(layouts), abs=slack)
