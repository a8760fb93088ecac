"""Where a player's time goes: by kind of deduction, by pattern, and in the longest pauses.

A move's time runs from the move before it, so it includes the flags placed in between. Times are
medians, which one break for coffee does not move.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import median
from typing import Self

from demine.analysis import analyze
from demine.board import FLAG, Cell, cell_name
from demine.coach.following import hardest
from demine.coach.judging import nearest
from demine.coach.moves import ReviewedMove
from demine.coach.proving import prove
from demine.errors import LimitExceeded
from demine.proofs.step import Rule, Step
from demine.support.wording import counted

KINDS = {
    "single": "one number",
    "pair": "two numbers",
    "group": "three or more numbers",
    "total": "the mine count",
    "forced_guess": "a forced guess",
    "needless_guess": "a needless guess",
}
"""The rules and the guesses, in the order in which they are listed."""

Times = Mapping[str, Sequence[float]]

_PAUSES = 3
_LEAST_PAUSE = 2  # Times the usual.


@dataclass(frozen=True, slots=True)
class Timing:
    """The moves of one kind or pattern. `lost` is the seconds that they took beyond the usual."""

    name: str
    moves: int
    seconds: float
    lost: float


@dataclass(frozen=True, slots=True)
class Pause:
    """The wait before `move`, counted from 1, and the safe `cell` nearest to the last move."""

    move: int
    seconds: float
    safe_cells: int
    text: str
    cell: Cell | None = None
    rule: Rule | None = None
    pattern: str | None = None
    proof: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Coaching:
    """`usual` is the time of a move that follows from one number, if there was such a move."""

    usual: float | None
    kinds: tuple[Timing, ...]
    patterns: tuple[Timing, ...]
    pauses: tuple[Pause, ...] = ()

    @classmethod
    def of(cls, kinds: Times, patterns: Times, pauses: Iterable[Pause] = ()) -> Self:
        usual = round(median(kinds["single"]), 4) if kinds.get("single") else None

        def timing(name: str, times: Sequence[float]) -> Timing:
            seconds = round(median(times), 4)
            excess = 0.0 if usual is None else max(seconds - usual, 0.0)
            return Timing(name, len(times), seconds, round(excess * len(times), 4))

        by_kind = [timing(name, kinds[kind]) for kind, name in KINDS.items() if kinds.get(kind)]
        by_pattern = [timing(name, times) for name, times in sorted(patterns.items()) if times]
        by_pattern.sort(key=lambda one: -one.lost)
        return cls(usual, tuple(by_kind), tuple(by_pattern), tuple(pauses))


def times_of(moves: Sequence[ReviewedMove]) -> tuple[Times, Times]:
    """How long each move took, by kind and by pattern."""
    kinds, patterns = defaultdict(list), defaultdict(list)
    for move in moves[1:]:
        if kind := move.verdict if move.is_guess else move.rule:
            kinds[str(kind)].append(move.took)
        if move.pattern:
            patterns[move.pattern].append(move.took)
    return dict(kinds), dict(patterns)


def hesitations(kinds: Times) -> list[float]:
    """By how much each of a game's slow moves from one number was slower than its usual."""
    times = kinds.get("single", ())
    usual = median(times or [0])
    return [time - usual for time in times if time > _LEAST_PAUSE * usual]


def longest_pauses(moves: Sequence[ReviewedMove], budget: int | None) -> Iterator[Pause]:
    usual = median([move.took for move in moves[1:]] or [0])
    for at in heapq.nlargest(_PAUSES, range(len(moves)), key=lambda at: moves[at].took):
        if moves[at].took > _LEAST_PAUSE * usual:
            with suppress(LimitExceeded):  # The review stands without it.
                yield _pause(moves, at, budget)


def _pause(moves: Sequence[ReviewedMove], at: int, budget: int | None) -> Pause:
    position, seconds = moves[at].before, moves[at].took
    flags = int(((position.cells == FLAG) & (moves[at - 1].before.cells != FLAG)).sum())
    busy = f"You placed {counted(flags, 'flag')} in that time. " if flags else ""
    safe = analyze(position, budget=budget).safe
    if not safe:
        return Pause(at + 1, seconds, 0, f"{busy}No cell was safe, so there was nothing to find.")
    cell = nearest(safe, moves[at - 1].cell)
    proof = prove(position, cell, budget)
    rule, pattern = hardest(proof)
    how = KINDS[str(rule)] + (f" ({pattern})" if pattern else "")
    which = ":" if len(safe) == 1 else ". The nearest was"
    seen = f"{counted(len(safe), 'cell')} could be proven safe{which} {cell_name(cell)}"
    return Pause(
        at + 1, seconds, len(safe), f"{busy}{seen}, from {how}.", cell, rule, pattern, proof
    )
