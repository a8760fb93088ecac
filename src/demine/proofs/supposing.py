"""Arguments that suppose the opposite, and follow it to the clue or the total that it breaks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from demine.board import cell_name
from demine.proofs.cases import Case, case_lines, follow
from demine.proofs.deducer import Deduction
from demine.proofs.local import local_clause
from demine.proofs.packing import best_packing, weight
from demine.proofs.phrases import (
    Argument,
    amount,
    finding,
    indented,
    joined,
    mines_left,
    names,
    needs,
    sentence,
    the_clues,
)
from demine.proofs.sandbox import Sandbox

_MOST_MOVES_IN_A_SENTENCE = 6


def broken_clue_argument(sandbox: Sandbox, deduction: Deduction) -> Argument:
    """The argument for a group."""
    cell, clues = deduction.cells[0], deduction.clues
    supposed = finding(sandbox.on_board([cell]), not deduction.is_mine)
    conclusion = _conclusion(sandbox, deduction)
    with sandbox.trial():
        sandbox.knowledge.decide(cell, not deduction.is_mine, -1)
        case = follow(sandbox, clues)
        if not case.branches and len(case.deductions) <= _MOST_MOVES_IN_A_SENTENCE:
            *moves, end = _clauses(sandbox, case)
            then = f": then {'; '.join(moves)}" if moves else ""
            return Argument(f"Suppose {supposed}{then}. But {end}, {conclusion}.")
        lines = (f"Suppose {supposed}.", *case_lines(sandbox, case))
        text = f"Suppose {supposed}, and follow the numbers: {_outcome(sandbox, case)}."
    return Argument(f"{text} That cannot be, {conclusion}.", lines)


def _conclusion(sandbox: Sandbox, deduction: Deduction) -> str:
    cell, *others = sandbox.on_board(deduction.cells)
    likewise = f", and the same goes for {names(others)}" if others else ""
    return f"so {finding([cell], deduction.is_mine)}{likewise}"


def _clauses(sandbox: Sandbox, case: Case) -> Iterator[str]:
    """The moves of a case with no branches, in few words. They are left settled."""
    for move in case.deductions:
        yield local_clause(sandbox, move)
        sandbox.settle([move])


def _outcome(sandbox: Sandbox, case: Case) -> str:
    if not case.branches:
        *moves, end = _clauses(sandbox, case)
        return f"after {len(moves)} forced moves, {end}"
    broken = [sandbox.demand(clue) for clue in set(_broken_clues(case))]
    return (
        f"whether {cell_name(sandbox.knowledge.cell(case.split))} is a mine or not, "
        f"{the_clues(broken, 'or')} gets the wrong number of mines"
    )


def _broken_clues(case: Case) -> Iterator[int]:
    if not case.branches:
        yield from case.deductions[-1].clues
    for branch in case.branches:
        yield from _broken_clues(branch)


class _Region(NamedTuple):
    """Clues that are linked by their cells, and the numbers of mines that those can hold."""

    clues: list[int]
    cells: list[int]
    counts: list[int]


class _Bound(NamedTuple):
    """Which side of a region's count matters. If both do, every count that it can have does."""

    least: bool
    most: bool

    def of(self, counts: Sequence[int]) -> str:
        """`at least 2 mines`, `at most one mine`, `2 or 4 mines`."""
        if not self.most:
            return f"at least {amount(counts[0])}" if counts[0] else "perhaps no mine"
        if not self.least:
            return f"at most {amount(counts[-1])}" if counts[-1] else "no mine"
        return joined([*map(str, counts[:-1]), amount(counts[-1])], " or ")


