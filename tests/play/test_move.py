from fractions import Fraction
from functools import partial
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given, settings

from demine import DemineError, FormatError, ImpossiblePosition, Position, analyze, best_move
from demine.play.policies import POLICIES
from tests import oracle
from tests.reference import read_cases
from tests.strategies import possible_grids

ENDGAMES = read_cases("endgames")
EXPERT = [Position.parse(case["position"]) for case in read_cases("expert")]


def untouched(width, height, mines):
    return Position(np.full((height, width), -1), mines)


def with_flags(rows, mines):
    return best_move(Position.parse("\n".join(rows), mines), trust_flags=True)


@pytest.mark.large
def test_reference_endgames():
    for case in ENDGAMES:
        move = best_move(Position.parse(case["position"]))
        assert move.win_chance == Fraction(case["win_chance"])
        assert list(move.cell) in case["best"]


@settings(max_examples=200)
@given(possible_grids(most_covered=8))
def test_endgames_agree_with_an_unpruned_search(case):
    grid, mines = case
    covered = sum(code < 0 for row in grid for code in row)
    assume(mines < covered < len(oracle.cells_of(grid)))
    chances = oracle.win_chances(grid, mines)
    move = best_move(Position(grid, mines))
    assert move.win_chance == chances[move.cell] == max(chances.values())
    for other in move.alternatives:
        assert other.score == pytest.approx(chances[other.cell])


@pytest.mark.parametrize("board", [(3, 3, 2), (6, 1, 2), (4, 2, 3), (1, 1, 0)])
def test_a_small_untouched_board_is_solved(board):
    width, height, mines = board
    chances = oracle.win_chances([[-1] * width] * height, mines)
    move = best_move(untouched(*board))
    assert move.safety == 1
    assert chances[move.cell] == max(chances.values())
    assert move.win_chance == chances[move.cell] / (1 - Fraction(mines, width * height))


@pytest.mark.parametrize("board", [(3, 3, 2), (3, 3, 3), (3, 3, 5), (6, 1, 2), (4, 3, 3)])
def test_a_small_untouched_board_is_solved_for_an_opening(board):
    width, height, mines = board
    chances = {}
    for cell in oracle.cells_of([[-1] * width] * height):
        grid = [[-1] * width for _ in range(height)]
        grid[cell[0]][cell[1]] = 0
        if oracle.layouts(grid, mines):
            chances[cell] = max(oracle.win_chances(grid, mines).values())
    move = best_move(untouched(*board), first_click="opening")
    assert move.win_chance == chances[move.cell] == max(chances.values())


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(
    ("board", "rule", "cell"),
    [
        ((30, 16, 99), "safe", (0, 0)),
        ((30, 16, 99), "opening", (3, 3)),
        ((9, 9, 10), "opening", (2, 2)),
        ((200, 200, 39_995), "opening", (0, 0)),
    ],
)
def test_the_start(policy, board, rule, cell):
    move = best_move(untouched(*board), policy, rule)
    assert (move.cell, move.safety, move.win_chance) == (cell, 1, None)


