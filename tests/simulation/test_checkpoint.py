import json
import sys
from functools import partial

import pytest

from demine import DemineError, FormatError, compare, simulate
from demine.play import policies
from demine.report.text.simulation import simulation_text
from demine.simulation.policy import identify
from tests.simulation import bots
from tests.simulation.commands import BOTS, SIMULATE, games_in, started, wait_until

RUN = {"board": "3x3x1", "games": 10, "seed": 5, "policy": "fast", "jobs": 1}
VERSION_1 = """{"format": "demine checkpoint", "version": 1,
"settings": {"board": "3x3x1", "seed": "5", "first_click": "safe", "policies": "fast",
             "revisions": "1"},
"tally": {"games": 10, "wins": [3], "guesses": [70], "won_by_all": 3}, "seconds": 2.5}
"""
VERSION_2 = """{"format": "demine checkpoint", "version": 2,
"settings": {"board": "3x3x1", "seed": "5", "first_click": "safe", "policies": "fast",
             "revisions": "REVISION"},
"tally": {"games": 10, "won_by_all": 3, "wins": [3], "guesses": [70], "needless_guess": [3],
          "mine": [2], "unjudged": [1], "cpu_seconds": [2.0]},
"older_games": [4], "untimed_games": 2, "seconds": 2.5}
"""


@pytest.fixture
def checkpoint(tmp_path):
    return tmp_path / "run.json"


def assert_refused(checkpoint, cause, run=simulate, **changes):
    before = checkpoint.read_bytes()
    with pytest.raises(FormatError, match=cause):
        run(**RUN | changes, checkpoint=checkpoint)
    assert checkpoint.read_bytes() == before


@pytest.mark.large
def test_a_killed_run_resumes_to_the_same_totals(checkpoint):
    run = ["beginner", "--games", 10**9, "--seed", 2, "--policy", "fast", "--jobs", 2]
    with started(*SIMULATE, *run, "--checkpoint", checkpoint) as process:
        wait_until(lambda: games_in(checkpoint))
        process.kill()
        process.wait()
    saved, reports = games_in(checkpoint), []
    play = partial(simulate, "beginner", saved + 500, seed=2, policy="fast")
    assert play(checkpoint=checkpoint, jobs=1, progress=reports.append) == play()
    assert reports[0].games == saved + 1


def test_an_interrupted_comparison_resumes_with_the_seed_that_it_drew(checkpoint):
    def interrupt(so_far):
        if so_far.first.games > 10:
            raise KeyboardInterrupt

    play = partial(compare, "3x3x2", 60, policy="fast", against=bots.first_covered)
    with pytest.raises(KeyboardInterrupt):
        play(checkpoint=checkpoint, progress=interrupt)
    assert 10 < games_in(checkpoint) < 60
    resumed = play(checkpoint=checkpoint)
    assert resumed == play(seed=resumed.first.seed)
    assert list(checkpoint.parent.iterdir()) == [checkpoint]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_is_still_read(checkpoint, monkeypatch, encoding):
    monkeypatch.setitem(policies.REVISIONS, RUN["policy"], 1)
    checkpoint.write_text(VERSION_1, encoding, newline="\r\n")
    result = simulate(**RUN, checkpoint=checkpoint)
    assert (result.wins, result.guesses, result.games_per_second) == (3, 70, 4)
    assert result.losses["forced_guess"] == 7


def test_an_empty_file_starts_a_run_and_any_seed_fits_in_it(checkpoint):
    checkpoint.touch()
    first = simulate(**RUN | {"seed": -(10**5000)}, checkpoint=checkpoint)
    assert simulate(**RUN | {"seed": None}, checkpoint=checkpoint) == first


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"board": "3x3x2"}, "board is 3x3x1, not 3x3x2"),
        ({"seed": 6}, "seed is 5, not 6"),
        ({"first_click": "opening"}, "first click is safe, not opening"),
        ({"policy": "best"}, "policy is fast, not best"),
        ({"policy": f"{BOTS}:slow"}, "policy is fast"),
        ({"run": compare, "against": "best"}, "not fast against best"),
        ({"games": 9}, "already holds 10 games"),
    ],
)
def test_other_settings_are_refused(checkpoint, changes, cause):
    simulate(**RUN, checkpoint=checkpoint)
    assert_refused(checkpoint, cause, **changes)