def broken_total_argument(sandbox: Sandbox, deduction: Deduction) -> Argument:
    """The argument for a total: bound the mines in each region, and add the bounds up."""
    knowledge, total = sandbox.knowledge, sandbox.position.mines
    cell, is_mine = deduction.cells[0], not deduction.is_mine
    opening, left = mines_left(total, knowledge.mine_count), total - knowledge.mine_count
    supposed = finding(sandbox.on_board([cell]), is_mine)
    parts = [(clues, sandbox.cells_of(clues)) for clues in sandbox.regions(deduction.clues)]
    if all(cell not in cells for _, cells in parts):
        parts.append(([], [cell]))
    elsewhere = knowledge.undecided_count - sum(len(cells) for _, cells in parts)
    with sandbox.trial():
        knowledge.decide(cell, is_mine, -1)
        regions = [
            _Region(
                clues,
                cells,
                [count + (is_mine and cell in cells) for count in sandbox.mine_counts(clues)],
            )
            for clues, cells in sorted(parts, key=lambda part: cell not in part[1])
        ]
        least = sum(region.counts[0] for region in regions)
        most = sum(region.counts[-1] for region in regions) + elsewhere
        bound = _Bound(least=most >= left, most=least <= left)
        lines = [f"Suppose {supposed}."]
        for region in regions:
            lines += _region_lines(sandbox, region, bound)
    if bound.most and elsewhere:
        lines.append(sentence(f"{amount(elsewhere, 'other cell')} can hold at most {elsewhere:,}"))
    if not bound.most:
        outcome = f"bring the count to at least {least:,}, which is too many"
        lines.append(f"That makes at least {least:,}, with only {left:,} to place.")
    elif not bound.least:
        outcome = f"leave room for only {most:,}, which is too few"
        lines.append(f"That makes at most {most:,}, with {left:,} to place.")
    else:
        outcome = f"allow fewer or more, but never exactly {left:,}"
        lines.append(f"No choice among these counts adds up to {left:,}.")
    demands = [sandbox.demand(clue) for clue in deduction.clues]
    second = (
        f"If {supposed.replace(' is ', ' were ')}, {the_clues(demands)} would {outcome}, "
        f"{_conclusion(sandbox, deduction)}."
    )
    return Argument(f"{sentence(opening)} {second}", tuple(lines))


def _region_lines(sandbox: Sandbox, region: _Region, bound: _Bound) -> list[str]:
    demands = [sandbox.demand(clue) for clue in region.clues]
    if not demands:
        return [f"That is {amount(region.counts[0])} so far."]
    if len(demands) == 1 and len(demands[0].cells) == len(region.cells):
        return [sentence(needs(demands[0]))]
    case = follow(sandbox, region.clues, lambda: _tally(sandbox, region, bound))
    claim = f"The {len(region.cells)} cells left around {the_clues(demands)} hold"
    return [f"{claim} {bound.of(region.counts)}:", *indented(case_lines(sandbox, case))]


def _tally(sandbox: Sandbox, region: _Region, bound: _Bound) -> str | None:
    """The sum that shows the region's bound in this case, if clues with no cell in common do."""
    knowledge = sandbox.knowledge
    placed = sandbox.on_board(cell for cell in region.cells if knowledge.mine[cell])
    packing = best_packing([sandbox.demand(clue) for clue in region.clues], bound.least)
    loose = set(sandbox.on_board(sandbox.cells_of(region.clues)))
    loose = loose.difference(*(demand.cells for demand in packing))
    least = len(placed) + sum(weight(demand, of_mines=True) for demand in packing)
    most = least + len(loose)
    if bound.least and bound.most:
        is_shown = least == most
    else:
        is_shown = least >= region.counts[0] if bound.least else most <= region.counts[-1]
    if not is_shown:
        return None
    terms = [finding(placed, True)] if placed else []
    terms += [needs(demand) for demand in packing]
    if bound.most and loose:
        terms.append(f"{names(loose)} can hold at most {len(loose)}")
    count = bound.of([least, most]) if loose else amount(least)
    return sentence(f"{'; '.join(terms)}; that is {count} here" if terms else "that is no mine here")
