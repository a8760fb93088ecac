"""Four clients send Expert positions over loopback, beside one request that runs out of budget.

These are times on the clock, since waiting is what is measured.
"""

import http.client
import json
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle, islice
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import numpy as np

from benchmarks.analysis import tangled
from benchmarks.cases import records
from benchmarks.figure import Figure
from benchmarks.process import DEMINE
from demine import Position

CLIENTS = 4
REQUESTS = 2000


class Exchange(NamedTuple):
    status: int
    body: bytes
    began: float
    ended: float


def run() -> Iterator[Figure]:
    cases = list(islice(cycle(records("expert")), REQUESTS))
    shares = [cases[client::CLIENTS] for client in range(CLIENTS)]
    with serving() as url, ThreadPoolExecutor(CLIENTS + 1) as threads:
        slow_client = threads.submit(send_all, url, [str(tangled(48))])
        clients = [
            threads.submit(send_all, url, [case["position"] for case in share]) for share in shares
        ]
        exchanges = [exchange for client in clients for exchange in client.result()]
        (slow,) = slow_client.result()

    asked = [case for share in shares for case in share]
    answered = [pair for pair in zip(asked, exchanges, strict=True) if pair[1].status == 200]
    wrong = sum(not is_right(case, json.loads(exchange.body)) for case, exchange in answered)
    yield Figure("wrong answers", wrong, "", at_most=0, note=f"of {REQUESTS:,}")
    yield Figure("failed requests", REQUESTS - len(answered), "", at_most=0)
    was_refused = slow.status == 422 and json.loads(slow.body)["error"] == "limit"
    note = f"after {slow.ended - slow.began:.1f} s"
    yield Figure("slow request refused at its budget", was_refused, "", at_least=1, note=note)
    beside = sum(slow.began < each.ended < slow.ended for each in exchanges)
    yield Figure("answers given while it ran", beside, "", at_least=CLIENTS)
    times = [(each.ended - each.began) * 1e3 for each in exchanges]
    yield Figure("time to answer, median", statistics.median(times), "ms")
    yield Figure("time to answer, 99th percentile", statistics.quantiles(times, n=100)[-1], "ms")


@contextmanager
def serving(*options: str) -> Iterator[str]:
    """The URL of a new `demine serve`."""
    command = [*DEMINE, "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = server.stdout.readline().strip()
            if not url:
                raise RuntimeError("demine serve did not start")
            yield url
        finally:
            server.terminate()


def send_all(url: str, positions: list[str]) -> list[Exchange]:
    exchanges = []
    with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        for position in positions:
            body = json.dumps({"position": position})
            began = time.perf_counter()
            connection.request("POST", "/api/analyze", body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            exchanges.append(Exchange(response.status, response.read(), began, time.perf_counter()))
    return exchanges


def is_right(case: dict[str, Any], answer: dict[str, Any]) -> bool:
    """Whether an answer of /api/analyze agrees with a reference case."""
    expected = np.where(Position.parse(case["position"]).cells < 0, case["interior"] or 0.0, 0.0)
    for chance, cells in ((0, case["safe"]), (1, case["mines"])):
        for row, column in cells:
            expected[row, column] = chance
    for row, column, chance in case["uncertain"]:
        expected[row, column] = chance
    return (
        answer["count"] == case["count"]
        and all(answer[key] == sorted(case[key]) for key in ("safe", "mines"))
        and np.allclose(answer["probabilities"], expected, rtol=0, atol=1e-9)
    )
