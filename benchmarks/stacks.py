"""`analyze_many` on Expert: beside the peer, and in two threads, which needs two idle cores."""

import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.cases import positions
from benchmarks.figure import Figure, cost_ratio
from benchmarks.peer import peer_round
from demine import analyze_many

COPIES = 20
PARTS = 16
TURNS = 7


def run() -> Iterator[Figure]:
    stack = np.array([position.cells for position in positions("expert")] * COPIES)
    lead = COPIES * cost_ratio(peer_round(), lambda: analyze_many(stack, 99))
    yield Figure("expert, speed over the peer", lead, "times", at_least=100)

    def seconds(threads: int) -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda part: len(analyze_many(part, 99)), [stack] * PARTS))
        return time.perf_counter() - start

    gain = statistics.median(seconds(1) / seconds(2) for _ in range(TURNS))
    yield Figure("two threads over one, by the clock", gain, "times", at_least=1.7)
