import numpy as np
import pytest
from hypothesis import given

from demine import FormatError, Position, analyze
from demine.formats.contents import annotated
from demine.proofs import hint as hint_module
from demine.proofs.hint import Hint
from demine.proofs.hint import hint as find_hint
from tests import oracle
from tests.proofs.checker import Checker
from tests.reference import read_cases
from tests.strategies import possible_grids


def endgame():
    return Position.parse(read_cases("expert")[131]["position"])


@given(possible_grids())
def test_each_cell_gets_its_verdict_and_an_uncertain_one_two_layouts(grid_and_mines):
    position, layouts = Position(*grid_and_mines), oracle.layouts(*grid_and_mines)
    for cell in Checker(*grid_and_mines).covered:
        hint = find_hint(position, cell)
        with_mine = [layout for layout in layouts if cell in layout]
        if len(with_mine) in (0, len(layouts)):
            assert hint.verdict == hint.steps[-1].verdict == ("mine" if with_mine else "safe")
            assert sorted(at for line in hint.lines for at in line.steps) == [
                *range(len(hint.steps))
            ]
        else:
            assert (hint.verdict, hint.steps) == ("uncertain", ())
            assert hint.uncertainty.with_mine in with_mine
            assert hint.uncertainty.without_mine in set(layouts).difference(with_mine)
            assert hint.uncertainty.chance == pytest.approx(len(with_mine) / len(layouts))


@given(possible_grids())
def test_every_wrong_flag_gets_its_proof(grid_and_mines):
    grid, mines = grid_and_mines
    checker = Checker(grid, mines)
    safe = checker.covered.difference(*oracle.layouts(grid, mines))
    hint = find_hint(Position(grid, mines))
    assert hint.must_guess == (not safe and len(checker.covered) > mines)
    assert {flag.cell for flag in hint.wrong_flags} == {(r, c) for r, c in safe if grid[r][c] == -2}
    for flag in hint.wrong_flags:
        checker.check(flag.steps, flag.cell)


def test_past_a_share_of_work_wrong_flags_are_only_listed(monkeypatch):
    monkeypatch.setattr(hint_module, "_STEPS_FOR_FLAGS", 0)
    flags = find_hint(Position.parse("4x1x0\n0FF0")).wrong_flags
    assert [(flag.cell, len(flag.steps)) for flag in flags] == [((0, 1), 1), ((0, 2), 0)]


def test_the_two_layouts_differ_only_where_they_must():
    hint = find_hint(Position.parse("40x1x10\nH1" + "H" * 38), (0, 0))
    assert hint.uncertainty.with_mine ^ hint.uncertainty.without_mine == {(0, 0), (0, 2)}


def test_ninety_obvious_mines_are_one_line():
    hint = find_hint(endgame())
    assert len(hint.steps) > 80
    assert [line.folded for line in hint.lines] == [True, False]
    assert hint.lines[0].text.startswith("These 93 cells are mines (r1c")
    assert "95 of the 99 mines are known, which leaves 4." in hint.lines[1].text


def test_right_flags_are_one_line():
    position = endgame()
    cells = np.where(analyze(position).probabilities == 1, -2, position.cells)
    first, _ = find_hint(Position(cells, position.mines)).lines
    assert first.text.startswith("93 of your flags are right: r1c")


def test_the_proof_of_a_wrong_flag_points_to_no_mark():
    """Only the main proof is drawn on the board."""
    cells = endgame().cells.copy()
    cells[15, 29] = -2
    (flag,) = find_hint(Position(cells, 99), (13, 29)).wrong_flags
    assert "and 89 more cells" in flag.lines[0].text
    assert not any("marked" in line.text for line in flag.lines)


def test_a_spoiler_free_hint_holds_no_cell():
    position = Position.parse("5x3x4\n1HFHH\n12HHH\n01HHH")
    summary = "You need not guess: a safe cell follows from two numbers taken together."
    assert find_hint(position, spoiler_free=True) == Hint(summary, False, "pair", True)
    with pytest.raises(FormatError, match="spoiler-free"):
        find_hint(position, (0, 1), spoiler_free=True)


@pytest.mark.parametrize(
    ("text", "must_guess", "words"),
    [
        ("3x1x1\nH1H", True, "You must guess"),
        ("2x1x1\nHH", True, "No cell is open"),
        ("2x1x1\n1H", False, "won"),
        ("1x1x0\n0", False, "won"),
    ],
)
def test_positions_with_no_safe_cell(text, must_guess, words):
    hint = find_hint(Position.parse(text))
    assert (hint.must_guess, hint.steps, hint.difficulty) == (must_guess, (), None)
    assert words in hint.summary


def test_a_trusted_flag_is_a_mine_by_trust_alone():
    hint = find_hint(Position.parse("3x1x1\nF1H"), (0, 0), trust_flags=True)
    assert (hint.verdict, hint.steps) == ("mine", ())
    assert "trusted" in hint.summary


def test_a_doubtful_cell_is_never_the_hint():
    def hinted(doubts):
        return find_hint(annotated(Position([[-1, 0, -3, 1, -1, 1, -1]], 1), doubts=doubts))

    assert hinted(()).summary == "r1c1 is safe."
    assert hinted(((0, 0),)).summary == "r1c7 is safe."
    nothing = hinted(((0, 0), (0, 6)))
    assert (nothing.steps, nothing.difficulty) == ((), None)
    assert "among those that were read for sure" in nothing.summary
    pair = annotated(Position.parse("H0H", 0), doubts=((0, 0),))
    assert find_hint(pair).summary == "r1c3 is safe."
