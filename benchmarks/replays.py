"""Reading and reviewing replays: one Expert game, many files, and the largest board."""

import statistics
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figure import Figure, cpu_seconds
from benchmarks.peer import peer_unit
from benchmarks.process import DEMINE, run_process
from demine import Game, review, review_many
from demine.board import MAX_SIDE
from demine.report.json.common import json_line
from demine.report.json.review import review_json
from tests.coach.recording import WRITERS, Script, gesture_events, played, rawvf

_MOVEMENTS_AN_EVENT = 8  # About 10,000 a game, as in the longest real files.


def run() -> Iterator[Figure]:
    files = expert_wins()
    times = [cpu_seconds(partial(_review_to_json, data)) for data in files]
    note = f"{max(times) * 1e3:.0f} ms; the mean is {statistics.fmean(times) * 1e3:.0f} ms"
    slowest = max(times) / peer_unit()
    yield Figure("expert replay, slowest in peer units", slowest, "units", at_most=300, note=note)
    few, many = _folder_seconds(files, rounds=5), _folder_seconds(files * 10, rounds=1)
    note = f"{len(files)} and {10 * len(files)} files"
    yield Figure("ten times the files, cost", many / few, "times", at_most=12, note=note)
    process = run_process([*DEMINE, "review", "-", "--json", "-o", "/dev/null"], _largest_game())
    note = f"{process.cpu_seconds:.0f} s"
    yield Figure("256x256 replay, peak memory", process.peak_mib, "MiB", at_most=500, note=note)


def expert_wins() -> list[bytes]:
    """A different game in each format."""
    wins = (game for game in map(partial(played, "expert"), count()) if game.won)
    games = [_with_movements(game) for game in islice(wins, len(WRITERS))]
    return [write(game) for write, game in zip(WRITERS.values(), games, strict=True)]


def _with_movements(game: Script) -> Script:
    first, *events = game.events
    moved = [first]
    for time, kind, x, y in events:
        moved += [(time, "mv", x, y)] * _MOVEMENTS_AN_EVENT * (len(moved) > 1) + [
            (time, kind, x, y)
        ]
    return replace(game, events=moved)


def _review_to_json(data: bytes) -> None:
    json_line(review_json(review(data), ""))


def _folder_seconds(files: list[bytes], rounds: int) -> float:
    with TemporaryDirectory() as folder:
        for number, data in enumerate(files):
            Path(folder, str(number)).write_bytes(data)

        def review_all() -> None:
            overview = review_many(folder, jobs=1)
            assert len(overview.games) == len(files)
            assert overview.habits
            assert overview.csv()
            assert overview.svg()

        return cpu_seconds(review_all, rounds)


def _largest_game() -> bytes:
    """A fifth of it is mines. It is won in reading order, with a thousand needless guesses."""
    game = Game(f"{MAX_SIDE}x{MAX_SIDE}x{MAX_SIDE**2 // 5}", seed=1, first_click="opening")
    events: list[tuple[int, str, int, int]] = []
    for cell in product(range(MAX_SIDE), repeat=2):
        if not (game.layout and cell in game.layout.mines) and game.open((cell[0], cell[1])):
            events += gesture_events(100 * len(events), "open", cell)
    return rawvf(Script(game.layout, events, won=True))
