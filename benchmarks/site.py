"""The site in Chromium: its size, its start, and its answers on Expert through demine.js.

An answer's time is the CPU time of the whole tab, from the call to the parsed JSON. The start is
timed by the clock, over loopback, so it leaves out the network. Set OLDER_SITE to the folder of the
site that commit 5c38a9e builds, to time its start beside today's. Linux only.
"""

import base64
import json
import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.browsing import SUB_PATH, chromium, hosting
from benchmarks.cases import positions, records
from benchmarks.figure import Figure, cpu_seconds
from benchmarks.peer import peer_round
from benchmarks.replays import expert_wins
from browser.build import MOST_BYTES, build
from demine import Game, best_move
from demine.board import COVERED

_START_TURNS = 7
_PASSES = 5
_CALLS_A_TURN = 50
_SECONDS_TO_SETTLE = 3  # A tab goes on loading and compiling behind its first answer.

# No answer leaves the tab, since Playwright is slow to copy one. A refusal still raises.
_PAGE_ASKS = """async (route, body) =>
    void (await (await import("./static/api.js")).ask(route, body))"""
_CALLS = "async (name, subject) => void (await demine[name](subject))"
_REVIEWS = "async (index) => void (await demine.review(replays[index]))"


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as root, chromium() as browser, hosting(Path(root)) as url:
        size = build(Path(root, SUB_PATH))
        yield Figure("size", size / 1e6, "MB", at_most=MOST_BYTES / 1e6)
        yield from _starts(browser, url, Path(root, SUB_PATH))
        with browser.new_page() as page:
            page.goto(f"{url}licences.txt")
            page.evaluate("async () => (demine = await (await import('./demine.js')).load())")
            yield from _answers(_Tab(browser, page))
        with browser.new_page() as page:
            _first_answer(page, url)
            yield from _clicks(_Tab(browser, page))


def _starts(browser: Browser, url: str, site: Path) -> Iterator[Figure]:
    urls = [url]
    if older := os.environ.get("OLDER_SITE"):
        shutil.copytree(older, site.with_name("older"))
        urls.append(f"{url}../older/")
    with browser.new_page() as page:
        yield Figure("first answer, cold cache", _first_answer(page, url), "s")
        for address in urls:
            _first_answer(page, address)
            page.evaluate("navigator.serviceWorker.ready")
        turns = [[_first_answer(page, each) for each in urls] for _ in range(_START_TURNS)]
    yield Figure("first answer, warm cache", statistics.median(turn[0] for turn in turns), "s")
    if older:
        share = statistics.median(today / before for today, before in turns)
        yield Figure("the same, over the older site's", share, "times", at_most=0.5)
    else:
        print("  Not measured beside the older site: set OLDER_SITE to its folder.")


def _first_answer(page: Page, url: str) -> float:
    page.goto("about:blank")
    page.wait_for_timeout(500)  # The last visit's worker is still ending.
    request = ["odds", {"position": records("expert")[0]["position"]}]
    began = time.perf_counter()
    page.goto(f"{url}#review")
    page.evaluate(f"(request) => ({_PAGE_ASKS})(...request)", request)
    return time.perf_counter() - began


class _Tab:
    def __init__(self, browser: Browser, page: Page) -> None:
        self.page = page
        page.wait_for_timeout(_SECONDS_TO_SETTLE * 1000)
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        renderers = [each for each in processes["processInfo"] if each["type"] == "renderer"]
        # What clock_getcpuclockid gives on Linux. Other ways to read it count in 10 ms.
        self._clocks = [~each["id"] << 3 | 2 for each in renderers]

    def seconds(self, script: str, *arguments: object) -> float:
        text = json.dumps(arguments)  # Playwright is slow to copy anything else.
        began = sum(map(time.clock_gettime, self._clocks))
        self.page.evaluate(f"(text) => ({script})(...JSON.parse(text))", text)
        return sum(map(time.clock_gettime, self._clocks)) - began

    def units(self, script: str, calls: Sequence[tuple[object, ...]], a_turn: int) -> list[float]:
        """The cost of each call in peer units, with the peer timed again after every few."""
        costs = []
        for start in range(0, len(calls), a_turn):
            times = [self.seconds(script, *call) for call in calls[start : start + a_turn]]
            unit = cpu_seconds(peer_round(), rounds=1) / len(positions("expert"))
            costs += [each / unit for each in times]
        return costs


def _answers(tab: _Tab) -> Iterator[Figure]:
    cases = positions("expert")
    for call, name, target in (("analyze", "odds", 3), ("hint", "hint", 5)):
        # The target is for the first pass, in which the tab also optimises the WebAssembly.
        costs = tab.units(_CALLS, [(call, str(case)) for case in cases] * _PASSES, _CALLS_A_TURN)
        median = statistics.median(costs[: len(cases)])
        note = f"{statistics.median(costs):.1f} over {_PASSES} passes"
        yield Figure(f"expert, {name}, median", median, "units", at_most=target, note=note)

    turns = [
        (tab.seconds(_CALLS, "move", str(case)), cpu_seconds(partial(best_move, case), rounds=1))
        for case in cases
    ]
    site, installed = np.mean(turns, axis=0)
    note = f"a mean of {site * 1e3:.1f} ms, against {installed * 1e3:.1f} ms"
    yield Figure(
        "expert, best move over installed", site / installed, "times", at_most=6, note=note
    )

    files = [base64.b64encode(file).decode() for file in expert_wins()]
    decode = "(file) => Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0))"
    tab.page.evaluate(f"(files) => void (replays = files.map({decode}))", files)
    costs = tab.units(_REVIEWS, [(index,) for index in range(len(files))] * 3, a_turn=1)
    median, note = statistics.median(costs), f"the slowest is {max(costs):.0f}"
    yield Figure("expert win, review, median", median, "units", at_most=500, note=note)


def _clicks(tab: _Tab) -> Iterator[Figure]:
    for board in ("expert", "256x256x13000"):
        game, moves = Game(board, seed=1), [["open", 0, 0]]
        game.open((0, 0))
        for cell in np.ndindex(game.board.height, game.board.width):
            if len(moves) < 5000 and game.position.cells[cell] == COVERED:
                action = "flag" if cell in game.layout.mines else "open"
                getattr(game, action)(cell)
                moves.append([action, *cell])
        for last in (10, len(moves) - 1):
            games = (
                {"board": board, "seed": 1, "moves": moves[:end]}
                for end in range(last - 9, last + 1)
            )
            median = statistics.median(tab.seconds(_PAGE_ASKS, "game", each) for each in games)
            yield Figure(f"{board}, a click near move {last:,}", median * 1e3, "ms")
