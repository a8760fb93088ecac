"""Every format and version, on games that the tests write."""

import random
import struct
from dataclasses import replace
from datetime import datetime

import pytest

import demine
from demine import FormatError, Layout, LimitExceeded
from demine.formats import mbf
from demine.formats.replays import recognises, recording
from tests.coach.recording import WRITERS, avf, evf, played, rawvf, record, script
from tests.formats.replays.playing import Played

ROWS = ["...*", "..*.", "...."]
WIN = "open r1c1, open r2c4, open r1c3, open r3c3, open r3c4"


def course(replay):
    return replay.layout, replay.moves, replay.film, replay.clicks, replay.seconds


@pytest.mark.parametrize("kind", WRITERS)
def test_a_game_is_the_same_in_every_format_whatever_its_name(kind):
    for seed in range(4):
        game = played("8x8x10", seed)
        data = WRITERS[kind](game)
        assert recognises(data)
        replay = Played(data, "misnamed.rmv")
        assert course(replay) == course(Played(evf(game)))
        assert (replay.bbbv_solved == game.layout.bbbv, replay.notes) == (game.won, ())
        assert replay.player == ("" if kind == "0.75.mvf" else "Tester")
        assert replay.started in (None, datetime(2024, 3, 2, 10, 20, 30))
        assert replay.mode == (kind == "0.97-practice.mvf")


@pytest.mark.parametrize("kind", WRITERS)
def test_a_game_of_over_256_seconds(kind):
    game = script(
        ["...*...."] + ["..*....."] * 7, "open r1c1" + ", open r1c1 50" * 11 + ", open r1c4"
    )
    assert Played(WRITERS[kind](game), "game.mvf").moves[-1].at == 551


@pytest.mark.parametrize("version", [0, 2, 3, 4])
def test_evf_as_ms_toollib_writes_it(version):
    ms_toollib = pytest.importorskip("ms_toollib")
    # With no mine in its last cells, version 2 can pass for a version 0 with no events.
    top_heavy = script(["..*.*...", *["." * 8] * 7], "open r8c1, open r1c3")
    for game in [top_heavy, *(played("9x8x14", seed) for seed in range(6))]:
        video = ms_toollib.BaseVideo([list(row) for row in game.layout.numbers], 16)
        for _, kind, x, y in game.events:
            video.step(kind, (y, x))
        getattr(video, f"generate_evf_v{version}_raw_data")()
        data = bytes(video.raw_data)
        # It numbers version 2 as 0, and version 1 differs from 0 only in its number.
        for number in {0: (0, 1), 2: (0, 2)}.get(version, (version,)):
            replay = Played(bytes([number]) + data[1:])
            assert (replay.film, replay.notes) == (Played(evf(game)).film, ())


def test_the_other_events_of_evf_4():
    header = struct.pack(">5BHBHHI2s2Q", 4, 0x88, 0, 1, 3, 1, 16, 0, 2, 70_030, b"XX", 0, 0)
    texts = b"program\0transcoder\0utf-8\0Ann\0race\0id\0\0\2ab"
    events = [
        b"\x0a\0\0\x08\0\x08" + b"\x0a\0\0\0\0\0",  # The left button changes twice.
        b"\x65\x0a\0\0",  # A cell shows 1.
        b"\xc8\x0a\x27\x10" + bytes(8) + b"\xc9\x0a\x27\x10text\0",  # Metrics.
        b"\xff\x88\xb8" * 2,  # Pauses.
        b"\x02\0\0\x20\0\0" + b"\x03\0\0\0\0\0" + b"\x52\0",  # A click, and the win.
    ]
    replay = Played(header + texts + b"\x40" + b"\0\1key\0" + b"".join(events) + bytes(3))
    assert [move[:2] for move in replay.moves] == [(0, (0, 0)), (70.03, (0, 2))]
    assert (replay.player, replay.notes) == ("Ann", ())


@pytest.mark.parametrize("column", [1, 17, 40, 256])
def test_avf_with_a_first_click_far_to_the_right(column):
    game = script(["." * 256, "." * 255 + "*"], f"open r1c{column}")
    assert course(Played(avf(game))) == course(Played(rawvf(game)))


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n\n"),
        lambda text: "\ufeff" + text.rstrip(),
        lambda text: text.replace(".", ","),
        lambda text: text.upper(),
        lambda text: text.partition("\n")[2].replace("Events:\n", ""),
    ],
)
def test_rawvf_as_people_save_it(resave):
    data = rawvf(script(ROWS, WIN))
    assert course(Played(resave(data.decode()).encode())) == course(Played(data))


@pytest.mark.parametrize(
    ("name", "encoding"), [("Jürgen", "cp1252"), ("Jürgen", "utf-8"), ("小明", "gbk")]
)
def test_names(name, encoding):
    assert Played(avf(script(ROWS, WIN, player=name.encode(encoding)))).player == name


def test_a_name_cannot_command_the_terminal():
    assert Played(record(ROWS, "open r1c1", player=b"\x1b[2J<b>\n")).player == "[2J<b>"


