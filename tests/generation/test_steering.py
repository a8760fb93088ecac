from itertools import product

import pytest
from click.testing import CliRunner

from demine import FormatError, LimitExceeded, generate, generate_many, read
from demine.cli import app
from tests.generation.checker import grade_of
from tests.oracle import number_at


def fewest_clicks(layout):
    """Click the zeros first, and then whatever is left."""
    covered = set(product(range(layout.height), range(layout.width))) - layout.mines
    clicks = 0
    for cell in sorted(covered, key=lambda cell: number_at(cell, layout.mines)):
        clicks += cell in covered
        spreading = [cell]
        for row, column in spreading:
            if (row, column) in covered and not number_at((row, column), layout.mines):
                spreading += product(range(row - 1, row + 2), range(column - 1, column + 2))
            covered.discard((row, column))
    return clicks


@pytest.mark.parametrize(
    ("options", "least", "most"),
    [
        ({"method": "uniform"}, 8, 10),
        ({"method": "repair"}, 30, 10**30),
        ({"method": "repair", "grade": "pair"}, -5, 4),
        ({}, 12, 12),
    ],
)
def test_the_3bv_is_in_the_range_and_no_guess_is_needed(options, least, most):
    for layout in generate_many("7x7x7", count=3, seed=1, bbbv=(least, most), **options):
        assert least <= fewest_clicks(layout) <= most
        assert grade_of(7, 7, layout.mines, layout.start) == layout.grade
        assert layout.grade == options.get("grade", layout.grade)
        assert number_at(layout.start, layout.mines) == 0


def test_uniform_layouts_are_those_of_a_plain_draw_that_happen_to_fit():
    plain = list(generate_many("6x6x5", count=20, seed=2, method="uniform"))
    ranged = generate_many("6x6x5", count=20, seed=2, method="uniform", bbbv=(6, 9))
    same = [one == other for one, other in zip(plain, ranged, strict=True)]
    assert same == [6 <= layout.bbbv <= 9 for layout in plain]
    assert set(same) == {False, True}


@pytest.mark.large
@pytest.mark.parametrize("bbbv", [40, 300])
def test_a_3bv_that_chance_would_never_give(bbbv):
    assert fewest_clicks(generate("expert", seed=1, bbbv=bbbv)) == bbbv


@pytest.mark.parametrize(
    ("board", "bbbv", "error", "cause"),
    [
        ("expert", (400, 500), FormatError, "at most 373, so it cannot be 400"),
        ("expert", 0, FormatError, "at least 1"),
        ("9x9x0", 2, FormatError, "at most 1"),
        ("expert", (150, 120), FormatError, "lower end first"),
        ("expert", "120-150", FormatError, "two integers"),
        ("expert", (1, 2, 3), FormatError, "two integers"),
        ("9x9x1", (30, 40), LimitExceeded, "3BV of 30 to 40: .*widen the range"),
    ],
)
def test_a_range_that_cannot_be_reached(board, bbbv, error, cause):
    with pytest.raises(error, match=cause):
        generate(board, seed=1, bbbv=bbbv, budget=300_000)


def test_the_command_takes_a_range_and_names_in_either_case():
    def run(*options):
        return CliRunner().invoke(app, ["generate", "7x7x7", "--seed", "1", *options])

    made = run("--bbbv", "8-10", "--grade", "Pair", "--method", "UNIFORM").stdout
    expected = generate("7x7x7", seed=1, bbbv=(8, 10), grade="pair", method="uniform")
    assert read(made).mines == expected.mines
    assert read(run("--bbbv", "9").stdout).bbbv == 9
    assert (run("--bbbv", "many").exit_code, run("--bbbv", "99-100").exit_code) == (2, 2)