@pytest.mark.parametrize(
    ("policy", "count"),
    [("best", 2), *(pytest.param(policy, 60, marks=pytest.mark.large) for policy in POLICIES)],
)
def test_moves_on_expert_positions(policy, count):
    for position in EXPERT[:: len(EXPERT) // count]:
        analysis, move = analyze(position), best_move(position, policy)
        assert position.cells[move.cell] < 0
        assert (move.cell in analysis.safe) == bool(analysis.safe)
        for entry in (move, *move.alternatives):
            assert entry.safety == pytest.approx(1 - analysis.probabilities[entry.cell])
        scores = [other.score for other in move.alternatives]
        assert scores == sorted(scores, reverse=True)
        assert move == best_move(position, policy)


def test_closed_regions_multiply_past_the_limit_on_layouts():
    pairs = 20
    rows = ["FHH" * pairs + "F", "F66" * pairs + "F", "FFF" * pairs + "F"]
    assert with_flags(rows, 6 * pairs + 3).win_chance == Fraction(1, 2**pairs)


def test_a_closed_region_goes_first():
    rows = ["HHF" + "H" * 12, "36F" + "H" * 12, "FFF" + "H" * 12, *["H" * 15] * 3]
    move = with_flags(rows, 20)
    assert (move.cell[0], move.safety, move.win_chance) == (0, 0.5, None)
    assert "closed region" in move.reason


def test_an_unavoidable_coin_flip_goes_first():
    rows = ["FFFHHHHHHHHH", "3HHHHHHHHHHH", "3HHHHHHHHHHH", "FFFHHHHHHHHH", "HHHHHHHHHHHH"]
    move = with_flags(rows, 14)
    assert move.cell in {(1, 1), (2, 1)}
    assert "50/50" in move.reason


def test_a_wrong_flag_is_opened_last_and_named():
    assert best_move(Position([[-2, 0, -1, -1, -1]], 1)).cell == (0, 2)
    assert "flag on it is wrong" in best_move(Position([[0, -2, -1, -1]], 1)).reason


@pytest.mark.parametrize("budget", [100_000, 200_000])
def test_a_small_budget_still_gives_a_move(budget):
    position = Position.parse(max(ENDGAMES, key=lambda case: int(case["count"]))["position"])
    move = best_move(position, budget=budget)
    assert move.win_chance is None
    assert move.safety == pytest.approx(1 - analyze(position).probabilities[move.cell])


@pytest.mark.large
@pytest.mark.parametrize("case", read_cases("hard"), ids=lambda case: case["name"])
def test_a_move_on_a_large_or_tangled_board(case):
    position = Position.parse(case["position"])
    move = best_move(position)
    assert move.safety == pytest.approx(1 - analyze(position).probabilities[move.cell])


@pytest.mark.parametrize(
    ("arguments", "error", "sentence"),
    [
        ((Position([[1, -1]], 1),), DemineError, "no move"),
        ((Position([[2, -1]], 1),), ImpossiblePosition, "r1c1"),
        ((untouched(2, 2, 1), "clever"), FormatError, "not a policy"),
        ((untouched(2, 2, 1), "best", "lucky"), FormatError, "first click"),
        ((untouched(2, 2, 1), "best", "opening"), FormatError, "no room"),
        (("1H",), FormatError, "Position"),
    ],
)
def test_errors(arguments, error, sentence):
    with pytest.raises(error, match=sentence):
        best_move(*arguments)


def test_a_guess_on_a_flag_says_so():
    assert "take that off" in best_move(Position([[-2, 1, -2]], 1)).reason


def test_the_alternatives_to_the_book_start_with_the_other_corners():
    cells = np.full((16, 30), -1)
    cells[0, 0] = 1
    others = [other.cell for other in best_move(Position(cells, 99)).alternatives]
    assert set(others[:2]) == {(0, 29), (15, 0)}


@pytest.mark.parametrize(("side", "warned"), [(25, False), (26, True)])
def test_an_estimate_beyond_the_fitted_boards_comes_with_a_warning(side, warned):
    cells = np.full((side, side), -1)
    cells[0, 0] = 1
    assert ("far lower" in best_move(Position(cells, 120)).reason) == warned


@pytest.mark.parametrize("quick", [False, True])
def test_a_search_that_the_budget_stops_is_owned_up_to(quick):
    position = Position.parse(max(ENDGAMES, key=lambda case: int(case["count"]))["position"])
    move = best_move(position, budget=200_000, quick=quick)
    assert move.win_chance is None
    assert "budget" in move.reason


@pytest.mark.large
def test_a_budget_never_changes_the_move_in_silence():
    guesses = [position for position in EXPERT if not analyze(position).safe][::2]
    moves = [(best_move(position), best_move(position, budget=10**6)) for position in guesses]
    changed = [cut for full, cut in moves if cut.cell != full.cell]
    assert changed
    assert all("budget" in cut.reason for cut in changed)


def test_a_remembered_move_is_the_one_that_would_be_worked_out():
    position = Position.parse("1FHH\nHHHH\nHHH2", 4)
    for policy, trust, quick in product(["fast", "best"], [False, True], [False, True]):
        ask = partial(best_move, position, policy, trust_flags=trust, quick=quick)
        assert ask() is ask()
        assert ask() == ask(budget=10**9)
