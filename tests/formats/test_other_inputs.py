"""Inputs that are read and never written, or not in that form: each is a row of the table."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from demine import FormatError, Layout, Position, analyze, read, write
from demine.cli import app
from demine.formats.contents import after_start, annotated

EXAMPLES = Path(__file__).parents[2] / "examples"
LAYOUT = Layout(6, 4, {(0, 3), (2, 3), (2, 5), (3, 4)}, (0, 0))


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def saved(*moves, place=None, **fields):
    """As Mines writes it. Its PARAMS may have another total than the game's."""
    header = {"GAME": "Mines", "PARAMS": "6x4n2", "DESC": "0,0,u100142"} | fields
    states = {"NSTATES": len(moves) + 1, "STATEPOS": place or len(moves) + 1}
    lines = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), *header.items()]
    lines += [*states.items(), *(move if len(move) == 2 else ("MOVE", move) for move in moves)]
    return "".join(f"{key:<8}:{len(str(value))}:{value}\n" for key, value in lines)


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        (saved("F3,0", "C2,0", "O5,0"), "001F10 002231 001HHH 001HHH", ""),
        (saved("F3,0", "C2,0", place=2), "001FHH 002HHH 001HHH 001HHH", ""),
        (saved("F3,0", "F3,0", "O3,2", "O5,0"), "001HHH 002HHH 001HHH 001HHH", "lost the game"),
        (saved("F3,0", ("SOLVE", "S")), "001FHH 002HHH 001HHH 001HHH", "the solution"),
        (saved("F3,0", ("RESTART", "0,0,u100142"), "O3,3"), "001HHH 002HHH 001HHH 0012HH", ""),
        (saved("F0,3", "O0,0", PRIVDESC="u100142"), "001HHH 002HHH 001HHH F01HHH", ""),
    ],
)
def test_a_saved_game_stands_as_it_was_played(text, rows, note):
    position = read(text.replace("\n", "\r\n"))
    assert str(position).split() == ["6x4x4", *rows.split()]
    assert note in position.notes[-1]


def test_a_saved_game_still_has_its_layout(tmp_path):
    (tmp_path / "game.sav").write_text(saved("F3,0"))
    assert run("convert", tmp_path / "game.sav", "--to", "text").stdout == str(LAYOUT)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (saved(GAME="Net"), "'Net', not of Mines"),
        (saved(DESC="r4,u,0123"), "random seed"),
        (saved("F3,0", place=3), "do not reach"),
        (saved("F3,0")[:-2], "MOVE is not 4 long"),
        (saved()[:70], "cut short"),
        (saved("Z3,0"), "not a move"),
        (saved("O6,0"), "off the board"),
        (saved() * 2, "one at a time"),
        ("||:one:||||:boom:||\n||:one:||||:two:||", "do not match"),
        ("||:one:||||:boom:||\n||:one:||", "this row has 1"),
        ("06 04 00 04 03 00 03 02 05 02 04", "12 bytes, not 11"),
        ("9n10#12345", "random seed"),
        ("?board=9x9x10", "only a size and a total"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read(text)


@pytest.mark.parametrize("params", ["3", "3n1", "3x3"])
def test_a_square_game_id_may_leave_out_its_height(params):
    result = run("convert", f"{params}:0,0,u008", "--to", "text")
    assert result.stdout == "layout 3x3x1 start r1c1\n...\n...\n..*\n"


@pytest.mark.parametrize("start", [None, (0, 0), (3, 3), (0, 5)])
def test_our_spoilers_read_back(start):
    layout = replace(LAYOUT, start=start)
    found = read(f"Try this one!\n{write(layout, 'discord')}Good luck")
    assert found.mines == layout.mines
    assert found.start is None if start is None else after_start(found) == after_start(layout)


@pytest.mark.parametrize(
    ("form", "zero", "mine"),
    [
        (">!{}!< ", "0", "💣"),
        ("||`{}`|| ", "0", "X"),
        ("||{}||", "⬜", "<:mine:123>"),
        ("|| {} ||", ":blue_square:", ":bomb:"),
    ],
)
def test_spoilers_with_any_marks(form, zero, mine):
    marks = {0: zero, -1: mine}
    rows = ("".join(form.format(marks.get(n, n)) for n in row) for row in LAYOUT.numbers)
    assert read("\n\n".join(rows)) == replace(LAYOUT, start=None)


def test_mbf_as_hex_in_a_file(tmp_path):
    (tmp_path / "board.mbf").write_text(write(LAYOUT, "mbf").hex(" ").upper() + "\r\n")
    assert read(tmp_path / "board.mbf").mines == LAYOUT.mines


def test_a_replay_gives_its_layout_or_a_position():
    replay = EXAMPLES / "game.evf"
    assert read(replay.read_bytes()) == Layout(5, 3, {(0, 3), (1, 2)}, (0, 0))
    assert read(replay, move=1) == Position([[-1] * 5] * 3, 2)
    assert run("convert", replay, "--move", 2, "--to", "mine").stdout == str(read(replay, move=2))
    assert "--move N" in run("convert", replay, "--json").stderr


def test_a_layouts_json_has_its_measures():
    record = json.loads(write(Layout(5, 1, {(0, 2)}), "json"))
    assert [record[key] for key in ("bbbv", "zini", "human_zini", "openings")] == [2, 2, 2, 2]


@pytest.mark.large
def test_a_screenshot_is_read_from_a_file_or_from_pixels():
    path = EXAMPLES / "screenshot.png"
    position = read(path, 24)
    with Image.open(path) as image:
        assert read(np.asarray(image.convert("RGBA")), 24) == position
        box = f"0,0,{image.width},{image.height}"
    assert analyze(position).safe
    record = json.loads(run("convert", path, "--box", box, "--json").stdout)
    assert (record["cells"], record["mines"]) == (position.cells.tolist(), None)
    assert record["doubts"] == [list(cell) for cell in position.doubts]


def test_doubts_are_kept_in_json_and_told_elsewhere():
    position, notes = annotated(Position([[1, -1]]), doubts=((0, 1),)), []
    assert read(write(position, "json")).doubts == ((0, 1),)
    write(position, "mine", on_note=notes.append)
    assert "Not sure of r1c2" in notes[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--move", 2], "leave out --move"),
        (["--box", "0,0,9,9"], "leave out --box"),
        (["--box", "0,0"], "not a box"),
        (["--walls", "top"], "--walls all"),
        (["--output", "board.PNG"], "end the name in .svg"),
    ],
)
def test_an_option_that_does_not_fit_the_input(options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("convert", EXAMPLES / "expert.mine", "--to", "SVG", *options)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.stderr


def test_reading_text_loads_no_other_reader():
    program = "import sys, demine; demine.read(b'2x1x1\\n1H'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    slow = ("PIL", "demine.formats.screenshots.reader", "demine.formats.replays.playback")
    slow += ("demine.game", "demine.generation", "demine.zini", "demine.formats.text.grid")
    assert [name for name in loaded if name.startswith(slow)] == []
