from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from rich.color import ColorSystem
from rich.text import Text

from demine import Position
from demine.report.marks import ATTENTION_FILL, Mark, heat
from demine.report.text.terminal import Terminal

POSITION = Position.parse("4x2x1\n01FH\n01HH")
MARKS = {(1, 3): Mark("A", ATTENTION_FILL, stressed=True)}


def test_marks_replace_what_the_player_sees():
    assert Terminal().board(POSITION, MARKS) == [
        "     1  2  3  4",
        "  +------------",
        "1 |  .  1  F  #",
        "2 |  .  1  #  A",
    ]


def test_colour_adds_nothing_but_colour():
    coloured = Terminal(colours=ColorSystem.TRUECOLOR).board(POSITION, MARKS)
    assert "48;2;150;210;245" in coloured[-1]
    assert [Text.from_ansi(line).plain for line in coloured] == Terminal().board(POSITION, MARKS)


@given(st.integers(1, 256), st.integers(20, 200))
def test_panels_fit_and_show_each_cell_with_its_neighbours(width, columns):
    lines = Terminal(columns).board(Position([[-1] * width], 0))
    assert max(map(len, lines)) <= columns
    panels = [set(map(int, line.split())) for line in lines[::4]]
    for column in range(1, width + 1):
        around = {max(column - 1, 1), column, min(column + 1, width)}
        assert any(around <= panel for panel in panels)


def test_likelier_mines_are_darker_in_every_channel():
    for lighter, darker in pairwise(heat(step / 20) for step in range(21)):
        assert darker != lighter
        assert all(dark <= light for light, dark in zip(lighter, darker, strict=True))
