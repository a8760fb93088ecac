"""The win rate and the cost of each built-in policy, on Expert with a safe first click."""

import time
from collections.abc import Iterator

from benchmarks.figure import Figure
from benchmarks.peer import peer_unit
from demine import simulate

GAMES = 200_000
SEED = 12_000_029  # Reserved for measuring: never tune a policy on it.

# The least win rate in percent, and the most peer units of CPU time a game.
TARGETS = {"fast": (40.6, 1), "best": (41.5, 15)}
RECORD = 41.13  # David Hill's solver.
GAMES_FOR_A_RECORD = 500_000


def run(games: int = GAMES, seed: int = SEED) -> Iterator[Figure]:
    for policy, (win_rate, cost) in TARGETS.items():
        start = time.process_time()
        result = simulate("expert", games, seed=seed, policy=policy, jobs=1)
        seconds = (time.process_time() - start) / games
        low, high = result.interval
        note = f"95% interval {low:.2%} to {high:.2%}, in {games:,} games of seed {seed}"
        yield Figure(f"{policy}, wins", 100 * result.win_rate, "%", at_least=win_rate, note=note)
        if policy == "best" and games >= GAMES_FOR_A_RECORD:
            yield Figure("best, lower end of the interval", 100 * low, "%", at_least=RECORD)
        note = f"{seconds * 1e3:.3f} ms a game; a peer unit is {peer_unit() * 1e3:.3f} ms"
        yield Figure(
            f"{policy}, cost a game", seconds / peer_unit(), "units", at_most=cost, note=note
        )
