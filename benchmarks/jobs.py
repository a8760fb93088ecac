"""Two jobs against one, by the clock and with the start of the workers. Needs two idle cores."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.figure import Figure
from benchmarks.play import SEED
from demine import simulate

GAMES = 40_000  # Runs of a second or two are at the mercy of a noisy machine.
ROUNDS = 3


def run(games: int = GAMES, seed: int = SEED) -> Iterator[Figure]:
    speeds: dict[int, list[float]] = {1: [], 2: []}
    results = set()
    for jobs in (1, 2) * ROUNDS:  # In turns, so that a change of load falls on both.
        start = time.perf_counter()
        results.add(simulate("expert", games, seed=seed, policy="fast", jobs=jobs))
        speeds[jobs].append(games / (time.perf_counter() - start))
    if len(results) > 1:
        raise RuntimeError(f"one seed gave different totals: {results}")
    one, two = statistics.median(speeds[1]), statistics.median(speeds[2])
    note = f"{two:,.0f} games a second, against {one:,.0f}"
    yield Figure("fast on Expert, two jobs over one", two / one, "times", at_least=1.7, note=note)
