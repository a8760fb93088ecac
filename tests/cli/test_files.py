"""No command loses a file that the user did not mean to replace."""

import io
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import ExifTags, Image

import demine
from demine.cli import app
from demine.formats.table import LAYOUT_FORMATS, POSITION_FORMATS

EXAMPLES = Path(__file__).parents[2] / "examples"
SIMULATE = "simulate 4x4x2 --games 3 --seed 1 --jobs 1"
GENERATE = "generate 5x4x3 --seed 1 --jobs 1"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def photo(kind):
    stream = io.BytesIO()
    Image.new("RGB", (8, 8)).save(stream, kind)
    return stream.getvalue()


FILES = {
    "p.mine": b"5x3x3\n01FHH\n012HH\n001HH\n",
    "game.evf": (EXAMPLES / "game.evf").read_bytes(),
    "games/a.evf": (EXAMPLES / "game.evf").read_bytes(),
    "shot.png": (EXAMPLES / "screenshot.png").read_bytes(),
    "pol.py": b"from demine import best_move\nchoose = lambda position: best_move(position).cell\n",
}
OTHER_PEOPLES = [
    *(FILES[name] for name in ("game.evf", "shot.png", "pol.py")),
    *map(photo, ("JPEG", "WEBP")),
    b"My notes\n",
    b"\n",
    b"9x9, 10 mines\n\nMy best time is 7 s. Drawn by demine\n",
    b"5x3x3\n01FHH\n012HH\n001HH\nWhy is r1c4 safe?\n",
    b"layout 2x1x1\n.*\nMy favourite\n",
    b'{"version": 1, "board": "9x9x10", "width": 9}\n',
    b'{"version": 1, "width": 9, "height": 9, "mines": 10}\n',
    b"file,player,time\na.avf,Ann,7.5\n",
    b'<svg xmlns="http://www.w3.org/2000/svg">\n<title>Drawn by demine</title></svg>\n',
    b"https://example.org/\n",
]
# The commands that write each kind of output. The file's name comes last.
WRITERS = {
    "analysis": ["analyze p.mine -o", "analyze p.mine --json -o"],
    "move": ["move p.mine -o", "move p.mine --json -o"],
    "hint": ["hint p.mine -o", "hint p.mine --json -o", "hint p.mine --spoiler-free -o"],
    "review": [
        *(f"review game.evf {form} -o" for form in ("", "--json", "--move 2")),
        *(f"review games --jobs 1 {form} -o" for form in ("", "--json", "--brief")),
    ],
    "table": ["review game.evf --csv -o"],
    "simulation": [f"{SIMULATE} {form} -o" for form in ("", "--json", "--against fast")],
    "log": [f"{SIMULATE} --log"],
    "checkpoint": [f"{SIMULATE} --checkpoint"],
    "generated": [f"{GENERATE} -o", f"{GENERATE} --count 3 -o"],
    **{name: [f"convert p.mine --to {name} -o"] for name in POSITION_FORMATS},
}
for name in LAYOUT_FORMATS:
    WRITERS.setdefault(name, []).append(f"convert game.evf --to {name} -o")
    if name != "text":
        WRITERS[name].append(f"{GENERATE} --count {1 if name == 'mbf' else 3} --to {name} -o")
WRITERS["svg"] += ["hint p.mine --picture", "move p.mine --svg", "review game.evf --svg"]
COMMANDS = [command for commands in WRITERS.values() for command in commands]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games").mkdir()
    for name, content in FILES.items():
        Path(name).write_bytes(content)


def run(command, stdin=None):
    return CliRunner().invoke(app, shlex.split(command), input=stdin, catch_exceptions=False)


def in_a_shell(command):
    line = f"{shlex.quote(sys.executable)} -B -m demine {command}"
    return subprocess.run(line, shell=True, capture_output=True, text=True, timeout=60)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(command, cause):
    before, result = contents(), run(command)
    assert (result.exit_code, result.stdout, contents()) == (2, "", before), command
    assert cause in result.stderr


@posix_only
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("hint --picture *.png", "a.png is not a picture that demine drew"),
        ("simulate beginner --log notes.txt", "--force"),
        ("simulate beginner --policy pol:choose --output pol.py --force", "is the input"),
        ("analyze p.mine --output game.evf", "game.evf is not an analysis"),
        ("analyze - --output p.mine --force < p.mine", "is the input"),
        ("convert /dev/stdin --output p.mine < p.mine", "is the input"),
        ("review - --output game.evf --force < game.evf", "is the input"),
        ("analyze p.mine --svg notes.txt --force >> notes.txt", "would replace"),
    ],
)
def test_slips_in_a_shell(command, cause):
    Path("a.png").write_bytes(FILES["shot.png"])
    Path("notes.txt").write_text("My notes\n")
    before, result = contents(), in_a_shell(command)
    assert (result.returncode, result.stdout, contents()) == (2, "", before)
    assert cause in result.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_runs_twice_and_replaces_other_files_only_by_force(command):
    out = Path("out")
    for content in OTHER_PEOPLES:
        out.write_bytes(content)
        assert_refused(f"{command} out", "--force")
    assert run(f"{command} out --force").exit_code == 0
    assert out.read_bytes() not in (b"", content)
    assert run(f"{command} out").exit_code == 0
    out.write_bytes(b"")
    assert (run(f"{command} out").exit_code, bool(out.read_bytes())) == (0, True)


