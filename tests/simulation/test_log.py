import json
import re
from collections import Counter
from functools import partial
from urllib.parse import parse_qsl

import pytest

from demine import DemineError, FormatError, Game, PolicyError, Position, compare, simulate
from demine.coach.judging import judge_click
from demine.play import policies
from tests.coach.clicking import click_on
from tests.simulation import bots
from tests.simulation.commands import SIMULATE, started

play = partial(compare, "5x4x4", seed=7, policy="fast", against=bots.first_covered, jobs=1)

VERSION_1 = (
    '{"version": 1, "board": "3x1x1", "first_click": "safe", '
    '"policy": "tests.simulation.test_log:middle_first", "seed": 2, "game": 0, "result": "lost", '
    '"guesses": 1, "position": "3x1x1\\nH1H\\n", "click": [0, 0], "safety": 0.5, '
    '"verdict": "forced_guess", "clicks": [[0, 1], [0, 0]], "address": '
    '"http://127.0.0.1:8642/#play?board=3x1x1&kind=ordinary&seed=2&number=0&moves=o0.1o0.0"}\n'
)


def middle_first(position):
    return [(0, 1), (0, 0)]


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.jsonl"


@pytest.fixture
def files(log):
    return {"log": log, "checkpoint": log.with_name("run.json")}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The log of 20 games, played in one sitting."""
    path = tmp_path_factory.mktemp("whole") / "log.jsonl"
    play(20, log=path)
    return path.read_bytes()


def records(log):
    return [json.loads(line) for line in log.read_text().splitlines()]


def test_version_1(log):
    log.write_text(VERSION_1 * 2)  # A run that resumes nothing starts its log afresh.
    simulate("3x1x1", 1, seed=2, policy=middle_first, log=log)
    assert log.read_text() == VERSION_1.replace("tests.simulation.test_log", __name__)


@pytest.mark.parametrize(
    ("first_click", "policy"),
    [("opening", "fast"), pytest.param("safe", "best", marks=pytest.mark.large)],
)
def test_each_line_replays_and_agrees_with_a_review_and_the_totals(log, first_click, policy):
    result = play(25, log=log, first_click=first_click, policy=policy)
    assert result == play(25, first_click=first_click, policy=policy)
    for line in records(log):
        address = dict(parse_qsl(line["address"].partition("#play?")[2]))
        rule, number = address.get("first_click", "safe"), int(address["number"])
        game = Game(address["board"], seed=int(address["seed"]), number=number, first_click=rule)
        moves = [list(map(int, move)) for move in re.findall(r"o(\d+)\.(\d+)", address["moves"])]
        assert all(game.open(move) for move in moves[:-1])
        game.open(moves[-1])
        assert (moves, game.over, game.won) == (line["clicks"], True, line["result"] == "won")
        if game.lost:
            assert (Position.parse(line["position"]), line["click"]) == (game.position, moves[-1])
            judged = judge_click(click_on(game.position, game.exploded), is_protected=False)
            assert (line["verdict"], line["safety"]) == (judged.verdict, judged.safety)
    for side in (result.first, result.second):
        lines = [line for line in records(log) if line["policy"] == side.policy]
        assert [line["game"] for line in lines] == list(range(25))
        assert sum(line["guesses"] for line in lines) == side.guesses
        endings = Counter(line.get("verdict", "won") for line in lines)
        assert endings == Counter(won=side.wins, **side.losses)
    assert result.second.losses["needless_guess"] * result.second.losses["mine"]


def test_the_lines_are_the_same_for_any_jobs(log, whole):
    play(20, log=log, jobs=3)
    assert log.read_bytes() == whole


@pytest.mark.parametrize("share", [0, 0.001, 0.2, 0.31, 0.8, 1])
def test_after_a_resume_no_line_is_missing_or_doubled_wherever_the_log_ended(files, whole, share):
    play(10, **files)
    files["log"].write_bytes(whole[: int(share * len(whole))])
    assert play(20, **files) == play(20)
    assert files["log"].read_bytes() == whole


def test_a_log_can_be_asked_for_after_the_run(files, whole, caplog):
    play(20, checkpoint=files["checkpoint"])
    play(20, **files, jobs=2)
    assert files["log"].read_bytes() == whole
    assert "playing games 0 to 19 again" in caplog.text


def test_the_games_of_an_earlier_revision_are_not_made_up(files, monkeypatch, caplog):
    play(2, **files)
    play(5, checkpoint=files["checkpoint"])
    monkeypatch.setitem(policies.REVISIONS, "fast", 1000)
    play(6, **files)
    assert caplog.text.count("lacks games 2 to 4") == 1
    play(7, **files)
    assert [line["game"] for line in records(files["log"])[::2]] == [0, 1, 5, 6]


@pytest.mark.parametrize("content", [b"notes", b"notes\n", VERSION_1.encode()])
def test_another_file_is_not_taken_for_the_log_of_a_resumed_run(files, content):
    play(2, checkpoint=files["checkpoint"])
    files["log"].write_bytes(content)
    with pytest.raises(FormatError, match="not the log of the run"):
        play(4, **files)
    assert files["log"].read_bytes() == content


def test_two_runs_cannot_share_a_log(log, whole):
    def intrude(_):
        with pytest.raises(DemineError, match="in use by another run"):
            play(1, log=log)

    play(20, log=log, progress=intrude)
    assert log.read_bytes() == whole


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_log_of_a_run_that_fails_ends_just_before_that_game(log, jobs):
    with pytest.raises(PolicyError) as caught:
        play(500, against=bots.fails_on_a_three, log=log, jobs=jobs)
    assert len(records(log)) == 2 * caught.value.game > 0


@pytest.mark.large
def test_the_log_can_go_to_standard_output_even_if_that_is_a_file(log):
    run = ["3x3x1", "--games", 3, "--jobs", 1, "--policy", "fast", "--json", "--log", "-"]
    with log.open("w") as stream, started(*SIMULATE, *run, stdout=stream) as process:
        assert process.wait(timeout=60) == 0
    assert [line.get("game") for line in records(log)] == [0, 1, 2, None]
