"""The number on the game's counter gives the total, with the flags added."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from demine import FormatError, Position, read, write
from demine.cli import app

GRID = "01FHH\n012FH\n001HH\n"
FRAGMENT, WHOLE = Position.parse(GRID), Position.parse(GRID, 3)
EXAMPLES = Path(__file__).parents[2] / "examples"
WITH_A_TOTAL = [write(WHOLE, name) for name in ("mine", "json", "page", "jsminesweeper")]
WITH_NONE = [GRID, *(write(FRAGMENT, name) for name in ("json", "page"))]


@pytest.mark.parametrize("text", WITH_A_TOTAL + WITH_NONE)
def test_the_flags_are_added(text):
    assert read(text, walls="all", mines_left=1) == read(text, 3, "all", mines_left=1) == WHOLE


def test_the_counter_states_that_a_grid_is_whole_and_may_be_negative():
    assert read(GRID, mines_left=1) == WHOLE
    result = CliRunner().invoke(app, ["convert", "-", "--mines-left", "-1"], GRID)
    assert (result.exit_code, result.stdout) == (0, f"5x3x1\n{GRID}")


@pytest.mark.parametrize("text", WITH_A_TOTAL)
def test_it_must_agree_with_the_inputs_own_total(text):
    with pytest.raises(FormatError, match="total is 3, but the total given is 4"):
        read(text, mines_left=2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mines": 4, "mines_left": 1}, "total of 3, but the total given is 4"),
        ({"mines_left": -3}, "total of -1"),
        ({"mines_left": "1"}, "must be an integer"),
        ({"mines_left": 1, "walls": "top"}, "four walls"),
    ],
)
def test_a_counter_that_cannot_be_is_refused(options, cause):
    with pytest.raises(FormatError, match=cause):
        read(GRID, **options)


@pytest.mark.large
def test_a_screenshot_takes_it_too():
    whole = read(EXAMPLES / "screenshot.png", 24)
    assert read(EXAMPLES / "screenshot.png", mines_left=24 - str(whole).count("F")) == whole