@pytest.mark.parametrize("kind", WRITERS)
def test_no_output_is_taken_for_one_of_another_kind(kind):
    for command in WRITERS[kind]:
        assert run(f"{command} out --force").exit_code == 0
        for other in WRITERS.keys() - {kind}:
            assert_refused(f"{WRITERS[other][0]} out", "--force")


def test_a_typed_position_is_no_analysis():
    Path("typed.mine").write_bytes(FILES["p.mine"])
    assert_refused("analyze p.mine --output typed.mine", "is not an analysis")


@pytest.mark.parametrize(
    "command",
    [
        "analyze",
        "move",
        "hint",
        "hint --spoiler-free",
        "hint --cell r1c3",
        "hint --json",
        "convert",
    ],
)
@pytest.mark.parametrize(
    "position",
    [
        "3x1x1\nHHH",  # Nothing is open.
        "3x1x1\n01H",  # Won.
        "3x1x1\nH1H",  # A guess.
        "3x1x2\nH1H",  # The total is impossible.
        "3x1x1\n10H",  # So are the clues.
        "01H",
        "01HH\n12HH\nHHHH",
        "3x1 walls all\n01H",
        f"120x2x1\n1{'H' * 119}\n{'H' * 120}",  # It comes in panels.
    ],
    ids=range(9),
)
def test_every_shape_of_answer_is_known_again(command, position):
    first, second = (run(f"{command} - --output out", position) for _ in range(2))
    assert (second.exit_code, second.stderr) == (first.exit_code, first.stderr)


@pytest.mark.large
@pytest.mark.parametrize("form", [*LAYOUT_FORMATS, "mine"])
def test_a_huge_board_is_known_again(form):
    rows = ["." * 255] * 2 + ["*" * 255] * 253
    Path("huge.txt").write_text("\n".join([f"layout 255x255x{255 * 253} start r1c1", *rows]))
    assert [run(f"convert huge.txt --to {form} -o out").exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("name", ["out.png", "out.jpg", "out.webp"])
def test_a_picture_says_that_demine_drew_it(name):
    assert [run(f"hint p.mine --picture {name}").exit_code for _ in range(2)] == [0, 0]
    with Image.open(name) as image:
        assert image.getexif()[ExifTags.Base.Software] == "Drawn by demine"
    assert_refused(f"hint {name} --picture {name}", "is the input")


@posix_only
@pytest.mark.parametrize("name", ["p.mine", "games/../p.mine", "soft", "hard", "here/p.mine"])
def test_an_input_is_never_replaced_under_any_name(name):
    Path("soft").symlink_to("p.mine")
    Path("here").symlink_to(".")
    os.link("p.mine", "hard")
    assert_refused(f"convert p.mine --force --output {name}", "is the input")
    assert_refused(f"analyze {name} --force --svg p.mine", "is the input")


def test_a_reviewed_folder_may_take_outputs_but_keeps_its_replays():
    assert_refused("review games --force --svg games/a.evf", "is the input")
    command = "review games --jobs 1 --json --output games/all.json --svg games/trend.svg"
    assert [run(command).exit_code for _ in range(2)] == [0, 0]


def test_one_refusal_stops_every_output():
    assert_refused("hint p.mine --svg new.svg --picture new.png --output pol.py", "pol.py is not")
    assert_refused(f"{SIMULATE} --checkpoint new --log newer --output pol.py", "pol.py is not")
    assert_refused(f"{SIMULATE} --checkpoint new --log games/../new --force", "would replace")


def test_numbered_files_are_all_checked_first():
    Path("[b]-03.txt").write_text("My notes\n")
    command = f"{GENERATE} --output '[b]-{{n}}.txt' --count"
    assert_refused(f"{command} 10", "[b]-03.txt is not")
    assert [run(f"{command} 4").exit_code for _ in range(2)] == [0, 0]


@posix_only
def test_devices_and_open_streams_are_written():
    assert run("hint p.mine --output /dev/null --svg /dev/null --picture /dev/null").exit_code == 0
    Path("notes.txt").write_text("My notes\n")
    for options in ("--output /dev/stdout --log /dev/null >>", "--log /dev/fd/3 3>>"):
        assert in_a_shell(f"{SIMULATE} {options} notes.txt").returncode == 0
    lines = Path("notes.txt").read_text().splitlines()
    assert (lines[0], lines[1][:4], lines[-1][:10]) == ("My notes", "4x4,", '{"version"')


@pytest.mark.parametrize("play", [demine.simulate, demine.compare])
@pytest.mark.parametrize("keyword", ["log", "checkpoint"])
def test_python_has_the_same_rule(play, keyword, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.delitem(sys.modules, "pol", raising=False)
    with pytest.raises(demine.FormatError, match="is the input"):
        play("4x4x2", 2, policy="pol:choose", force=True, **{keyword: "pol.py"})
    with pytest.raises(demine.FormatError, match="force=True"):
        play("4x4x2", 2, **{keyword: "p.mine"})
    assert all(Path(name).read_bytes() == content for name, content in FILES.items())
    for force in (True, False):
        assert play("4x4x2", 2, jobs=1, force=force, **{keyword: "p.mine"})
    assert b'"board": "4x4x2"' in Path("p.mine").read_bytes()


def test_force_lets_a_resumed_run_start_its_log_again_but_never_drops_a_checkpoint():
    run(f"{SIMULATE} --checkpoint run.json --log whole")
    assert run(f"{SIMULATE} --checkpoint run.json --log p.mine --force").exit_code == 0
    assert Path("p.mine").read_bytes() == Path("whole").read_bytes()
    assert_refused(f"{SIMULATE} --checkpoint run.json --policy fast --force", "policy is best")
