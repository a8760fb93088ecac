"""Picks clues that share few cells, so that what they ask for can be added up."""

from collections.abc import Sequence
from operator import itemgetter

from demine.board import Cell
from demine.proofs.search.deduction import Demand

_CHOICES_KEPT = 16


def best_packing(demands: Sequence[Demand], of_mines: bool) -> list[Demand]:
    """Clues that prove as many mines, or safe cells, as a beam search can find.

    Each adds its weight, less its cells that earlier ones have counted. Neighbours should be close
    together in `demands`. Missing the best makes a proof longer, never wrong.
    """
    last_use = {cell: at for at, demand in enumerate(demands) for cell in demand.cells}
    choices: list[tuple[int, frozenset[Cell], tuple[Demand, ...]]] = [(0, frozenset(), ())]
    for at, demand in enumerate(demands):
        weight = demand.need if of_mines else demand.spare
        choices += [
            (score + gain, taken | demand.cells, (*chosen, demand))
            for score, taken, chosen in choices
            if (gain := weight - len(taken & demand.cells)) > 0
        ]
        finished = {cell for cell in demand.cells if last_use[cell] == at}
        best: dict[frozenset[Cell], tuple[int, frozenset[Cell], tuple[Demand, ...]]] = {}
        for score, taken, chosen in sorted(choices, key=itemgetter(0), reverse=True):
            best.setdefault(taken - finished, (score, taken - finished, chosen))
        choices = list(best.values())[:_CHOICES_KEPT]
    return list(choices[0][2])
