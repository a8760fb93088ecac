"""Other people's screenshots, untouched and edited, against their model-labelled grids."""

import json
from collections import Counter

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw, ImageOps

import demine
from benchmarks.edits import outcome, outcomes, share_found
from benchmarks.real_screenshots import codes, real_screenshots
from benchmarks.screenshots import reading, verdict
from demine.cli import app
from demine.formats.screenshots import decode
from demine.position.walls import ALL_WALLS
from tests.formats.screenshots.drawing import draw_board

pytestmark = pytest.mark.large


@pytest.fixture
def real(shared):
    return real_screenshots(shared)


def cropped(shot, box):
    return Image.fromarray(decode(shot.path.read_bytes())).crop(box)


def cells_of(shot, top, left, size, rim=0):
    """A crop of size x size cells, and a rim of that share of a cell."""
    x, y, right, _ = shot.box
    pitch = (right - x) / len(shot.rows[0])
    lines = left - rim, top - rim, left + size + rim, top + size + rim
    return cropped(
        shot, [round(at + pitch * line) for at, line in zip((x, y) * 2, lines, strict=True)]
    )


def assert_right_but_for_doubts(position, cells):
    assert position.cells.shape == cells.shape
    assert set(map(tuple, np.argwhere(position.cells != cells).tolist())) <= set(position.doubts)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_most_are_exact_and_none_is_wrong_in_silence(real):
    shots = {name: reading(one.path.read_bytes()) for name, one in real.items()}
    verdicts = {name: verdict(shot, real[name].rows) for name, shot in shots.items()}
    assert [name for name, found in verdicts.items() if found == "silent"] == []
    assert Counter(verdicts.values())["exact"] >= 86, verdicts

    read = {name: shot for name, shot in shots.items() if shot}
    assert [name for name, shot in read.items() if not shot.walls <= real[name].walls] == []
    assert [name for name, shot in read.items() if real[name].walls == ALL_WALLS and shot.cut] == []
    classic = [name for name in read if name.startswith(("xp", "arbiter", "metasweeper"))]
    assert {name: read[name].walls for name in classic} == {
        name: real[name].walls for name in classic
    }


def test_a_sample_of_edits_gives_no_false_verdict(real):
    found = list(outcomes(real.values(), 4, seed=0))
    assert [one for one in found if one.false_safe or one.false_mine or one.false_wall] == []
    assert share_found(found) >= 0.8


def test_a_margin_is_not_taken_for_a_wall(real):
    shot = real["metasweeper-1.png"]
    position = demine.read(ImageOps.expand(cropped(shot, (507, 286, 669, 475)), 30, "white"))
    assert position.walls == set()
    assert not demine.analyze(position).safe & {(0, 3), (2, 2)}


def test_a_digit_under_ink_is_doubtful_and_the_rest_is_read(real):
    shot = real["antimine-5.png"]
    image = cropped(shot, (190, 474, 789, 973))
    ImageDraw.Draw(image).ellipse((104, 4, 395, 295), outline="red", width=15)
    position = demine.read(image)
    assert_right_but_for_doubts(position, codes(shot.rows)[2:7, 1:7])
    assert (2, 3) in position.doubts
    assert len(position.doubts) <= 6
    assert (1, 2) not in demine.analyze(position).safe


def test_no_digit_is_renamed_to_fit_a_margin(real):
    shot = real["msonline-dark-1.png"]
    position = demine.read(ImageOps.expand(cropped(shot, (265, 418, 429, 614)), 30, "white"))
    assert_right_but_for_doubts(position, codes(shot.rows)[5:11, 7:12])
    assert not demine.analyze(position).safe & {(2, 4), (5, 1)}


def test_no_row_is_lost(real):
    shot = real["antimine-2.png"]
    assert_right_but_for_doubts(demine.read(shot.path), codes(shot.rows))


