"""Pictures: what is drawn is looked for in the pixels."""

import io
import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from demine import FormatError, Position, analyze, best_move, hint, read
from demine.cli import app
from demine.formats.contents import annotated
from demine.formats.screenshots import decode, read_screenshot
from demine.report.marks import DOUBT_FILL, MINE_FILL, SAFE_FILL
from demine.report.pictures.draw import draw

SCREENSHOT = Path(__file__).parents[2] / "examples" / "screenshot.png"
SMALL = Position.parse("01FHH\n012HH\n001HH", 3)
LEFT, TOP, CELL = 24, 88, 32  # Of the board in the screenshot.


def pixels_of(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB")).astype(int)


def has(pixels, colour):
    return (abs(pixels - colour) <= 4).all(axis=-1)


def cells_mostly(pixels, colour, shape, left, top, cell):
    height, width = shape
    board = has(pixels, colour)[top : top + height * cell, left : left + width * cell]
    shares = board.reshape(height, cell, width, cell).mean(axis=(1, 3))
    return set(map(tuple, np.argwhere(shares > 0.2).tolist()))


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def test_our_own_drawing_has_each_mark_on_its_cell():
    pixels = pixels_of(draw(SMALL, analyze(SMALL)))
    assert cells_mostly(pixels, SAFE_FILL, (3, 5), 40, 40, 40) == {(0, 3)}
    assert cells_mostly(pixels, MINE_FILL, (3, 5), 40, 40, 40) == {(0, 2)}


@pytest.mark.large
@pytest.mark.parametrize("shrink", [1, 2])
def test_marks_land_on_the_cells_of_a_screenshot_and_small_cells_are_enlarged(shrink):
    shot = np.asarray(Image.open(SCREENSHOT).reduce(shrink))
    position = read(shot)
    analysis = analyze(position)
    pixels = pixels_of(draw(position, analysis, on=shot))
    assert analysis.safe
    assert cells_mostly(pixels, SAFE_FILL, position.cells.shape, CELL, TOP, CELL) == analysis.safe


@pytest.mark.large
def test_the_command_draws_what_python_does_and_leaves_other_cells_alone(tmp_path):
    result = run("move", SCREENSHOT, "--mines", 24, "--picture", tmp_path / "a.png")
    position = read(SCREENSHOT, 24)
    move, content = best_move(position), (tmp_path / "a.png").read_bytes()
    assert result.exit_code == 0
    assert content == draw(position, move, on=SCREENSHOT)
    height, width = position.cells.shape
    left = read_screenshot(decode(SCREENSHOT.read_bytes())).box[0]
    before = pixels_of(SCREENSHOT.read_bytes())[TOP:, left:][: height * CELL, : width * CELL]
    after = pixels_of(content)[TOP:, CELL:][: height * CELL, : width * CELL]
    changed = (before != after).any(axis=-1).reshape(height, CELL, width, CELL).mean(axis=(1, 3))
    marked = {one.cell for one in (move, *move.alternatives)}
    assert set(map(tuple, np.argwhere(changed > 0.2).tolist())) == marked


@pytest.mark.large
@pytest.mark.parametrize("command", ["analyze", "move", "hint"])
def test_a_doubt_is_marked_in_every_output(command, tmp_path):
    shot = np.array(Image.open(SCREENSHOT))
    blot = np.random.default_rng(1).integers(0, 256, (CELL // 4, CELL // 4, 3))
    shot[TOP + 3 * CELL :, LEFT + 3 * CELL :][:CELL, :CELL] = blot.repeat(4, 0).repeat(4, 1)
    Image.fromarray(shot).save(source := tmp_path / "blot.png")
    pictures = "--picture", tmp_path / "a.png", "--svg", tmp_path / "a.svg"
    assert [3, 3] in json.loads(run(command, source, "--json", *pictures).stdout)["doubts"]
    text = run(command, source).stdout
    assert "r4c4" in text.partition("Not read for sure")[2]
    assert next(line for line in text.splitlines() if line.startswith("4 ")).split()[5][0] == "?"
    assert "?" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
    cell = pixels_of((tmp_path / "a.png").read_bytes())[TOP + 3 * CELL :, 4 * CELL :][:CELL, :CELL]
    assert has(cell, DOUBT_FILL).sum() > 20


def test_doubts_are_drawn_from_python_too():
    doubted = annotated(Position.parse("1H\nHH", 1), doubts=((1, 1),))
    assert has(pixels_of(draw(doubted))[80:120, 80:120], DOUBT_FILL).any()
    assert not has(pixels_of(draw(Position.parse("1H\nHH", 1))), DOUBT_FILL).any()


def test_a_wall_is_solid_and_an_open_side_is_broken():
    position = Position.parse("1HHH\nHHHH", walls="top")
    dark = pixels_of(draw(position)).max(axis=-1)[:, 44:196] < 40
    assert dark[37].all()
    assert 0.3 < dark[122].mean() < 0.7
    paths = ElementTree.fromstring(draw(position, format="svg")).findall("{*}path")
    dashed = {path[0].text: "stroke-dasharray" in path.attrib for path in paths}
    assert dashed == {"top: wall": False} | {
        f"{side}: open side": True for side in ("bottom", "left", "right")
    }


@pytest.mark.parametrize("command", ["analyze", "move", "hint"])
@pytest.mark.parametrize(
    ("name", "kind"), [("a.png", "PNG"), ("a.JPG", "JPEG"), ("a.webp", "WEBP"), ("a", "PNG")]
)
def test_a_file_holds_what_its_name_says(command, name, kind, tmp_path):
    assert run(command, "-", "--picture", tmp_path / name, stdin=str(SMALL)).exit_code == 0
    with Image.open(tmp_path / name) as image:
        assert image.format == kind


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--picture", "a.svg"], "--svg"),
        (["--picture", "a.pdf"], ".png"),
        (["--svg", "a.png"], ".svg"),
        (["--picture", "-"], "--output"),
        (["--picture", "a.png", "--output", "a.png"], "--output"),
        (["--picture", "in.png"], "is the input"),
    ],
)
def test_a_wrong_name_is_refused_and_nothing_is_written(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.png").write_bytes(SCREENSHOT.read_bytes())
    result = run("hint", "in.png", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [SCREENSHOT.read_bytes()]


@pytest.mark.parametrize(
    ("arguments", "keywords", "words"),
    [
        (("1H",), {}, "Position"),
        ((SMALL, "safe"), {}, "an answer is"),
        ((SMALL, analyze(Position.parse("1H", 1))), {}, "another position"),
        ((SMALL, best_move(Position.parse("H1H", 1))), {}, "another position"),
        ((SMALL, hint(SMALL), "pdf"), {}, "not 'pdf'"),
        ((SMALL, None, "svg"), {"on": SCREENSHOT}, "not 'svg'"),
        ((SMALL,), {"on": "board.png"}, "Path"),
        ((SMALL,), {"on": b"1H"}, "no screenshot"),
        pytest.param((SMALL,), {"on": SCREENSHOT}, "16x8", marks=pytest.mark.large),
    ],
)
def test_draw_names_what_is_wrong(arguments, keywords, words):
    with pytest.raises(FormatError, match=words):
        draw(*arguments, **keywords)
