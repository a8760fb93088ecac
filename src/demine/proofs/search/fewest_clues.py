"""Finds a small set of clues that decides a cell, for the rules "group" and "total"."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from demine.proofs.search.deducer import beside
from demine.proofs.search.deduction import Deduction
from demine.proofs.search.packing import best_packing
from demine.proofs.search.premises import Premises
from demine.proofs.search.sums import sides_for, total_adds_up

_FIRST_REACH = 6  # Clues around a cell. Doubled until some cell is decided.
_MOST_GROUPS_COMPARED = 16
_CLUES_FOR_ALL_TOTALS = 400  # Totals are compared while their clues number no more than this.


def smallest_group(
    premises: Premises, clues: frozenset[int], goals: Mapping[int, bool]
) -> Deduction:
    """A deduction with few clues for one of `goals`, all of which the clues alone decide."""
    reach = _FIRST_REACH
    cells = _unlike(premises, clues, goals)
    while True:
        attempts = (
            Deduction(
                "group", tuple(islice(premises.linked([cell], clues), reach)), (cell,), goals[cell]
            )
            for cell in cells
        )
        if found := list(islice(filter(premises.imply, attempts), _MOST_GROUPS_COMPARED)):
            trimmed = [_trimmed(premises, one) for one in found]
            fewest = min(len(one.clues) for one in trimmed)
            best = [one for one in trimmed if len(one.clues) == fewest]
            return _with_like_cells(premises, min(best, key=lambda one: _effort(premises, one)))
        reach *= 2


def smallest_total(
    premises: Premises, clues: frozenset[int], goals: Mapping[int, bool]
) -> Deduction:
    """A deduction from the mine total for one of `goals`: a plain sum, if one is found."""
    cells = _unlike(premises, clues, goals)[: _CLUES_FOR_ALL_TOTALS // (len(clues) + 1) + 1]
    trimmed = [
        _trimmed(premises, Deduction("total", order, (cell,), goals[cell]))
        for cell in cells
        for order in _orders(premises, clues, cell)
    ]
    return _with_like_cells(premises, min(trimmed, key=lambda one: _effort(premises, one)))


def _orders(premises: Premises, clues: frozenset[int], cell: int) -> Iterator[tuple[int, ...]]:
    """All the clues, led by those that would show too many mines, and then too few."""
    near = list(premises.linked([cell], clues))
    clusters = premises.clusters(sorted(clues.difference(beside(premises.knowledge, cell))))
    for of_mines in (True, False):
        packed = [
            premises.knowledge.index(*demand.clue)
            for cluster in clusters
            for demand in best_packing([premises.demand(clue) for clue in cluster], of_mines)
        ]
        yield tuple(dict.fromkeys([*packed, *near, *sorted(clues)]))


def _trimmed(premises: Premises, deduction: Deduction) -> Deduction:
    """`deduction` with no clue to spare. Its later clues are the first to go."""

    def enough(clues: Sequence[int]) -> bool:
        return bool(premises.imply(deduction._replace(clues=tuple(clues))))

    order = deduction.clues
    kept = order[: bisect_left(range(len(order)), True, key=lambda end: enough(order[:end]))]
    for at in reversed(range(len(kept) - 1)):
        if enough(fewer := kept[:at] + kept[at + 1 :]):
            kept = fewer
    return deduction._replace(clues=tuple(sorted(kept)))


def _effort(premises: Premises, deduction: Deduction) -> tuple[bool, int, int]:
    clues = deduction.clues
    adds_up = total_adds_up if deduction.rule == "total" else sides_for
    return not adds_up(premises, deduction), len(clues), len(premises.cells_of(clues))


def _touched(premises: Premises, clues: frozenset[int], cell: int) -> frozenset[int]:
    return clues.intersection(beside(premises.knowledge, cell))


def _unlike(premises: Premises, clues: frozenset[int], cells: Iterable[int]) -> list[int]:
    """One cell for each set of clues touched, those that touch fewest first."""
    by_clues = {_touched(premises, clues, cell): cell for cell in cells}
    return [by_clues[touched] for touched in sorted(by_clues, key=len)]


def _with_like_cells(premises: Premises, deduction: Deduction) -> Deduction:
    """Add the cells that the cited clues cannot tell from the one proven."""
    knowledge, clues = premises.knowledge, frozenset(deduction.clues)
    touched = _touched(premises, clues, deduction.cells[0])
    nearby = premises.cells_of(touched) or range(knowledge.size)
    like = [
        cell
        for cell in nearby
        if knowledge.undecided[cell] and _touched(premises, clues, cell) == touched
    ]
    return deduction._replace(cells=tuple(like))
