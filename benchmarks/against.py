"""This checkout's CPU time over that of a built one: `python -m benchmarks.against DIR`.

Each runs in a process of its own, and they take turns, so that a change of load falls on both.
"""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import demine
from benchmarks import analysis
from benchmarks.cases import CASES, positions
from benchmarks.figure import Figure, cpu_seconds
from tests.coach.recording import evf, played

TURNS = 11
MOST_SLOWER = 1.05


def workloads() -> dict[str, Callable[[], object]]:
    """The work of the other benchmarks, through public names alone."""
    expert, hard = positions("expert"), positions("hard")
    large = analysis.played(256, guesses=300)
    replays = [evf(played("expert", seed)) for seed in range(3)]
    contests = [(case.stem.split("-")[0], case.read_text()) for case in CASES.glob("judge/*.in")]
    return {
        "odds, Expert": lambda: analysis.mean_seconds(expert, rounds=10),
        "odds, hard cases": lambda: analysis.mean_seconds(hard, rounds=1),
        "odds, 256x256": lambda: analysis.mean_seconds([large], rounds=10),
        "judge": lambda: [getattr(demine.judge, name)(text) for name, text in contests * 3],
        "proofs": lambda: [demine.explain(position) for position in expert[:100]],
        "hints": lambda: [demine.hint(position) for position in expert[:100]],
        "replays": lambda: [demine.review(replay) for replay in replays],
        "best_move": lambda: [demine.best_move(position) for position in expert[:60]],
        "generate, uniform": lambda: list(demine.generate_many("expert", count=200, seed=1)),
        "generate, repair": lambda: list(
            demine.generate_many("30x16x170", count=30, seed=1, method="repair")
        ),
        "play, fast": lambda: demine.simulate("expert", 2000, seed=1, policy="fast", jobs=1),
        "play, best": lambda: demine.simulate("expert", 40, seed=1, policy="best", jobs=1),
    }


def serve_turns() -> None:
    work = workloads()
    for line in sys.stdin:
        print(cpu_seconds(work[line.strip()], rounds=1), flush=True)


def start(checkout: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-m", "benchmarks.against"],
        env=os.environ | {"PYTHONPATH": str(checkout / "src")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def turn(side: subprocess.Popen[str], name: str) -> float:
    print(name, file=side.stdin, flush=True)
    return float(side.stdout.readline())


def compare(other: Path) -> bool:
    met = True
    with start(Path(__file__).parents[1]) as ours, start(other) as theirs:
        for name in workloads():
            ratios = [turn(ours, name) / turn(theirs, name) for _ in range(TURNS)]
            figure = Figure(name, statistics.median(ratios), "times", at_most=MOST_SLOWER)
            print(figure, flush=True)
            met &= figure.met
    return met


if __name__ == "__main__":
    sys.exit(not compare(Path(sys.argv[1])) if sys.argv[1:] else serve_turns())
