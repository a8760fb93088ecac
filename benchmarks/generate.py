"""No-guess boards: speed beside the peer's generator, how natural they are, and the largest."""

import statistics
from collections.abc import Iterator

import ms_toollib

from benchmarks.figure import Figure, cpu_seconds
from demine import generate_many

WIDTH, HEIGHT = 30, 16
START = (8, 15)
PEER_DRAWS = 10**6  # Its default.


def run() -> Iterator[Figure]:
    yield beside_peer(99, count=2000, peer_count=200)
    yield beside_peer(130, count=30, peer_count=8)
    yield from dense()
    yield from large()


def seconds_each(board: str, count: int, method: str = "auto") -> float:
    def make() -> None:
        list(generate_many(board, count=count, seed=1, method=method))

    return cpu_seconds(make, rounds=1) / count


def beside_peer(mines: int, count: int, peer_count: int) -> Figure:
    """Both start from the centre. The peer takes no seed, so its time varies from run to run."""
    made = 0

    def run_peer() -> None:
        nonlocal made
        while made < peer_count:
            _, is_solvable = ms_toollib.laymine_solvable(HEIGHT, WIDTH, mines, *START, PEER_DRAWS)
            made += is_solvable

    board = f"{WIDTH}x{HEIGHT}x{mines}"
    ours = seconds_each(board, count, "uniform")
    theirs = cpu_seconds(run_peer, rounds=1) / peer_count
    note = f"{1 / ours:.1f} boards a second, against {1 / theirs:.2f}"
    return Figure(f"{board} uniform, over the peer", theirs / ours, "times", at_least=3, note=note)


def dense() -> Iterator[Figure]:
    board, count = "30x16x170", 200
    median = statistics.median(each.bbbv for each in generate_many(board, count=count, seed=1))
    yield Figure(f"{board}, median 3BV", median, "", at_least=200, note=f"of {count} boards")
    yield Figure(f"{board} repair, a board", seconds_each(board, count, "repair") * 1e3, "ms")


def large() -> Iterator[Figure]:
    for side in (64, 128, 256):
        board = f"{side}x{side}x{side * side * 99 // (WIDTH * HEIGHT)}"
        seconds = seconds_each(board, count=10)
        note = f"{seconds / side**2 * 1e6:.1f} us a cell"
        yield Figure(f"{board}, a board", seconds * 1e3, "ms", note=note)