@pytest.mark.parametrize("rim", [0, 0.4])
@pytest.mark.parametrize(("top", "left"), [(0, 0), (3, 8), (7, 21), (5, 14)])
@pytest.mark.parametrize("name", ["msonline-3.png", "xp-4.png"])
def test_a_crop_of_an_expert_board_is_offered_no_total(real, name, top, left, rim):
    position = demine.read(cells_of(real[name], top, left, 9, rim))
    assert position.cells.shape == (9, 9)
    assert not any("has 10" in note for note in position.notes)


def test_an_open_cell_is_not_the_move(real):
    result = run("move", real["libremines-3.png"].path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "there is no move: every covered cell is a mine" in result.stderr


@pytest.mark.parametrize(
    ("name", "left", "total"), [("hill-java-2.jpg", 7, 99), ("antimine-4.png", 15, 24)]
)
def test_the_counter_and_the_flags_make_the_total(real, name, left, total):
    result = run("analyze", real[name].path, "--mines-left", left, "--json")
    truth = demine.analyze(demine.Position(codes(real[name].rows), total))
    record = json.loads(result.stdout)
    assert (record["mine_total"], set(map(tuple, record["safe"]))) == (total, truth.safe)


def test_a_corner_with_the_games_total_is_answered_as_a_fragment(real, tmp_path):
    shot = real["msonline-8.png"]
    _, top, right, _ = shot.box
    cropped(shot, (right - 145, top - 10, right + 10, top + 145)).save(file := tmp_path / "a.png")
    result = run("analyze", file, "--mines", 10, "--json")
    record = json.loads(result.stdout)
    assert (result.exit_code, record["mine_total"], record["walls"]) == (0, None, ["top", "right"])
    assert [3, 0] not in record["safe"]
    assert "--walls all" in record["notes"][0]


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        pytest.param("android-chequer-1.png", 1410, id="a tiny 3 that is far likelier a 2"),
        pytest.param("win7-2.png", 2146, id="an arrow that makes a 1 into a 2"),
        pytest.param("win7-2.png", 2169, id="a board that is read many times"),
        pytest.param("gnome-1.png", 2408, id="blank and covered differ only in shade"),
        pytest.param("clone-9.jpg", 225358, id="a plain strip as high as a cell"),
        pytest.param("libremines-4.png", 226835, id="a window's background, two cells wide"),
        pytest.param("libremines-6.png", 226878, id="a margin of one cell, on a canvas"),
        pytest.param("win7-2.png", 386155, id="a lone 2 that is a 1 under an arrow"),
        pytest.param("android-chequer-1.png", 353425, id="covered cells in a blank one's colour"),
        pytest.param("android-chequer-1.png", 417423, id="a tiny 3 among twins that are 1s"),
        pytest.param("gnome-1.png", 418400, id="two plain faces that both pass for blank"),
        pytest.param("xp-11.png", 480158, id="a grey margin beside a cut column"),
        pytest.param("oltmann-2.png", 736897, id="a red 3 whose top looks like a 1"),
        pytest.param("android-tiles-1.jpg", 801377, id="an inked blank that looks covered"),
        pytest.param("gnome-1.png", 802410, id="a cut 1 that looks like a flag"),
    ],
)
def test_an_edit_that_misleads_the_networks_gives_no_false_verdict(real, name, seed):
    found = outcome(next(one for one in real.values() if one.path.name == name), seed)
    assert not any([found.is_refused, found.false_safe, found.false_mine, found.false_wall])


def test_a_busy_background_is_not_taken_for_cells():
    rows = ["H" * 16] * 7 + ["HHHHHH111HHHHHHH", "HHHHHH1H1HHHHHHH", "HHHHHH111HHHHHHH"]
    rows += ["H" * 16] * 6
    noise = np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8)
    desktop = Image.fromarray(noise).resize((800, 800))
    desktop.paste(draw_board(rows, 24), (200, 200))
    assert demine.read(np.asarray(desktop)).cells.tolist() == codes(rows).tolist()
