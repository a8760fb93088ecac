"""Follows a supposition through some clues, splitting into cases where the rules run out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from demine.board import Cell
from demine.proofs.search.deducer import Deducer, beside
from demine.proofs.search.deduction import Deduction, Demand
from demine.proofs.search.premises import Premises
from demine.proofs.search.pruning import needed
from demine.rules.pair import propagate_pairs

_CELL_COST = 4_000  # Steps to try a cell both ways.


class MineCount(NamedTuple):
    """The mines `placed`, asked for by `demands` or in `loose` cells number `least` to `most`."""

    demands: list[Demand]
    placed: tuple[Cell, ...]
    loose: frozenset[Cell]
    least: int
    most: int


Ending: TypeAlias = Callable[[], MineCount | None]
"""The sum that closes a case in which no clue breaks, if it has gone far enough."""


class Case(NamedTuple):
    """Deductions that end in a breach, in a `closing` sum, or in a cell tried both ways."""

    deductions: list[Deduction]
    clues: frozenset[int]  # All that it and its branches use.
    closing: MineCount | None = None
    split: int = -1
    branches: tuple["Case", ...] = ()  # By the verdict on `split`: safe, mine.


def follow(premises: Premises, clues: Sequence[int], ending: Ending = lambda: None) -> Case:
    """Work from what is settled in `premises` until every case has ended."""
    premises.meter.charge(_CELL_COST * len(premises.cells_of(clues)))
    with premises.trial(clues):
        latest = premises.knowledge.trail[premises.knowledge.trail_length - len(clues) - 1]
        deducer = Deducer(premises.knowledge, premises.meter, latest)
        is_broken = deducer.reach()
    if is_broken:
        return _without_idle_moves(premises, needed(premises, deducer.log), Case([], frozenset()))
    with premises.trial():
        for moves in range(len(deducer.log) + 1):
            if (closing := ending()) is not None:
                return Case(deducer.log[:moves], frozenset(clues), closing)
            premises.settle(deducer.log[moves : moves + 1])
        split = _most_telling(premises, clues)
        branches = []
        for is_mine in (False, True):
            with premises.trial():
                premises.knowledge.decide(split, is_mine, -1)
                branches.append(follow(premises, clues, ending))
    used = branches[0].clues | branches[1].clues
    return _without_idle_moves(premises, deducer.log, Case([], used, None, split, tuple(branches)))


def _without_idle_moves(premises: Premises, log: list[Deduction], rest: Case) -> Case:
    """`rest`, after the part of `log` that decides cells beside the clues used later."""
    used = set(rest.clues)
    kept = []
    for deduction in reversed(log):
        cells = [
            cell
            for cell in deduction.cells
            if not used.isdisjoint(beside(premises.knowledge, cell))
        ]
        if cells or not deduction.cells:
            # A clue's reason for its mines is a reason for all of them.
            kept.append(deduction if deduction.is_mine else deduction._replace(cells=tuple(cells)))
            used.update(deduction.clues)
    return rest._replace(deductions=kept[::-1], clues=frozenset(used))


def _most_telling(premises: Premises, clues: Sequence[int]) -> int:
    """The cell that decides the most, whichever way it goes. A breach counts as everything."""
    knowledge, cells = premises.knowledge, premises.cells_of(clues)

    def decided_by(cell: int, is_mine: bool) -> int:
        mark = knowledge.trail_length
        with premises.trial():
            knowledge.decide(cell, is_mine, -1)
            is_possible = propagate_pairs(knowledge, mark)
            decided: int = knowledge.trail_length - mark
        return decided if is_possible else 2 * len(cells) - decided

    with premises.trial(clues):
        return max(cells, key=lambda cell: decided_by(cell, False) * decided_by(cell, True))
