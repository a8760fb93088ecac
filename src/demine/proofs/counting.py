"""Arguments that count mines: what some clues need, against what others, or the total, allow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from demine.board import Cell
from demine.proofs.deducer import Deduction
from demine.proofs.phrases import (
    Argument,
    amount,
    finding,
    joined,
    mines_left,
    names,
    needs,
    sentence,
    the_clue,
    the_clues,
    wanted,
)
from demine.proofs.sandbox import Demand, Sandbox

_MOST_SPELT_OUT = 3  # Clues whose cells one sentence can name.
_LARGEST_GROUP = 12  # Every way to take sides is tried.


class _Sides(NamedTuple):
    """The `heavy` clues share no cell. They need all that the `light` ones allow, and `own`."""

    heavy: list[Demand]
    light: list[Demand]
    own: frozenset[Cell]  # The cells of the heavy clues that touch no light one.


def adds_up(sandbox: Sandbox, deduction: Deduction) -> bool:
    return counting_argument(sandbox, deduction) is not None


def counting_argument(sandbox: Sandbox, deduction: Deduction) -> Argument | None:
    """The argument for a group or a total, if one sum makes it."""
    demands = [sandbox.demand(clue) for clue in deduction.clues]
    cells = sandbox.on_board(deduction.cells)
    if deduction.rule == "total":
        if cells[0] in _cells(demands):
            return None
        return (_too_few_places if deduction.is_mine else _all_used_up)(sandbox, demands, cells)
    if len(demands) > _LARGEST_GROUP:
        return None
    for sides in _ways_to_take_sides(demands):
        if deduction.is_mine and cells[0] in sides.own:
            return _left_over(sides, cells)
        if not deduction.is_mine and cells[0] not in _cells(sides.heavy):
            return _satisfying(sides, cells)
    return None


def _cells(demands: Sequence[Demand]) -> frozenset[Cell]:
    return frozenset().union(*(demand.cells for demand in demands))


def _need(demands: Sequence[Demand]) -> int:
    return sum(demand.need for demand in demands)


def _ways_to_take_sides(demands: list[Demand]) -> Iterator[_Sides]:
    packings: list[tuple[list[Demand], frozenset[Cell]]] = [([], frozenset())]
    for demand in demands:
        packings += [
            ([*heavy, demand], cells | demand.cells)
            for heavy, cells in packings
            if cells.isdisjoint(demand.cells)
        ]
    for heavy, cells in packings:
        light = [demand for demand in demands if demand not in heavy]
        own = cells - _cells(light)
        if _need(heavy) - _need(light) == len(own):
            yield _Sides(heavy, light, own)


def _asked(demands: list[Demand], apart: str = " share no cell and") -> tuple[str, list[str]]:
    """What clues need in all, and the lines that spell it out if that is long."""
    if len(demands) == 1:
        return needs(demands[0]), []
    if len(demands) <= _MOST_SPELT_OUT:
        each = joined([needs(demand) for demand in demands], ", and ")
        return f"{each}, which makes {amount(_need(demands))}", []
    whole = f"{the_clues(demands)}{apart} need {amount(_need(demands))} between them"
    return whole, [sentence(needs(demand)) for demand in demands]


def _allowed(demands: list[Demand]) -> tuple[str, list[str]]:
    """`the 1 at r1c1, which needs only one mine`, and the lines for a long list."""
    if len(demands) == 1:
        return f"{the_clue(demands[0])}, which needs only {wanted(demands[0])}", []
    more = "more mine" if any(demand.mines for demand in demands) else "mine"
    whole = f"which need only {amount(_need(demands), more)} between them"
    is_long = len(demands) > _MOST_SPELT_OUT
    lines = [sentence(needs(demand)) for demand in demands if is_long]
    return f"{the_clues(demands, 'or')}, {whole}", lines


def _satisfying(sides: _Sides, cells: Sequence[Cell]) -> Argument:
    asked, heavy_lines = _asked(sides.heavy)
    allowed, light_lines = _allowed(sides.light)
    mines = _need(sides.light)
    if sides.own:
        rest = "the other one touches" if mines == 1 else f"the other {mines} touch"
        placed = f"even with {amount(len(sides.own))} in {names(sides.own)}, {rest}"
    else:
        placed = "that mine touches" if mines == 1 else "each of those mines touches"
    whom = {1: "it", 2: "both"}.get(len(sides.light), "them all")
    second = f"{placed} {allowed}; that satisfies {whom}, so {finding(cells, False)}"
    return Argument(f"{sentence(asked)} {sentence(second)}", (*heavy_lines, *light_lines))


def _left_over(sides: _Sides, cells: Sequence[Cell]) -> Argument:
    asked, heavy_lines = _asked(sides.heavy)
    allowed, light_lines = _allowed(sides.light)
    second = (
        f"apart from {names(sides.own)}, each of those cells touches {allowed}; "
        f"that leaves {amount(len(sides.own))} for {amount(len(sides.own), 'cell')}, "
        f"so {finding(cells, True)}"
    )
    return Argument(f"{sentence(asked)} {sentence(second)}", (*heavy_lines, *light_lines))


def _all_used_up(sandbox: Sandbox, demands: list[Demand], cells: Sequence[Cell]) -> Argument | None:
    total, known = sandbox.position.mines, sandbox.knowledge.mine_count
    touches = Counter(cell for demand in demands for cell in demand.cells)
    shared = [cell for cell in touches if touches[cell] > 1]
    if max(touches.values(), default=0) > 2 or _need(demands) - len(shared) != total - known:
        return None
    opening, conclusion = mines_left(total, known), f"so {finding(cells, False)}"
    if not demands:
        return Argument(sentence(f"{opening}, {conclusion}"))
    asked, lines = _asked(demands, "" if shared else " share no cell and")
    if shared:
        asked += (
            f", or {total - known:,} even if {finding(shared, True)} "
            f"and so counted twice{' each' if shared[1:] else ''}"
        )
    second = f"{asked}; that leaves none for any other cell, {conclusion}"
    return Argument(f"{sentence(opening)} {sentence(second)}", tuple(lines))


def _too_few_places(
    sandbox: Sandbox, demands: list[Demand], cells: Sequence[Cell]
) -> Argument | None:
    total, known = sandbox.position.mines, sandbox.knowledge.mine_count
    elsewhere = sandbox.knowledge.undecided_count - len(_cells(demands))
    if total - known - _need(demands) != elsewhere:
        return None
    places = amount(sandbox.knowledge.undecided_count, "cell")
    opening = sentence(f"{mines_left(total, known)}, with only {places} left to choose from")
    conclusion = f"so {finding(cells, True)}"
    if not demands:
        return Argument(f"{opening} {sentence(f'every one is needed, {conclusion}')}")
    allowed, lines = _allowed(demands)
    second = (
        f"{len(_cells(demands)):,} of them touch {allowed}; that leaves {amount(elsewhere)} for "
        f"{amount(elsewhere, 'other cell')}, {conclusion}"
    )
    return Argument(f"{opening} {sentence(second)}", tuple(lines))
