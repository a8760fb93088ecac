"""Finds the one sum that makes a deduction, where there is one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from demine.board import Cell
from demine.proofs.search.deduction import Deduction, Demand
from demine.proofs.search.premises import Premises

_LARGEST_GROUP = 12  # Every way to take sides is tried.


class Balance(NamedTuple):
    """The `heavy` clues share no cell. They need all that the `light` ones allow, and `own`."""

    heavy: list[Demand]
    light: list[Demand]
    own: frozenset[Cell]  # The cells of the heavy clues that touch no light one.


def sides_for(premises: Premises, group: Deduction) -> Balance | None:
    """One whose own cells hold the group's mines, or whose light clues touch its safe cells."""
    demands = [premises.demand(clue) for clue in group.clues]
    cell = premises.knowledge.cell(group.cells[0])
    for sides in _ways_to_take_sides(demands) if len(demands) <= _LARGEST_GROUP else ():
        if cell in sides.own if group.is_mine else cell not in cells_in(sides.heavy):
            return sides
    return None


def total_adds_up(premises: Premises, total: Deduction) -> bool:
    """Whether what the clues ask for, added up, leaves no choice for the total's cells."""
    demands = [premises.demand(clue) for clue in total.clues]
    cell = premises.knowledge.cell(total.cells[0])
    places: int = premises.knowledge.undecided_count
    touched, shared = cells_in(demands), shared_by(demands)
    if total.is_mine and cell not in touched:
        return premises.mines_left - need_of(demands) == places - len(touched)
    if len(set(shared)) < len(shared):  # No sentence explains a cell counted three times.
        return False
    if cell in shared and not total.is_mine:
        return sum(demand.spare for demand in demands) - len(shared) == places - premises.mines_left
    is_forced = cell in shared or cell not in touched
    return is_forced and need_of(demands) - len(shared) == premises.mines_left


def cells_in(demands: Sequence[Demand]) -> frozenset[Cell]:
    return frozenset().union(*(demand.cells for demand in demands))


def need_of(demands: Sequence[Demand]) -> int:
    return sum(demand.need for demand in demands)


def shared_by(demands: Sequence[Demand]) -> list[Cell]:
    """Each cell once for every time too many that a sum over `demands` counts it."""
    touches = Counter(cell for demand in demands for cell in demand.cells)
    return list((touches - Counter(touches.keys())).elements())


def _ways_to_take_sides(demands: list[Demand]) -> Iterator[Balance]:
    packings: list[tuple[list[Demand], frozenset[Cell]]] = [([], frozenset())]
    for demand in demands:
        packings += [
            ([*heavy, demand], cells | demand.cells)
            for heavy, cells in packings
            if cells.isdisjoint(demand.cells)
        ]
    for heavy, cells in packings:
        light = [demand for demand in demands if demand not in heavy]
        own = cells - cells_in(light)
        if need_of(heavy) - need_of(light) == len(own):
            yield Balance(heavy, light, own)
