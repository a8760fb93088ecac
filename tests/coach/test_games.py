"""A `Game` is reviewed just as a replay file of the same moves is."""

import json
import pickle
from copy import deepcopy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import demine
from demine import FormatError, Game, Layout, Position
from demine.board import cell_name
from demine.report.json.common import json_line
from demine.report.json.review import review_json
from tests.coach.recording import layout_of, record

ROWS = ["....*", "..*..", ".....", "*...."]
CELLS = st.tuples(st.integers(0, 3), st.integers(0, 4))


def as_json(review):
    return json.loads(json_line(review_json(review, "")))


@given(st.lists(st.tuples(st.sampled_from(["open", "flag", "chord"]), CELLS, st.integers(1, 900))))
def test_a_game_has_the_review_of_its_replay(moves):
    game, now, script = Game.from_layout(layout_of(ROWS)), 100.0, ["open r1c1"]
    game.open((0, 0), at=now)
    for action, cell, milliseconds in moves:
        is_covered, is_mine = game.position.covered[cell], cell in game.layout.mines
        # Programs differ over a wrong flag in an opening, and count an idle right click oddly.
        if game.over or (action == "flag" and not is_mine) or (action == "chord" and is_covered):
            continue
        now += milliseconds / 1000
        getattr(game, action)(cell, at=now)
        script.append(f"{action} {cell_name(cell)} {milliseconds / 1000}")
    ours, theirs = demine.review(game), demine.review(record(ROWS, ", ".join(script), player=b""))
    assert ours.moves == theirs.moves
    assert (ours.end, ours.time, ours.outcome) == (theirs.end, theirs.time, theirs.outcome)
    assert (ours.stats, ours.coaching) == (theirs.stats, theirs.coaching)


def test_the_positions_are_those_that_the_game_showed():
    game, shown = Game.from_layout(layout_of(ROWS)), []
    game.flag((1, 0))  # The opening takes this flag off.
    for cell in [(0, 0), (3, 4), (0, 4)]:
        shown.append(game.position)
        game.open(cell)
    review = demine.review(game)
    assert review.positions == (*shown, game.position)
    assert (review.outcome, review.time, review.moves[-1].exploded) == ("lost", 0, ((0, 4),))
    cells = np.full(20, -1)
    for move, position in zip(as_json(review)["moves"], shown, strict=True):
        for place, code in move["changes"]:
            cells[place] = code
        assert cells.tolist() == position.cells.ravel().tolist()


def test_a_review_has_the_names_of_its_json():
    review = demine.review(record(ROWS, "open r1c1, open r1c5"))
    written = as_json(review)
    assert {key for key in written if not hasattr(review, key)} == {"version", "file", "summary"}
    assert [key for key in written["moves"][1] if not hasattr(review.moves[1], key)] == []
    assert (review.width, review.height, review.mines) == (5, 4, 3)


def test_the_json_grows_with_the_moves_and_not_with_the_board():
    def bytes_a_move(side):
        game = Game.from_layout(Layout(side, side, [(row, 1) for row in range(side)]))
        for cell in [(side - 1, side - 1), *((row, 0) for row in range(8))]:
            game.open(cell)
        return len(json.dumps(as_json(demine.review(game))["moves"][-1]))

    assert bytes_a_move(24) < 1.1 * bytes_a_move(12)


def test_a_game_from_a_position_is_judged_by_that_position():
    start = Position.parse("3x2x1\n01H\n01~")
    game = Game.from_layout(Layout(3, 2, [(0, 2)]), start)
    assert game.won
    game = Game.from_layout(Layout(3, 2, [(0, 2)]), Position.parse("3x2x1\n01H\n01H"))
    game.open((1, 2))
    review = demine.review(game)
    assert [(move.verdict, move.safety) for move in review.moves] == [("forced_guess", 0.5)]
    assert (review.outcome, review.stats.bbbv_solved) == ("won", 1)


@pytest.mark.parametrize(
    "twin", [Game.copy, deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_keeps_the_record_and_goes_on_alone(twin):
    game = Game.from_layout(layout_of(ROWS))
    game.open((0, 0), at=1)
    other = twin(game)
    other.open((3, 4), at=3.5)
    assert [move.time for move in demine.review(other).moves] == [0, 2.5]
    assert len(demine.review(game).moves) == 1


@pytest.mark.parametrize("at", ["1", float("nan"), float("inf"), 10**400, 4.9])
def test_a_bad_time_is_refused_and_changes_nothing(at):
    game = Game.from_layout(layout_of(ROWS))
    game.open((0, 0), at=5)
    before = game.position
    with pytest.raises(FormatError, match=r"seconds|cannot follow"):
        game.open((3, 4), at=at)
    assert game.position == before


def test_an_unplayed_game_has_nothing_to_review():
    for game in (Game("beginner"), Game.from_layout(layout_of(ROWS))):
        game.flag((0, 0))
        with pytest.raises(FormatError, match="nothing to review"):
            demine.review(game)


def test_many_games_are_summed_up():
    games = [Game("5x5x2", seed=seed) for seed in range(3)]
    for game in games:
        game.open((2, 2))
    assert [level.games for level in demine.review_many(games, jobs=2).levels] == [3]


def test_a_game_with_no_clock_or_from_a_position_sets_no_record():
    layout = Layout(3, 2, [(0, 2)])
    timed, untimed = Game.from_layout(layout), Game.from_layout(layout)
    resumed = Game.from_layout(layout, Position.parse("3x2x1\n01H\n01H"))
    for cell, at in [((0, 0), 0), ((1, 2), 7)]:
        timed.open(cell, at), untimed.open(cell), resumed.open(cell, at / 7)
    (level,) = demine.review_many([timed, untimed, resumed], jobs=1).levels
    assert (level.won, level.best_time, level.mean_time) == (3, 7, 7)
