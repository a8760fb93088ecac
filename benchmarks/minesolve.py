"""The odds of Expert positions beside minesolve (totte174/minesolve), the fastest other solver.

Set MINESOLVE to its shared library, built with `-O3 -march=native`. Only its call is timed, on
boards that are parsed beforehand. A few positions cost it thousands of times its median, and they
would decide a mean. So the targets leave out the twentieth that it is slowest on, which favours it.
"""

import ctypes
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from benchmarks.analysis import odds_of
from benchmarks.cases import positions
from benchmarks.figure import Figure, cost_ratio, cpu_seconds
from demine import Position, analyze_many

_BOARD_BYTES = 16_384  # More than its MsBoard takes, which only it reads.
_SHARE_KEPT = 0.95
_COPIES = 5  # Of the cases, for demine, so that both sides' turns are about as long.
_TURNS = 101

Call = Callable[[], object]


def run() -> Iterator[Figure]:
    if not (path := os.environ.get("MINESOLVE")):
        print("  Not measured: set MINESOLVE to the path of minesolve's shared library.")
        return
    try:
        library = ctypes.CDLL(os.path.abspath(path))  # noqa: PTH100 (ctypes takes a string)
    except OSError as error:
        raise SystemExit(f"MINESOLVE does not name a library that can be loaded: {error}") from None
    cases = positions("expert")
    stack = np.array([position.cells for position in cases])
    theirs = np.zeros(stack.shape)
    calls = [_call(library, position, odds) for position, odds in zip(cases, theirs, strict=True)]
    by_cost = np.argsort([cpu_seconds(call) for call in calls])
    gaps = np.abs(theirs - analyze_many(stack, 99)) * (stack < 0)
    differing = int((gaps.max(axis=(1, 2)) > 1e-9).sum())
    yield Figure("positions whose odds differ", differing, "", at_most=0, note=f"of {len(cases)}")

    kept = sorted(by_cost[: int(_SHARE_KEPT * len(cases))])
    usual = [calls[index] for index in kept]
    one_by_one = odds_of([cases[index] for index in kept], _COPIES)
    all_at_once = partial(analyze_many, stack[kept * _COPIES], 99)
    yield _lead("analyze, speed over minesolve", usual, one_by_one, target=5)
    yield _lead("analyze_many, speed over minesolve", usual, all_at_once, target=10)
    yield _lead("analyze, with no position left out", calls, odds_of(cases, _COPIES), turns=5)


def _call(library: ctypes.CDLL, position: Position, odds: NDArray[np.float64]) -> Call:
    """A function that has minesolve write the position's `odds`."""
    board = ctypes.create_string_buffer(_BOARD_BYTES)
    rows = str(position).partition("\n")[2].replace("H", ".").encode()
    library.ms_board_init(board, position.width, position.height, position.mines, False)
    library.ms_board_parse(board, rows, len(rows))
    return partial(library.ms_probabilities, board, ctypes.c_void_p(odds.ctypes.data))


def _lead(
    name: str, theirs: Sequence[Call], ours: Call, target: float | None = None, turns: int = _TURNS
) -> Figure:
    def call_all() -> None:
        for call in theirs:
            call()

    lead = _COPIES * cost_ratio(call_all, ours, turns)
    each = cpu_seconds(call_all) / len(theirs) * 1e6
    note = f"{each / lead:.1f} us a position, against {each:.1f} us"
    return Figure(name, lead, "times", at_least=target, note=note)
