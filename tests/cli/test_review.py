import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import demine
from demine.cli import app
from demine.coach.many import review_many
from tests.coach.recording import WRITERS, evf, played, record, script

ROWS = ["...*", "..*.", "...."]
GAME = record(ROWS, "open r1c1, open r2c4, flag r1c3, chord r1c2")
WIN = "open r1c1, open r1c3, open r3c3, open r2c4, open r3c4"


def run(*arguments, stdin=GAME):
    command = ["review", *map(str, arguments)]
    return CliRunner().invoke(app, command, input=stdin, catch_exceptions=False)


def test_version_1_of_the_json():
    review = json.loads(run("-", "--json").stdout)
    first, guess, chord = review["moves"]
    released = {
        "version": 1,
        "width": 4,
        "height": 3,
        "mines": 2,
        "bbbv": 5,
        "time": 3,
        "player": "Tester",
        "mode": 0,
        "outcome": "lost",
        "guesses": 1,
        "survival_chance": pytest.approx(2 / 3),
        "notes": [],
        "layout": [[0, 3], [1, 2]],
        "end": "4x3x2\n01FH\n01H2\n01HH\n",
    }
    assert {key: review[key] for key in released} == released
    released = {
        "time": 0,
        "action": "click",
        "cell": [0, 0],
        "targets": [[0, 0]],
        "verdict": "first_click",
        "safety": 1,
        "best_cell": None,
        "best_safety": None,
        "proof": [],
        "exploded": [],
        "changes": [],
    }
    assert {key: first[key] for key in released} == released
    assert guess["best_cell"] in guess["proof"][-1]["cells"]
    assert (chord["action"], chord["verdict"], chord["exploded"]) == ("chord", "mine", [[1, 2]])
    assert (chord["wrong_flag"], review["stats"]["clicks"], review["file"]) == ([0, 2], 4, "-")


def test_the_text_leads_with_the_summary():
    text = " ".join(run("-").stdout.split())
    parts = (
        "3BV 5, played by Tester Lost after 3 s: 2 3BV solved, 0.67 3BV/s",
        "Clicks: 4 (2 left, 1 right, 1 chord), 1 wasted IOE 0.50",
        "Guesses: 1 (0 forced, 1 needless) Chance of surviving them all: 66.67%",
        "Move 3, chord r1c2, lost the game. The flag at r1c3 is provably wrong",
        "the nearest safe cell was r1c3",
        "1 0.00 click r1c1 first click",
        "2 1.00 click r2c4 needless guess 66.7% r1c3",
        "3 3.00 chord r1c2 provable mine 0% r",
        "This hit a mine at r2c3.",
    )
    places = [text.index(part) for part in parts]
    assert places == sorted(places)
    assert "first click" not in run("-", "--brief").stdout


def test_a_run_of_safe_moves_takes_one_line_unless_all_are_wanted():
    data = evf(played("8x8x10", 1))
    safe = sum(move.verdict == "safe" for move in demine.review(data).moves)
    counts = [
        run("-", *flags, stdin=data).stdout.count("  proven safe") for flags in ([], ["--all"])
    ]
    assert counts[0] < 5 < counts[1] == safe


def test_one_move_is_shown_with_its_odds():
    assert "2 |   .   1   * 33%" in run("-", "--move", 2).stdout


@pytest.mark.parametrize(
    "arguments",
    [["-", "--move", 4], ["-", "--json", "--csv"], ["no.avf"], ["a", "b", "--move", 1]],
)
def test_bad_usage(arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_cut_file_is_one_line_on_standard_error():
    result = run("-", stdin=GAME[:60])
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr == "demine: the EVF file is cut short: it ends in its events\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games" / "old").mkdir(parents=True)
    files = {
        "a.evf": GAME,
        "b.avf": GAME[:60],
        "notes.txt": b"Not a replay.",
        "._a.evf": b"\0\5\x16\7",
        "old/renamed.bin": WRITERS["2007.mvf"](script(ROWS, WIN)),
    }
    for name, data in files.items():
        (tmp_path / "games" / name).write_bytes(data)
    return "games"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_file_in_a_folder_is_reported_and_the_rest_go_on(folder, jobs):
    result = run(folder, "--json", "--jobs", jobs)
    assert result.exit_code == 2
    assert (
        result.stderr == "demine: games/b.avf: the EVF file is cut short: it ends in its events\n"
    )
    lines = result.stdout.splitlines(keepends=True)
    assert lines == [
        run(name, "--json").stdout for name in ("games/a.evf", "games/old/renamed.bin")
    ]


def test_the_text_for_many(folder):
    text = " ".join(run(folder).stdout.split())
    for part in (
        "4x3x2 lost 3.00 5 0.67 0.50 0 1 games/a.evf",
        "4x3x2 2 1 4.00 4.00",
        "Wrong flags: 1 game lost",
        "1 file could not be reviewed",
    ):
        assert part in text
    assert "a.evf" not in run(folder, "--brief").stdout


def test_names_stay_text_in_the_table_and_the_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["=1+1.evf", "@<b>&\1.evf"]
    for name in names:
        (tmp_path / name).write_bytes(record(ROWS, WIN, player=b' -2+3,"x"'))
    result = run(*names, "--csv", "--svg", "trend.svg")
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert [row["file"] for row in rows] == ["'=1+1.evf", "'@<b>&?.evf"]
    assert (rows[0]["player"], rows[0]["ioe"], result.exit_code) == ('\'-2+3,"x"', "1.0", 0)
    picture = (tmp_path / "trend.svg").read_text()
    assert "@<b>&?.evf: 1.25" in "".join(ElementTree.fromstring(picture).itertext())
    overview = review_many(names, jobs=1)
    assert (overview.csv(), overview.svg()) == (result.stdout, picture)


def test_no_replay_is_written_over(folder):
    result = run(folder, "--csv", "--output", "games/a.evf")
    assert (result.exit_code, "would be lost" in result.stderr) == (2, True)


def test_a_budget_passed_in_every_failure_is_a_limit(folder):
    assert run("games/a.evf", "games/a.evf", "--budget", 1, "--jobs", 1).exit_code == 3


@pytest.mark.parametrize("flag", ["--svg", "--output"])
def test_a_replay_that_stands_where_a_name_was_forgotten_is_kept(folder, flag):
    result = run(flag, "games/a.evf", "games/old/renamed.bin")
    assert (result.exit_code, "would be lost" in result.stderr) == (2, True)
    assert Path("games/a.evf").read_bytes() == GAME


def test_the_trend_is_not_written_under_another_pictures_name(folder):
    assert run("-", "--svg", "trend.png").exit_code == 2


def test_a_guess_that_cost_nothing_is_not_among_the_costliest():
    text = run("-", stdin=record(["*...", "...."], "open r1c4, open r2c1")).stdout
    assert ("Guesses: 1" in text, "Costliest" in text) == (True, False)
