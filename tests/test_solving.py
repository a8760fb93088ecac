import runpy
from fractions import Fraction
from itertools import product
from math import comb
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demine import FormatError, ImpossiblePosition, LimitExceeded, Position, analyze, solve
from tests.reference import read_cases


def shape(sides, is_step, wraps=False):
    """Each cell's neighbours."""
    cells = list(product(*map(range, sides)))
    steps = [step for step in product(range(-2, 3), repeat=len(sides)) if is_step(*step)]

    def reach(cell, step):
        places = zip(cell, step, sides, strict=True)
        return tuple((at + by) % side if wraps else at + by for at, by, side in places)

    return {cell: {reach(cell, step) for step in steps}.intersection(cells) for cell in cells}


SHAPES = {
    "hexagons": shape((4, 4), lambda q, r: max(abs(q), abs(r), abs(q + r)) == 1),
    "torus": shape((4, 4), lambda *step: max(map(abs, step)) == 1, wraps=True),
    "knight": shape((4, 5), lambda down, right: abs(down * right) == 2),
    "cubes": shape((3, 3, 3), lambda *step: max(map(abs, step)) == 1),
}


def layouts(rules, cells, mines=None):
    masks = [(sum(1 << cells.index(cell) for cell in members), n) for members, n in rules]
    return [
        bits
        for bits in range(2 ** len(cells))
        if mines in (None, bits.bit_count())
        and all((bits & mask).bit_count() == n for mask, n in masks)
    ]


@st.composite
def games(draw, around):
    cells = st.sampled_from(sorted(around))
    covered = draw(st.lists(cells, min_size=draw(st.integers(0, 11)), max_size=11, unique=True))
    mines = {cell for cell in covered if draw(st.booleans())}
    clues = draw(st.sets(cells, max_size=9)).difference(covered)
    rules = [(around[clue] & set(covered), len(around[clue] & mines)) for clue in sorted(clues)]
    return rules, covered, len(mines)


@pytest.mark.parametrize("density", [None, 0.2, 0.5, 0.9], ids=lambda p: p or "total")
@pytest.mark.parametrize("name", SHAPES)
@given(data=st.data())
def test_it_equals_brute_force(name, density, data):
    rules, covered, total = data.draw(games(SHAPES[name]))
    mines = None if density else total
    odds = Fraction(density) / (1 - Fraction(density)) if density else 1
    weights = {bits: float(odds ** bits.bit_count()) for bits in layouts(rules, covered, mines)}
    expected = {
        cell: sum(weight for bits, weight in weights.items() if bits >> at & 1)
        / sum(weights.values())
        for at, cell in enumerate(covered)
    }
    solution = solve(rules, covered, mines, density)
    assert solution.count == len(weights)
    assert solution.probabilities == pytest.approx(expected, rel=1e-12, abs=0)
    assert solution.safe == {cell for cell in covered if expected[cell] == 0}
    assert solution.mines == {cell for cell in covered if expected[cell] == 1}


@given(
    st.lists(st.tuples(st.sets(st.integers(0, 9)), st.integers(0, 4)), max_size=12),
    st.none() | st.integers(0, 11),
)
def test_any_rules_are_counted_or_the_fewest_in_conflict_are_named(rules, mines):
    cells = list(range(10))
    if fitting := layouts(rules, cells, mines):
        assert solve(rules, cells, mines).count == len(fitting)
        return
    with pytest.raises(ImpossiblePosition) as caught:
        solve(rules, cells, mines)
    totals = {bits.bit_count() for bits in layouts(rules, cells)}
    assert caught.value.totals == tuple(sorted(totals))
    if not totals:
        named = caught.value.clues
        assert not layouts([rules[at] for at in named], cells)
        assert all(layouts([rules[at] for at in named - {spare}], cells) for spare in named)


def test_a_conflict_in_words():
    with pytest.raises(ImpossiblePosition, match="rules 0 and 2 cannot both be met"):
        solve([("ab", 1), ("xy", 1), ("abc", 3)])


