"""The words for what one clue or two decide, and for why they cannot be met."""

from demine.proofs.search.deduction import Deduction, Demand, is_inside
from demine.proofs.search.premises import Premises
from demine.proofs.wording.phrases import (
    allows,
    among,
    amount,
    finding,
    names,
    needs,
    number,
    the_clue,
    wanted,
)


def local_argument(premises: Premises, deduction: Deduction) -> list[str]:
    """The sentences for a deduction that is not yet settled."""
    demands = [premises.demand(clue) for clue in deduction.clues]
    cells = premises.on_board(deduction.cells)
    if not cells:
        return [f"but {_breach(*demands)}"]
    conclusion = finding(cells, deduction.is_mine)
    if not deduction.is_mine:
        *first, last = _pair_safe(*demands) if demands[1:] else [_satisfied(demands[0])]
        return [*first, f"{last}, so {conclusion}"]
    heavy = demands[0]
    own = heavy.cells.difference(*(light.cells for light in demands[1:]))
    if len(cells) < len(own):
        conclusion = f"each is a mine, including {names(cells)}"
    if demands[1:]:
        rest = f"needs {wanted(heavy)} and has just {amount(len(own), 'other cell')}"
        return [allows(demands[1], heavy.cells - own), f"{the_clue(heavy)} {rest}, so {conclusion}"]
    if not all(is_inside(premises.position, cell) for cell in own.union(heavy.mines)):
        reason = f"needs {wanted(heavy)} and has only {names(own)} left"
    elif deduction.clues[0] in premises.full_clues:
        reason = f"has only {amount(heavy.number, 'covered neighbour')}"
    else:
        reason = f"needs {wanted(heavy)} and has only {amount(len(own), 'cell')} left"
    return [f"{the_clue(heavy)} {reason}, so {conclusion}"]


def _satisfied(clue: Demand) -> str:
    if not clue.mines:
        return f"{the_clue(clue)} touches no mine"
    mines = "its mine" if clue.number == 1 else f"its {clue.number} mines"
    return f"{the_clue(clue)} already has {mines}, at {names(clue.mines)}"


def _pair_safe(heavy: Demand, light: Demand) -> list[str]:
    own, shared = heavy.cells - light.cells, heavy.cells & light.cells
    if not own:
        return [needs(heavy), f"that also satisfies {the_clue(light)}"]
    return [
        f"{the_clue(heavy)} needs {wanted(heavy)} and only {number(len(own))} can go in "
        f"{names(own)}, so it has at least {number(light.need)} {among(shared, light.need)}",
        f"that satisfies {the_clue(light)}",
    ]


def _breach(clue: Demand, other: Demand | None = None) -> str:
    if clue.need < 0:
        return f"{the_clue(clue)} now touches too many mines ({names(clue.mines)})"
    if other is None:
        room = f"only {names(clue.cells)}" if clue.cells else "no cell"
        return f"{the_clue(clue)} still needs {wanted(clue)} and has {room} left"
    least = clue.need - len(clue.cells - other.cells)
    return (
        f"{the_clue(clue)} now needs at least {amount(least)} "
        f"{among(clue.cells & other.cells, least)}, "
        f"where {the_clue(other)} allows only {number(other.need)}"
    )
