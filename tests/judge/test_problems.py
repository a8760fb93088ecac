import math
import random
import re
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import demine
from demine import ImpossiblePosition, LimitExceeded, judge
from tests.judge import reference

CASES = sorted((Path(__file__).parents[1] / "cases" / "judge").glob("*.in"))
SEEDS = st.integers(0, 2**32)


def judge_input(boards):
    """Boards as (header, rows), in one file."""
    return f"{len(boards)}\n" + "".join("\n".join([head, *rows, ""]) for head, rows in boards)


def test_every_problem_has_cases():
    assert {case.stem.split("-")[0] for case in CASES} == set(demine.judge.__all__)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_the_judges_cases(case):
    solve = getattr(judge, case.stem.split("-")[0])
    assert solve(case.read_text()) == case.with_suffix(".out").read_text()


@given(SEEDS, st.lists(st.tuples(st.integers(1, 9), st.integers(1, 9)), min_size=1, max_size=6))
def test_oyster_is_as_strong_as_its_statement_and_no_stronger(seed, sizes):
    rng = random.Random(seed)
    boards = [(f"{height} {width}", reference.deal(rng, height, width)) for height, width in sizes]
    expected = [row for _, rows in boards for row in reference.oyster(rows)]
    assert judge.oyster(judge_input(boards)).splitlines() == expected


@given(SEEDS, st.lists(st.integers(1, 12), min_size=1, max_size=4))
def test_doge_is_as_strong_as_its_statement_and_no_stronger(seed, sizes):
    rng = random.Random(seed)

    def disguise(symbol):
        return rng.choice({"*": "##P", "_": "#", "0": "_"}.get(symbol, symbol))

    boards = [
        (str(size), ["".join(map(disguise, row)) for row in reference.deal(rng, size, size)])
        for size in sizes
    ]
    expected = [f"Case #{at}: {reference.doge(rows)}" for at, (_, rows) in enumerate(boards, 1)]
    assert judge.doge(judge_input(boards)).splitlines() == expected


@pytest.mark.large
def test_oyster_clears_the_largest_board_from_one_corner():
    rows = ["0" + "_" * 255, *["_" * 256] * 254, "_" * 255 + "*"]
    cleared = [*["0" * 256] * 254, "0" * 254 + "11", "0" * 254 + "1F"]
    assert judge.oyster(judge_input([("256 256", rows)])).splitlines() == cleared


def test_doge_follows_a_chain_of_any_length():
    # Along the top row, each clue decides the next cell: safe, mine, safe, mine and so on.
    rows = ["P" + "4#" * 127 + "P", "P" * 256, *["#" * 256] * 254]
    assert judge.doge(judge_input([("256", rows)])) == "Case #1: 64\n"


def test_oyster_refuses_a_clue_that_its_mines_contradict():
    with pytest.raises(ImpossiblePosition, match=r"board 2 \(line 4\): r1c2 shows 2") as caught:
        judge.oyster("2\n1 1\n0\n1 3\n*2_\n")
    assert caught.value.clues == {(0, 1)}


@pytest.mark.parametrize("rows", ["_P\n##", "4#\n##", "1_\n##"])
def test_doge_refuses_a_contradiction(rows):
    with pytest.raises(ImpossiblePosition, match=re.escape("board 1 (line 2): r1c1 shows")):
        judge.doge(f"1\n2\n{rows}\n")


@given(SEEDS, st.integers(1, 3), st.integers(1, 4), st.integers(0, 6))
def test_count_agrees_with_brute_force(seed, height, width, total):
    rows = [row.replace("*", "_") for row in reference.deal(random.Random(seed), height, width)]
    text = judge_input([(f"{height} {width} {total}", rows)])
    assert judge.count(text) == f"{reference.count(rows, total)}\n"


def test_count_prints_zero_for_an_impossible_board_and_goes_on():
    assert judge.count(f"4\n1 2 1\n2_\n1 2 3\n__\n1 2 {10**17}\n__\n1 2 1\n__\n") == "0\n0\n0\n2\n"


@pytest.mark.large
def test_count_prints_every_digit():
    printed = judge.count(judge_input([("150 150 11000", ["_" * 150] * 150)]))
    assert printed.rstrip("\n").isdigit()
    assert Decimal(printed) == math.comb(150 * 150, 11000)


def test_count_names_the_board_that_is_past_the_budget():
    text = (CASES[0].parent / "count-large.in").read_text()
    with pytest.raises(LimitExceeded, match=r"board 1 \(line 2\): .*budget"):
        judge.count(text, budget=1)