@pytest.mark.parametrize("seed", range(5))
def test_rules_of_32_cells(seed):
    random = Random(seed)
    one, other = random.randint(1, 31), random.randint(16, 31) - 8
    one = min(max(one, other - 12), other + 12)
    by_shared = {k: comb(20, k) * comb(12, one - k) * comb(12, other - k) for k in range(21)
                 if k <= min(one, other)}  # fmt: skip
    solution = solve([(range(32), one), (range(12, 44), other)], density=0.5)
    assert solution.count == sum(by_shared.values())
    shared = sum(k * ways for k, ways in by_shared.items()) / solution.count
    assert solution.probabilities[20] == pytest.approx(shared / 20)


def test_a_cell_in_many_rules():
    solution = solve([(["hub", (spoke, 0), (spoke, 1)], 1) for spoke in range(60)], density=0.5)
    assert solution.count == 2**60 + 1
    assert solution.probabilities["hub"] == pytest.approx(2.0**-60, abs=0)
    assert not solution.safe


@pytest.mark.parametrize("density", [1e-100, 0.01, 1 - 1e-15])
def test_an_extreme_density_proves_nothing(density):
    chain = [([at, at + 1], 1) for at in range(400)]
    solution = solve([*chain, (range(500, 532), 5)], density=density)
    assert (solution.safe, solution.mines) == (frozenset(), frozenset())
    assert solution.probabilities[0] == pytest.approx(density, rel=1e-9, abs=0)
    assert solution.probabilities[500] == pytest.approx(5 / 32)


@pytest.mark.large
@pytest.mark.parametrize("case", read_cases("hard")[2:6] + read_cases("expert")[:20])
def test_a_grid_as_rules_gives_the_reference_count(case):
    position = Position.parse(case["position"])
    codes = {(row, at): code for row, line in enumerate(position.cells.tolist())
             for at, code in enumerate(line)}  # fmt: skip
    covered = {cell for cell, code in codes.items() if code < 0}
    rules = [
        (covered & set(product(range(row - 1, row + 2), range(at - 1, at + 2))), code)
        for (row, at), code in codes.items()
        if code >= 0
    ]
    solution = solve(rules, covered, position.mines)
    assert solution.count == int(case["count"])
    assert solution.safe == analyze(position).safe


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        (([(range(33), 1)],), LimitExceeded, "rule 0 has 33 cells, past the fixed limit of 32"),
        (([], range(10**9)), LimitExceeded, "100,000"),
        ((5,), FormatError, "rules must be a collection"),
        (([("ab", 1.5)],), FormatError, "rule 0 is not a pair"),
        (([([[0, 1]], 1)],), FormatError, "hashable"),
        (([], "a", -1), FormatError, "negative"),
        (([], "a", None, 1), FormatError, "density"),
        (([], "a", 10**30), ImpossiblePosition, "allow 0 to 1"),
        (([("ab", -1)],), ImpossiblePosition, "rule 0 cannot be met"),
    ],
)
def test_bad_input(arguments, error, cause):
    with pytest.raises(error, match=cause):
        solve(*arguments)


def test_the_example_on_hexagons():
    example = runpy.run_path(Path(__file__).parents[1] / "examples" / "hexagons.py")
    assert example["solution"].count == len(layouts(example["rules"], [*example["covered"]], 5))
    assert example["solution"].mines == {(1, 1)}


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ([(["a", "a", "b"], 2)], "rule 0 repeats the cell 'a'"),
        ([("xy", 1), (iter([(0, 1), "y", (0, 1)]), 0)], r"rule 1 repeats the cell \(0, 1\)"),
    ],
)
def test_a_rule_that_repeats_a_cell_is_refused(rules, cause):
    with pytest.raises(FormatError, match=cause):
        solve(rules)


def test_a_cell_that_is_added_again_is_still_one_cell():
    solution = solve([("ab", 1)], cells="axxyb", mines=2)
    assert (solution.count, solution.probabilities) == (4, dict.fromkeys("abxy", 0.5))
