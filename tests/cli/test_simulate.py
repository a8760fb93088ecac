import json
import re
import sys

import pytest
from click.testing import CliRunner

from demine import compare, simulate
from demine.cli import app
from demine.support import batches as workers
from tests.simulation.commands import BOTS, SIMULATE, started

SMALL = ["4x3x2", "--games", 40, "--seed", -7, "--jobs", 1]


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)


def run(*arguments, env=None):
    command = ["simulate", *map(str, arguments)]
    return CliRunner().invoke(app, command, env=env, catch_exceptions=False)


def test_version_1_of_the_json():
    result = run(*SMALL, "--policy", "fast", "--first-click", "opening", "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    record = json.loads(result.stdout)
    expected = simulate("4x3x2", 40, seed=-7, policy="fast", first_click="opening", jobs=1)
    assert record.pop("games_per_second") == pytest.approx(40 / record.pop("seconds"))
    assert record.pop("cpu_seconds_per_game") >= 0
    assert record == {
        "version": 1,
        "board": "4x3x2",
        "first_click": "opening",
        "seed": -7,
        "games": 40,
        "complete": True,
        "policy": "fast",
        "wins": expected.wins,
        "win_rate": expected.wins / 40,
        "interval": list(expected.interval),
        "guesses": expected.guesses,
        "guesses_per_game": expected.guesses / 40,
        "losses": {
            "forced_guess": 40 - expected.wins,
            "needless_guess": 0,
            "mine": 0,
            "unjudged": 0,
        },
        "older_games": 0,
    }


def test_the_text():
    assert run("3x1x0", "--games", 10, "--seed", 1, "--jobs", 1).stdout.splitlines()[:2] == [
        "3x1, 0 mines, safe first click, seed 1: 10 games",
        "best: 10 wins, 100.00% (95% interval 72.25% to 100.00%), 0.00 guesses a game",
    ]


def test_the_losses_and_the_cost_are_told():
    policy = f"{BOTS}:first_covered"
    forced, needless, mine, _ = simulate("4x3x2", 40, seed=-7, policy=policy).losses.values()
    assert re.fullmatch(
        rf"{policy} lost {forced} to forced guesses, {needless} to needless guesses "
        rf"and {mine} to provable mines; [\d.,]+ ms of CPU a game",
        run(*SMALL, "--policy", policy).stdout.splitlines()[2],
    )


def test_names_come_in_either_case():
    record = json.loads(run(*SMALL, "--policy", "Fast", "--against", "FAST", "--json").stdout)
    assert record["policy"] == record["against"]["policy"] == "fast"


def test_a_comparison():
    policies = {"policy": f"{BOTS}:first_covered", "against": "fast"}
    command = [*SMALL, "--policy", policies["policy"], "--against", "fast"]
    expected = compare("4x3x2", 40, seed=-7, jobs=1, **policies)
    record = json.loads(run(*command, "--json").stdout)
    assert record["wins"] == expected.first.wins
    assert record["against"]["wins"] == expected.second.wins
    assert record["difference_interval"] == list(expected.interval)
    assert "The stronger is fast." in run(*command).stdout
    assert "do not show" in run(*SMALL, "--policy", "fast", "--against", "fast").stdout


def test_a_policy_is_found_in_the_current_folder_and_may_print(tmp_path):
    (tmp_path / "bot_nearby.py").write_text(f"print('loading')\nfrom {BOTS} import chatty\n")
    with started(*SIMULATE, *SMALL, "--policy", "bot_nearby:chatty", "--json") as process:
        printed, messages = process.communicate(timeout=60)
    assert json.loads(printed)["games"] == 40
    assert messages.startswith("loading\nthinking\n")


def test_a_run_that_fails_tells_the_result_so_far():
    result = run("4x4x4", "--seed", 4, "--jobs", 1, "--policy", f"{BOTS}:fails_on_a_three")
    assert (result.exit_code, result.stdout) == (2, "")
    played = int(re.search(r"stopped after (\d+) of 1,000 games", result.stderr)[1])
    wins = simulate("4x4x4", played, seed=4, policy=f"{BOTS}:first_covered", jobs=1).wins
    assert f"fails_on_a_three: {wins} win" in result.stderr
    assert result.stderr.splitlines()[-1].startswith("demine: in game")


def test_more_cores_than_the_limit_on_jobs(monkeypatch):
    monkeypatch.setattr(workers, "usable_cores", lambda: 10_000)
    assert run("3x3x1", "--games", 1, "--policy", "fast").exit_code == 0


def test_a_terminal_gets_a_progress_bar():
    result = run(*SMALL, "--policy", "fast", "--json", env={"FORCE_COLOR": "1", "TERM": "xterm"})
    assert "40 of 40 games" in result.stderr
    assert json.loads(result.stdout)["complete"]


def test_resuming_is_announced_and_the_result_can_go_to_a_file(tmp_path):
    command = [*SMALL, "--policy", "fast", "--checkpoint", "run.json", "--json"]
    first, second = run(*command), run(*command, "--output", "result.json")
    assert second.stderr == "demine: resuming from run.json, after 40 of 40 games\n"
    assert (second.stdout, (tmp_path / "result.json").read_text()) == ("", first.stdout)


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["huge"], 2, "not a board"),
        (["2x2x4"], 2, "too many mines"),
        (["300x300x1"], 3, "fixed limit"),
        (["expert", "--games", 0], 2, "--games"),
        (["expert", "--first-click", "zero"], 2, "'safe' or 'opening'"),
        (["expert", "--against", "worst"], 2, "not a policy"),
        (["expert", "--seed", 8, "--policy", "os:getcwd"], 2, "in game 0 of seed 8"),
        (["expert", "--checkpoint", "same", "--output", "./same"], 2, "replace the checkpoint"),
        (["expert", "--log", "same", "--output", "./same"], 2, "replace the log"),
        (["expert", "--log", "same", "--checkpoint", "./same"], 2, "replace the checkpoint"),
        (["expert", "--log", "missing/log"], 2, "cannot write the log"),
        (["expert", "--log", "--json"], 2, "looks like an option"),
        (["expert", "--checkpoint", "missing/run.json"], 2, "missing/run.json"),
        (["expert", "--games", 10**9, "--output", "missing/result"], 2, "cannot be written"),
        (["expert", "--games", 10**9, "--output", "."], 2, "cannot be written"),
    ],
)
def test_bad_input(arguments, code, cause):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert cause in result.stderr