def test_version_1_has_no_cpu_time_and_no_verdicts_for_a_users_policy(checkpoint):
    name = f"{BOTS}:first_covered"
    old = VERSION_1.replace('"fast"', f'"{name}"').replace('"1"', f'"{identify(name).revision}"')
    checkpoint.write_text(old)
    result = simulate(**RUN | {"policy": name}, checkpoint=checkpoint)
    assert (result.losses["unjudged"], result.cpu_seconds_per_game) == (7, None)
    assert "7 not judged" in simulation_text(result, 10)
    result = simulate(**RUN | {"policy": name, "games": 40}, checkpoint=checkpoint)
    assert (result.losses["unjudged"], sum(result.losses.values())) == (7, 40 - result.wins)
    assert result.cpu_seconds_per_game is not None


def test_version_2_is_read(checkpoint):
    checkpoint.write_text(VERSION_2.replace("REVISION", str(policies.REVISIONS["fast"])))
    result = simulate(**RUN, checkpoint=checkpoint)
    assert result.losses == {"forced_guess": 1, "needless_guess": 3, "mine": 2, "unjudged": 1}
    assert (result.wins, result.cpu_seconds_per_game, result.older_games) == (3, None, 4)
    checkpoint.write_text(checkpoint.read_text().replace("[4]", "[0]"))
    assert simulate(**RUN, checkpoint=checkpoint).cpu_seconds_per_game == 0.25


def test_a_second_run_on_a_checkpoint_is_refused_by_any_name(checkpoint, tmp_path):
    (tmp_path / "link.json").symlink_to(checkpoint)

    def intrude(_):
        with pytest.raises(DemineError, match=r"link\.json is in use by another run"):
            simulate(**RUN, checkpoint=tmp_path / "link.json")

    assert simulate(**RUN, checkpoint=checkpoint, progress=intrude).games == 10
    assert simulate(**RUN, checkpoint=tmp_path / "link.json").games == 10


@pytest.mark.parametrize(
    "definition",
    [
        "def choose(position): return first_covered(position)",
        "choose = first_covered",
        "import functools; choose = functools.partial(first_covered)",
    ],
)
def test_an_edited_policy_is_refused(checkpoint, tmp_path, monkeypatch, definition):
    module = tmp_path / "edited_bot.py"
    monkeypatch.syspath_prepend(tmp_path)
    source = f"from {BOTS} import *\n{definition}\n"
    module.write_text(source)
    simulate(**RUN | {"policy": "edited_bot:choose"}, checkpoint=checkpoint)
    module.write_text(source.replace("first", "last"))
    del sys.modules["edited_bot"]
    assert_refused(checkpoint, "policy version", policy="edited_bot:choose")
    del sys.modules["edited_bot"]


def test_a_policy_with_no_name_of_its_own_cannot_have_a_checkpoint(checkpoint):
    with pytest.raises(DemineError, match=r"bots:first_covered .* top level of a module"):
        simulate(**RUN | {"policy": partial(bots.first_covered)}, checkpoint=checkpoint)
    assert not checkpoint.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"my notes\n", "not a checkpoint"),
        (b"\xff\x80\x00", "not a checkpoint"),
        (b"[" * 100_000, "not a checkpoint"),
        (b" " * 2**21, "not a checkpoint"),
        (b'{"version": 1, "games": 10}', "not a checkpoint"),
        (VERSION_1[:-20].encode(), "damaged"),
        (VERSION_1.replace('"version": 1', '"version": 4').encode(), "format version 4"),
    ],
    ids=range(7),
)
def test_another_kind_of_file_is_refused(checkpoint, content, cause):
    checkpoint.write_bytes(content)
    assert_refused(checkpoint, cause)


@pytest.mark.parametrize("junk", [None, -1, "x", [], [11], {}, float("nan")])
def test_a_damaged_value_is_refused(checkpoint, junk):
    simulate(**RUN, checkpoint=checkpoint)
    record = json.loads(checkpoint.read_text())
    for section in (record, record["settings"], record["tally"]):
        for key, value in section.items():
            if junk != value and (junk != [11] or key not in ("guesses", "cpu_seconds")):
                section[key] = junk
                checkpoint.write_text(json.dumps(record))
                section[key] = value
                assert_refused(checkpoint, "left as it is")


def test_a_file_that_cannot_be_written_costs_no_games(tmp_path):
    with pytest.raises(DemineError, match=r"cannot write the checkpoint .*run.json: No such"):
        simulate(**RUN, checkpoint=tmp_path / "missing" / "run.json", progress=pytest.fail)
    with pytest.raises(FormatError, match="not a regular file"):
        simulate(**RUN, checkpoint=tmp_path)
