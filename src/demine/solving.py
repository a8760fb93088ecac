"""`solve`: the odds of any cells under any rules, whatever the shape of the board."""

import operator
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from demine.board import check_density, check_total
from demine.count.conflict import Conflict, cannot_be_met, wrong_total
from demine.count.counter import ANY_TOTAL, NO_TOTAL, Counter
from demine.count.rules import MOST_CELLS_IN_A_RULE, Rules
from demine.errors import FormatError, ImpossiblePosition, LimitExceeded
from demine.support.budget import Meter
from demine.support.buffers import ints

MOST_CELLS = 100_000  # And as many rules.
_CELL_COST = 300  # Steps to list a cell of a rule, in the search for a conflict.

Name = TypeVar("Name", bound=Hashable)
Item = TypeVar("Item")


class _Rule(NamedTuple):
    cells: list[int]
    mines: int


@dataclass(frozen=True, eq=False)
class Solution(Generic[Name]):
    """What follows from some rules. A chance of a mine is exactly 0 or 1 only if that is proven."""

    probabilities: Mapping[Name, float] = field(repr=False)
    safe: frozenset[Name]
    mines: frozenset[Name]
    _question: tuple[list[_Rule], int, int, int] = field(repr=False)

    @cached_property
    def count(self) -> int:
        """The number of layouts, over all totals if none was given. Worked out on first use."""
        rules, cell_count, total, budget = self._question
        counter = _counter(rules, cell_count, Meter(budget))
        assert counter is not None
        return int(counter.exact_count(total))


def solve(
    rules: Iterable[tuple[Iterable[Name], int]],
    cells: Iterable[Name] = (),
    mines: int | None = None,
    density: float | None = None,
    *,
    budget: int | None = None,
) -> Solution[Name]:
    """Work out the odds of every cell. A rule `(cells, n)` says that just n of its cells are mines.

    A cell is any hashable, and a rule names it only once. `cells` adds those that are in no rule.
    With a total of `mines`, every layout is equally likely. With none, each cell is a mine with the
    chance `density` (99/480 by default), given the rules.

    Raises `ImpossiblePosition`, whose `clues` are the places of the rules in conflict, from 0.
    """
    numbers: dict[Name, int] = {}
    checked = [_checked(rule, at, numbers) for at, rule in enumerate(_listed(rules, "rules"))]
    _number(cells, "cells", numbers)
    total = NO_TOTAL if mines is None else check_total(mines)
    density, meter = check_density(density), Meter(budget)
    counter = _counter(checked, len(numbers), meter) if total <= len(numbers) else None
    if counter is None or not counter.count(total, density):
        raise _diagnosis(checked, len(numbers), total, Meter(budget))
    chances = {cell: float(counter.chance(number)) for cell, number in numbers.items()}
    return Solution(
        chances,
        frozenset(cell for cell, chance in chances.items() if chance == 0),
        frozenset(cell for cell, chance in chances.items() if chance == 1),
        (checked, len(numbers), total, meter.budget),
    )


def _listed(items: Iterable[Item], what: str) -> Iterable[Item]:
    if not isinstance(items, Iterable):
        raise FormatError(f"{what} must be a collection, not {type(items).__name__}")
    for at, item in enumerate(items):
        if at == MOST_CELLS:
            raise LimitExceeded(f"{what} are past the fixed limit of {MOST_CELLS:,}")
        yield item


def _number(cells: Iterable[Name], what: str, numbers: dict[Name, int]) -> list[int]:
    """The cells' numbers, sorted. New cells are added to `numbers`."""
    try:
        found = [numbers.setdefault(cell, len(numbers)) for cell in _listed(cells, what)]
    except TypeError:
        raise FormatError(f"{what} must be hashable: write (0, 1), not [0, 1]") from None
    if len(numbers) > MOST_CELLS:
        raise LimitExceeded(f"the cells are past the fixed limit of {MOST_CELLS:,}")
    return sorted(found)