@pytest.mark.parametrize("kind", ["evf", "rawvf", "1.rmv", "2.rmv", "0.97.mvf"])
def test_a_win_that_the_events_do_not_lead_to(kind):
    (note,) = Played(WRITERS[kind](script(ROWS, "open r1c1, open r1c4", won=True))).notes
    assert "says that the game was won, but its events lead to a loss" in note


@pytest.mark.parametrize("claimed", [0, 1500, 3500, 4500, 60_000])
@pytest.mark.parametrize("kind", WRITERS)
def test_the_events_give_the_time_whatever_the_header_says(kind, claimed):
    if kind in ("0.75.mvf", "0.76.mvf", "0.96.mvf"):
        claimed = min(claimed, 5000)  # In these, a much later time is the only sign of a cut.
    game = script(ROWS, WIN, won=True, claimed_milliseconds=claimed)
    replay = Played(WRITERS[kind](game), f"game.{kind}")
    assert (replay.seconds, replay.bbbv_solved) == (4, 5)


@pytest.mark.parametrize(("claimed", "seconds"), [(1000, 3), (9000, 9)])
def test_an_unfinished_game_lasts_at_least_until_its_last_event(claimed, seconds):
    data = record(ROWS, "open r1c1, flag r2c3 3", claimed_milliseconds=claimed)
    assert Played(data).seconds == seconds


@pytest.mark.parametrize("kind", WRITERS)
def test_question_marks_are_played_in_every_format(kind):
    """Without them, the third right click would leave a flag that blocks the last cell."""
    actions = WIN.replace("open r3c4", "flag r3c4, " * 3 + "open r3c4")
    game = script(ROWS, actions, won=True, marks=True)
    replay = Played(WRITERS[kind](game), f"game.{kind}")
    assert (replay.moves[-1].cell, replay.seconds, replay.notes) == ((2, 3), 7, ())


def test_a_false_time_and_a_false_3bv():
    data = avf(script(ROWS, WIN)).replace(b"B5T5.00", b"B9T2.00")
    assert Played(data).notes == (
        "The file gives a time of 1 s, but its moves take 4 s.",
        "The file gives a 3BV of 9, but its layout has 5.",
    )


@pytest.mark.parametrize("kind", WRITERS)
def test_every_cut_is_noticed(kind):
    data = WRITERS[kind](played("8x8x10", 1))
    last = len(data) - (500 if kind == "rawvf" else 0)  # The loss of its last second is a note.
    for length in [*range(1, 130), *range(130, last - 20, 7), *range(last - 20, last)]:
        with pytest.raises(FormatError, match="cut short"):
            Played(data[:length], f"game.{kind}")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (rawvf(script(ROWS, WIN)).replace(b"Mines: 2", b"Mines: 3"), "total is 3, but .* has 2"),
        (rawvf(script(ROWS, WIN)).replace(b"00*0", b"00*"), "line 10 is not a row of 4 cells"),
        (rawvf(script(ROWS, WIN)).replace(b"1.000 lr", b"1.000 xx"), "line 16 is not an event"),
        (rawvf(script(ROWS, WIN)).replace(b"Width", b"Wid"), "no line `Width:`"),
        (avf(script(ROWS, WIN)).replace(b"\1\4\2\3", b"\1\5\2\3"), "mine at r1c5, off its 4x3"),
        (b"*rmv\0\3" + bytes(50), "RMV file is damaged: its version is 3"),
        (record(ROWS, ""), "no cell is opened"),
        (b"", "empty"),
        (b"5x3x3\n01FHH\n", "not an AVF, EVF, MVF, RMV or RAWVF replay"),
    ],
    ids=range(9),
)
def test_damage_is_named(data, cause):
    with pytest.raises(FormatError, match=cause):
        Played(data)


def test_no_mbf_file_is_taken_for_a_replay():
    chance = random.Random(1)
    for _ in range(1500):
        width, height = chance.choice([(8, 8), (chance.randint(1, 4), chance.randint(1, 255))])
        total = 10 if width == 8 else chance.randint(0, min(width * height, 40))
        mines = [divmod(at, width) for at in chance.sample(range(width * height), total)]
        assert not recognises(mbf.write(Layout(width, height, mines)))


def test_the_limits(monkeypatch):
    with pytest.raises(LimitExceeded, match="64 MiB"):
        Played(bytes(64 * 2**20 + 1))
    with pytest.raises(LimitExceeded, match="256x256"):
        Played(rawvf(script(ROWS, WIN)).replace(b"Height: 3", b"Height: 999999999"))
    monkeypatch.setattr(recording, "MAX_EVENTS", 9)
    with pytest.raises(LimitExceeded, match="presses and releases"):
        Played(record(ROWS, WIN))


def test_a_layout_and_a_position_from_a_replay():
    game = script(ROWS, WIN)
    assert demine.read(evf(game)) == replace(game.layout, start=(0, 0))
    assert str(demine.read(evf(game), move=3)) == "4x3x2\n01HH\n01H2\n01HH\n"
    for number in (0, 6, "1"):
        with pytest.raises(FormatError, match="move"):
            demine.read(evf(game), move=number)
