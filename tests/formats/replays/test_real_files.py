"""Other people's replays, against their recorded figures and against ms-toollib."""

import json
from dataclasses import asdict

import numpy as np
import pytest

import demine
from demine.formats.replays import recognises
from tests.coach.recording import layout_of
from tests.formats.replays.playing import Played

# Its row was made by ms-toollib, which plays no question marks and so leaves the game unfinished.
WITH_MARKS = "unfinished-with-marks.avf"


def listed_in(folder):
    expected = json.loads((folder / "expected.json").read_text())
    return [(name, (folder / name).read_bytes(), values) for name, values in expected.items()]


@pytest.fixture(scope="module")
def cases(shared):
    """The first folder's list has the five files of `replays` too."""
    found = listed_in(shared / "cases/more-replays") + listed_in(shared / "cases/recordings")
    assert len(found) == 40
    return found


@pytest.mark.large
def test_the_figures(cases):
    for name, data, expected in cases:
        assert recognises(data), name
        if name == WITH_MARKS:
            expected = expected | {"bbbv_solved": expected["bbbv"]}
        review = demine.review(data)
        layout = review.layout
        found = asdict(review.stats) | {"time": review.time, "bbbv": review.bbbv}
        found |= {"width": layout.width, "height": layout.height, "mines": len(layout.mines)}
        for key in expected.keys() - {"source"}:
            slack = {"time": 0.01, "clicks": 1, "left": 1, "right": 1, "chords": 1}.get(key, 0)
            assert found[key] == pytest.approx(expected[key], abs=slack), (name, key)


def test_the_layouts(shared):
    for name, data, expected in listed_in(shared / "cases/replays"):
        replay = Played(data)
        assert replay.layout == layout_of(expected["layout"]), name
        assert (replay.mode, replay.seconds) == (expected["mode"], expected["time"]), name
        assert len(replay.moves) == expected["opening_clicks"], name


@pytest.mark.parametrize(
    ("name", "seconds"),
    [
        ("recordings/mt-beginner-14s.avf", 14.52),
        (f"more-replays/{WITH_MARKS}", 15.08),
        ("left-click-chords.rawvf", 3),
    ],
)
def test_a_game_is_won_as_its_events_show(shared, name, seconds):
    review = demine.review(shared / "cases" / name)
    assert (review.outcome, review.time) == ("won", seconds)
    assert review.stats.bbbv_per_second == pytest.approx(review.bbbv / seconds)


def test_the_one_note_is_on_a_wrong_header(cases):
    noted = [name for name, data, _ in cases if Played(data).notes]
    assert noted == ["mt-beginner-14s.avf"]


@pytest.mark.large
def test_every_board_and_useful_click_equals_that_of_ms_toollib(cases):
    ms_toollib = pytest.importorskip("ms_toollib")
    unreadable = ("rawvf", "clone", "_release_", WITH_MARKS)
    readable = [case for case in cases if not any(part in case[0] for part in unreadable)]
    assert len(readable) == 30
    for name, data, _ in readable:
        video = getattr(ms_toollib, f"{name[-3:].title()}Video")(name, data)
        video.parse()
        video.analyse()
        video.current_time = 1e6
        replay = Played(data)
        boards = [event.prior_game_board for event in video.events if event.useful_level >= 2]
        assert len(boards) == len(replay.moves), name
        for number, board in enumerate(boards, 1):
            theirs = np.array(board.game_board)
            theirs = np.select([theirs == 10, theirs == 11], [-1, -2], theirs)
            assert np.array_equal(replay.position_before(number).cells, theirs), (name, number)
        assert (replay.player, replay.mode) == (video.player_identifier, video.mode), name
        assert replay.useful_clicks == video.ce, name


def test_a_file_cut_short_says_so(cases):
    for name, data, _ in cases:
        if name == "nested-opening.rawvf":
            continue  # Its last fifth only lists the cells that the winning click opened.
        is_untimed = name.endswith(".rawvf") and b"Time:" not in data
        for length in (1, 30, len(data) // 10, len(data) // 2, len(data) * 8 // 10):
            if is_untimed and data[:length].endswith((b"\n", b")")):
                continue  # With no time in the header, the loss of whole lines is no error.
            with pytest.raises(demine.FormatError, match="cut short"):
                Played(data[:length], name)


def test_no_screenshot_is_taken_for_a_replay(shared):
    for path in (shared / "cases" / "screenshots").iterdir():
        assert not recognises(path.read_bytes()), path.name