def _checked(rule: tuple[Iterable[Name], int], at: int, numbers: dict[Name, int]) -> _Rule:
    try:
        cells, mines = rule
        mines = operator.index(mines)
    except (TypeError, ValueError):
        raise FormatError(f"rule {at} is not a pair (cells, n) with an integer n") from None
    members = _number(cells, f"the cells of rule {at}", numbers)
    for number, following in pairwise(members):
        if number == following:  # It might count once or twice, and the answers would differ.
            cell = list(numbers)[number]
            raise FormatError(f"rule {at} repeats the cell {cell!r}: name each of its cells once")
    if len(members) > MOST_CELLS_IN_A_RULE:
        raise LimitExceeded(
            f"rule {at} has {len(members):,} cells, past the fixed limit of {MOST_CELLS_IN_A_RULE}"
        )
    return _Rule(members, mines)


def _counter(rules: list[_Rule], cell_count: int, meter: Meter) -> Counter | None:
    """A counter for what is left after `_settle`, or None if that finds a conflict."""
    known = _settle(rules)
    if known is None:
        return None
    undecided, mine = ints(cell_count), ints(cell_count)
    for cell in range(cell_count):
        undecided[cell], mine[cell] = cell not in known, known.get(cell, 0)
    left = [rest for rule in rules if (rest := _rest(rule, known)).cells]
    table = Rules(undecided, mine, len(left), max((len(rule.cells) for rule in left), default=1))
    table.count, table.cell_count = len(left), cell_count
    table.undecided_count, table.mine_count = cell_count - len(known), sum(known.values())
    for at, rule in enumerate(left):
        table.need[at], table.size[at] = rule.mines, len(rule.cells)
        for place, cell in enumerate(rule.cells, table.room * at):
            table.cells[place] = cell
    return Counter(table, meter)


def _settle(rules: list[_Rule]) -> dict[int, int] | None:
    """The cells that rules decide one at a time, with 1 for a mine. None if one cannot be met."""
    rules_of: dict[int, list[_Rule]] = {}
    for rule in rules:
        for cell in rule.cells:
            rules_of.setdefault(cell, []).append(rule)
    known: dict[int, int] = {}
    queue = list(rules)
    while queue:
        cells, mines = _rest(queue.pop(), known)
        if not 0 <= mines <= len(cells):
            return None
        if mines in (0, len(cells)):
            for cell in cells:
                known[cell] = int(mines > 0)
                queue += rules_of[cell]
    return known


def _rest(rule: _Rule, known: dict[int, int]) -> _Rule:
    mines = rule.mines - sum(known.get(cell, 0) for cell in rule.cells)
    return _Rule([cell for cell in rule.cells if cell not in known], mines)


def _diagnosis(rules: list[_Rule], cell_count: int, total: int, meter: Meter) -> ImpossiblePosition:
    def agree(places: list[int]) -> bool:
        numbers: dict[int, int] = {}  # Afresh, so that a few rules cost little among many cells.
        some = [_checked(rules[at], at, numbers) for at in places]
        meter.charge(_CELL_COST * sum(len(rule.cells) + 1 for rule in some))
        counter = _counter(some, len(numbers), meter)
        return counter is not None and counter.agree()

    try:
        counter = _counter(rules, cell_count, meter)
        if counter is not None and counter.count(ANY_TOTAL):
            return wrong_total(counter, total, "the rules allow", "")
    except LimitExceeded:
        return ImpossiblePosition("no layout fits, and finding the cause is past the budget")
    conflict = Conflict(list(range(len(rules))), agree)
    places = sorted(conflict.rules)
    fault = f"rule{'s' * (len(places) > 1)} {cannot_be_met(list(map(str, places)))}"
    return ImpossiblePosition(
        f"no layout fits: counting from 0, {fault}{conflict.caveat}", clues=places
    )
