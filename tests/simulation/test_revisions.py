"""Two revisions of a policy are different players, so no rate may cover both."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from demine import FormatError, compare, simulate
from demine.cli import app
from demine.play.policies import REVISIONS
from tests.simulation import bots

PLAY = partial(simulate, "4x4x4", seed=5, policy="fast", jobs=1)
COMPARE = partial(compare, "4x4x4", seed=5, policy="fast", against=bots.first_covered)
OLD_RUN = Path(__file__).parents[1] / "release/a2a4163/checkpoint-both.json"
VERSION_3 = """{"format": "demine checkpoint", "version": 3,
"settings": {"board": "4x4x4", "seed": "5", "first_click": "safe", "policies": "fast",
             "revisions": "2"},
"tally": {"games": 10, "won_by_all": 4, "wins": [4], "guesses": [20], "needless_guess": [0],
          "mine": [0], "unjudged": [0], "cpu_seconds": [4.0]},
"older_games": [4], "untimed_games": 0, "seconds": 5.0,
"milestones": [{"revisions": ["1"], "seconds": 1.0,
                "tally": {"games": 4, "won_by_all": 1, "wins": [1], "guesses": [8],
                          "needless_guess": [0], "mine": [0], "unjudged": [0],
                          "cpu_seconds": [1.0]}}]}
"""


@pytest.fixture
def checkpoint(tmp_path):
    return tmp_path / "run.json"


def rates(result):
    return result.win_rate, result.interval, result.guesses_per_game, result.cpu_seconds_per_game


def parts(result):
    return [(part.revision, part.games, part.wins) for part in result.revisions]


def wins_in(start, stop):
    return PLAY(stop).wins - (PLAY(start).wins if start else 0)


def test_each_revision_stays_apart_through_every_resume(checkpoint, monkeypatch):
    for revision, games in [(10, 20), (11, 30), (11, 50), (12, 50), (13, 90)]:
        monkeypatch.setitem(REVISIONS, "fast", revision)
        result = PLAY(games, checkpoint=checkpoint)
    assert result == PLAY(90) == PLAY(90, checkpoint=checkpoint)
    assert (result.revision, result.older_games, rates(result)) == ("mixed", 50, (None,) * 4)
    assert parts(result) == [
        ("10", 20, wins_in(0, 20)),
        ("11", 30, wins_in(20, 50)),
        ("13", 40, wins_in(50, 90)),
    ]
    assert result.revisions[0].interval == PLAY(20).interval
    assert result.revisions[2].win_rate == wins_in(50, 90) / 40
    monkeypatch.setitem(REVISIONS, "fast", 12)
    with pytest.raises(FormatError, match="version is 13"):
        PLAY(100, checkpoint=checkpoint)


def test_a_finished_run_gives_its_stored_totals(checkpoint, monkeypatch):
    stored, content = PLAY(20, checkpoint=checkpoint), checkpoint.read_bytes()
    monkeypatch.setitem(REVISIONS, "fast", 1000)
    result = PLAY(20, checkpoint=checkpoint)
    assert (result, rates(result), result.revision) == (stored, rates(stored), stored.revision)
    assert (result.older_games, result.revisions, checkpoint.read_bytes()) == (20, (), content)


def test_a_comparison_has_a_difference_for_each_pair_of_revisions(checkpoint, monkeypatch):
    early = COMPARE(20, checkpoint=checkpoint)
    monkeypatch.setitem(REVISIONS, "fast", 1000)
    result, whole = COMPARE(50, checkpoint=checkpoint), COMPARE(50)
    assert (result, result.difference, result.interval) == (whole, None, None)
    assert (result.first.win_rate, result.second.win_rate) == (None, whole.second.win_rate)
    before, after = result.revisions
    assert (before, before.interval) == (early, early.interval)
    assert after.only_first == whole.only_first - early.only_first
    assert after.difference == pytest.approx((50 * whole.difference - 20 * early.difference) / 30)


def test_version_3_is_read(checkpoint):
    checkpoint.write_text(VERSION_3)
    result = PLAY(10, checkpoint=checkpoint)
    assert parts(result) == [("1", 4, 1), ("2", 6, 3)]
    assert [(one.cpu_seconds_per_game, one.seconds) for one in result.revisions] == [
        (0.25, 1),
        (0.5, 4),
    ]


@pytest.mark.parametrize(
    "damage", [('"games": 4', '"games": 11'), ('["1"]', "[1]"), ('["1"]', "[]"), ("1.0,", "9.0,")]
)
def test_a_damaged_milestone_is_refused(checkpoint, damage):
    checkpoint.write_text(VERSION_3.replace(*damage))
    with pytest.raises(FormatError, match="is damaged"):
        PLAY(10, checkpoint=checkpoint)


@pytest.mark.parametrize(("older", "revision", "rate"), [(4, "mixed", None), (10, "earlier", 0.4)])
def test_version_2_with_games_of_an_earlier_revision(checkpoint, older, revision, rate):
    record = json.loads(VERSION_3) | {"version": 2, "older_games": [older]}
    record["settings"]["revisions"] = str(REVISIONS["fast"])
    del record["milestones"]
    checkpoint.write_text(json.dumps(record))
    result = PLAY(10, checkpoint=checkpoint)
    assert (result.wins, result.older_games, result.win_rate) == (4, older, rate)
    result = PLAY(30, checkpoint=checkpoint)
    assert parts(result) == [(revision, 10, 4), (str(REVISIONS["fast"]), 20, wins_in(10, 30))]
    assert (result.win_rate, result.revisions[0].win_rate) == (None, rate)


def test_the_command_gives_no_rate_over_two_revisions(checkpoint):
    shutil.copy(OLD_RUN, checkpoint)
    command = ["simulate", "7x6x9", "--against", "fast", "--games", "13", "--jobs", "1"]
    run = partial(CliRunner().invoke, app)
    lines = run([*command, "--checkpoint", str(checkpoint)]).stdout.splitlines()
    assert all("%" not in line for line in lines if line.startswith(("best:", "fast:")))
    assert lines[2].startswith("  3 games by revision 3: 3 wins, 100.00%")
    assert lines[3].startswith(f"  10 games by revision {REVISIONS['best']}: ")
    assert lines[8].startswith("Difference in 3 games, revision 3 against revision 2: +33.33")
    record = json.loads(run([*command, "--checkpoint", str(checkpoint), "--json"]).stdout)
    for one in (record, record["against"]):
        assert (one["win_rate"], one["interval"]) == (None, None)
        assert [part["games"] for part in one["revisions"]] == [3, 10]
        assert sum(part["wins"] for part in one["revisions"]) == one["wins"]
    assert (record["games"], record["difference"], record["difference_interval"]) == (
        13,
        None,
        None,
    )
    assert record["comparisons"][0]["difference"] == 1 / 3
