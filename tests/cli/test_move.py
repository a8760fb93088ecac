import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from demine.cli import app
from tests.reference import read_cases

ENDGAME = read_cases("endgames")[0]


def run(*arguments, stdin=ENDGAME["position"]):
    command = ["move", "-", *map(str, arguments)]
    return CliRunner().invoke(app, command, input=stdin, catch_exceptions=False)


def test_version_1_of_the_json():
    record = json.loads(run("--json", stdin="3x1x1\nH1H\n").stdout)
    assert record.pop("reason").startswith("Nothing is safe")
    assert record == {
        "version": 1,
        "cell": [0, 0],
        "safety": 0.5,
        "win_chance": "1/2",
        "score": 0.5,
        "measure": "chance of winning",
        "alternatives": [{"cell": [0, 2], "safety": 0.5, "score": 0.5}],
        "notes": [],
        "mine_total": 1,
        "walls": ["top", "bottom", "left", "right"],
        "density": None,
        "doubts": [],
    }


def test_the_move_is_marked_on_the_board_and_in_the_picture(tmp_path):
    row, column = json.loads(run("--json").stdout)["cell"]
    result = run("--svg", tmp_path / "move.svg")
    assert [row, column] in ENDGAME["best"]
    assert result.stdout.splitlines()[4 + row].split("|")[1].split()[column] == "A"
    assert f"Open r{row + 1}c{column + 1}." in result.stdout
    assert ENDGAME["win_chance"] in result.stdout
    assert "A" in ElementTree.parse(tmp_path / "move.svg").getroot().itertext()


def test_a_certain_win_needs_no_fraction():
    assert "with perfect play: 100%\n" in run(stdin="3x1x1\n1HH\n").stdout


def test_the_first_click_rule():
    untouched = "9x9x10\n" + "HHHHHHHHH\n" * 9
    record = json.loads(run("--json", "--first-click", "opening", stdin=untouched).stdout)
    assert (record["cell"], record["safety"], record["win_chance"]) == ([2, 2], 1, None)


@pytest.mark.parametrize(
    ("arguments", "stdin", "code"),
    [
        ([], "2x1x1\n2H\n", 1),
        ([], "2x1x1\n1H\n", 2),
        (["--policy", "clever"], "3x1x1\nH1H\n", 2),
        (["--budget", 1], "3x1x1\nH1H\n", 3),
    ],
)
def test_exit_codes(arguments, stdin, code):
    result = run(*arguments, stdin=stdin)
    assert (result.exit_code, result.stdout) == (code, "")
    assert result.stderr.startswith("demine: ")


def test_a_move_in_a_fragment_claims_no_chance_of_winning():
    options = "--walls", "all", "--density", 0.1
    record = json.loads(run(*options, "--json", stdin="H1HH").stdout)
    assert (record["cell"], record["win_chance"], record["mine_total"]) == ([0, 3], None, None)
    text = run(*options, stdin="H1HH").stdout
    assert "winning" not in text
    assert "--mines" in text
