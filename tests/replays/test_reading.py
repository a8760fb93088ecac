import json
import sys

import pytest

from demine import DemineError, FormatError, LimitExceeded
from demine.replays import reading
from demine.replays.reading import read_replay
from tests.replays.recording import REAL, record

pytest.importorskip("ms_toollib", reason="the extra 'replay' is not installed")

ROWS = ["...*", "..*.", "...."]


@pytest.mark.parametrize("name", REAL)
def test_real_replays_with_no_name_to_go_by(shared, name):
    folder = shared / "cases" / "replays"
    replay = read_replay((folder / name).read_bytes())
    layout = replay.layout
    assert json.loads((folder / "expected.json").read_text())[name] == {
        "width": layout.width,
        "height": layout.height,
        "mines": len(layout.mines),
        "bbbv": layout.bbbv,
        "time": replay.time,
        "completed": (replay.end.cells < 0).sum() == len(layout.mines),
        "mode": replay.mode,
        "opening_clicks": len(replay.clicks),
        "layout": ["".join(map(str, row)).replace("-1", "*") for row in layout.numbers],
    }
    following = [click.before for click in replay.clicks[1:]] + [replay.end]
    for click, after in zip(replay.clicks, following, strict=True):
        assert click.targets
        assert all(click.before.cells[cell] == -1 < after.cells[cell] for cell in click.targets)


def test_a_flag_holds_back_an_opening_as_it_did_on_screen():
    replay = read_replay(record(ROWS, "flag r3c1, open r1c1, open r1c3"))
    assert str(replay.clicks[1].before) == "4x3x2\n01HH\n01HH\nF1HH\n"
    assert [click.time for click in replay.clicks] == [0, 1]


def test_clicks_that_open_nothing_are_left_out():
    replay = read_replay(record(ROWS, "open r1c1, open r1c1, chord r1c2, open r2c3, open r1c3"))
    assert [click.cell for click in replay.clicks] == [(0, 0), (1, 2)]


def test_a_name_cannot_command_the_terminal():
    assert read_replay(record(ROWS, "open r1c1", player=b"\x1b[2J<b>\n")).player == "[2J<b>"


@pytest.mark.parametrize("name", ["", "game.avf", "game.evf", "game.mvf", "game.rmv"])
@pytest.mark.parametrize("data", [b"", bytes(100), b"5x3x3\n01FHH\n", bytes(range(255, 0, -1)) * 9])
def test_what_is_not_a_replay(data, name):
    with pytest.raises(FormatError):
        read_replay(data, name)


def test_a_game_with_no_click():
    with pytest.raises(FormatError, match="no cell is opened"):
        read_replay(record(ROWS, ""))


def test_an_abort_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FormatError, match="cut short"):
        read_replay(record(ROWS, "open r1c1")[:-5])
    assert not list(tmp_path.iterdir())


def test_the_limits(monkeypatch):
    with pytest.raises(LimitExceeded, match="64 MiB"):
        read_replay(bytes(64 * 2**20 + 1))
    monkeypatch.setattr(reading, "TIME_LIMIT", 0)
    with pytest.raises(LimitExceeded, match="seconds"):
        read_replay(record(ROWS, "open r1c1"))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ms_toollib", None)
    with pytest.raises(DemineError, match=r"demine\[replay\]"):
        read_replay(record(ROWS, "open r1c1"))
