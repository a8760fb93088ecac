"""The whole public call for probabilities, beside the peer; and the largest and worst positions."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from benchmarks.cases import positions, records
from benchmarks.figure import Figure, cost_ratio, cpu_seconds
from benchmarks.peer import TIME_LIMIT, peer_round, peer_seconds, peer_unit
from benchmarks.process import DEMINE, run_process
from demine import Position, analyze, judge
from demine.board import COVERED, MAX_SIDE
from demine.cli.exits import ExitCode

EXPERT_DENSITY = 99 / 480
MEMORY_LIMIT_MIB = 2048


def run() -> Iterator[Figure]:
    yield expert()
    yield from largest_from_play()
    yield from over_budget()
    yield from hard()  # Last, since the peer takes minutes over it.


def odds_of(sample: list[Position], times: int = 1) -> Callable[[], None]:
    """A function that goes from ordinary integer arrays to the probabilities."""
    inputs = [(position.cells.astype(int), position.mines) for position in sample] * times

    def solve_all() -> None:
        for cells, mines in inputs:
            _ = analyze(Position(cells, mines)).probabilities

    return solve_all


def mean_seconds(sample: list[Position], rounds: int) -> float:
    return cpu_seconds(odds_of(sample), rounds) / len(sample)


def expert() -> Figure:
    lead = 20 * cost_ratio(peer_round(), odds_of(positions("expert"), times=20))
    note = f"{peer_unit() / lead * 1e6:.1f} us a position, against {peer_unit() * 1e6:.0f} us"
    return Figure("expert, speed over the peer", lead, "times", at_least=60, note=note)


def hard() -> Iterator[Figure]:
    for record in records("hard"):
        position = Position.parse(record["position"])
        ours, theirs = mean_seconds([position], rounds=3), peer_seconds(position)
        stopped = " (stopped)" if theirs == TIME_LIMIT else ""
        note = f"{ours * 1e3:.2f} ms, against {theirs:.2f} s{stopped}"
        yield Figure(record["name"], theirs / ours, "times", at_least=20, note=note)


def largest_from_play() -> Iterator[Figure]:
    position = played(MAX_SIDE, guesses=300)
    note = f"{np.mean(position.cells >= 0):.0%} of the cells open"
    seconds = mean_seconds([position], rounds=3)
    yield Figure("256x256 from play, probabilities", seconds * 1e3, "ms", note=note)
    yield command_memory("256x256 from play", position, ExitCode.DONE)


def over_budget() -> Iterator[Figure]:
    for side in (48, MAX_SIDE):
        yield command_memory(f"{side}x{side} past the budget", tangled(side), ExitCode.LIMIT)


def command_memory(name: str, position: Position, exit_code: ExitCode) -> Figure:
    command = [*DEMINE, "analyze", "-", "--json"]
    done = run_process(command, str(position).encode(), exits=(int(exit_code),))
    note = f"demine analyze exits with {done.exit_code} after {done.cpu_seconds:.1f} s"
    return Figure(f"{name}, memory", done.peak_mib, "MiB", at_most=MEMORY_LIMIT_MIB, note=note)


def played(side: int, guesses: int, seed: int = 1) -> Position:
    """Where the `oyster` player is stuck after so many lucky guesses, at Expert's density."""
    rng = np.random.default_rng(seed)
    mines = rng.random((side, side)) < EXPERT_DENSITY
    symbols = np.where(mines, "*", "_")
    clicks = rng.choice(np.flatnonzero(~mines), guesses, replace=False)
    symbols.flat[clicks] = numbers(mines).flat[clicks]
    rows = judge.oyster("\n".join(["1", f"{side} {side}", *map("".join, symbols)])).split()
    cells = [[int(symbol) if symbol.isdigit() else COVERED for symbol in row] for row in rows]
    return Position(cells, int(mines.sum()))


def tangled(side: int) -> Position:
    """A lattice of middling clues: one component as wide as the board, with little decided."""
    mines = np.random.default_rng(1).random((side, side)) < 0.5
    mines[1::2, 1::2] = False
    cells = np.full((side, side), COVERED)
    cells[1::2, 1::2] = numbers(mines)[1::2, 1::2]
    return Position(cells, int(mines.sum()))


def numbers(mines: NDArray[np.bool_]) -> NDArray[np.int_]:
    """What each safe cell would show."""
    return sliding_window_view(np.pad(mines, 1), (3, 3)).sum(axis=(2, 3))
