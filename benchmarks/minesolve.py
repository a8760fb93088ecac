"""The odds of Expert positions beside minesolve (totte174/minesolve), the fastest other solver.

Set MINESOLVE to its shared library, built with `-O3 -march=native`. Only its call is timed, on boards
that are parsed beforehand.
"""

import ctypes
import os
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from benchmarks.analysis import odds_of
from benchmarks.cases import positions
from benchmarks.figure import Figure, cost_ratio, cpu_seconds
from demine import Position, analyze_many

_BOARD_BYTES = 16_384  # More than its MsBoard takes, which only it reads.
_COPIES = 5  # Of the cases, for demine, so that both sides' turns are about as long.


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
    solve_all = _solver(library, cases, theirs)
    solve_all()
    gaps = np.abs(theirs - analyze_many(stack, 99)) * (stack < 0)
    differing = int((gaps.max(axis=(1, 2)) > 1e-9).sum())
    yield Figure("positions whose odds differ", differing, "", at_most=0, note=f"of {len(cases)}")

    each = cpu_seconds(solve_all, rounds=7) / len(cases) * 1e6
    stacks = np.concatenate([stack] * _COPIES)
    for name, ours, target in (
        ("analyze", odds_of(cases, _COPIES), 5),
        ("analyze_many", lambda: analyze_many(stacks, 99), 10),
    ):
        lead = _COPIES * cost_ratio(solve_all, ours, turns=41)
        note = f"{each / lead:.1f} us a position, against {each:.1f} us"
        yield Figure(f"{name}, speed over minesolve", lead, "times", at_least=target, note=note)


def _solver(
    library: ctypes.CDLL, cases: list[Position], odds: NDArray[np.float64]
) -> Callable[[], None]:
    """A function that has minesolve write the `odds` of all the cases."""
    calls = []
    for position, written in zip(cases, odds, strict=True):
        board = ctypes.create_string_buffer(_BOARD_BYTES)
        rows = str(position).partition("\n")[2].replace("H", ".").encode()
        library.ms_board_init(board, position.width, position.height, position.mines, False)
        library.ms_board_parse(board, rows, len(rows))
        calls.append((board, ctypes.c_void_p(written.ctypes.data)))
    probabilities = library.ms_probabilities

    def solve_all() -> None:
        for board, written in calls:
            probabilities(board, written)

    return solve_all
