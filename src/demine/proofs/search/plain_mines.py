"""Reads a chain as a player does, who sees the plain mines whether or not a proof needs them.

Two 2s that share a mine and two more cells prove as much without that mine as with it, so a
minimal chain drops the step that finds it. A player still sees a 1-1 there.
"""

from collections.abc import Iterator

from demine.proofs.search.deduction import Deduction
from demine.proofs.search.patterns import find_pattern, in_view
from demine.proofs.search.premises import Premises


def as_seen(premises: Premises, chain: list[Deduction]) -> Iterator[tuple[Deduction, list[int]]]:
    """Each deduction, and the plain mines that it is the first to take as known.

    When it is yielded, those and the earlier deductions are settled in `premises`. The search had
    found every plain mine before it used two clues together, so no cited clue becomes spare.
    """
    with premises.trial():
        for deduction in chain:
            plain = _plain_mines_for(premises, deduction)
            premises.settle([Deduction("single", (), tuple(plain), is_mine=True)])
            yield deduction, plain
            premises.settle([deduction])


def _plain_mines_for(premises: Premises, deduction: Deduction) -> list[int]:
    if deduction.rule == "single":
        return []
    if deduction.rule == "total":  # They come off the counter, wherever they are.
        return premises.cells_of(premises.full_clues)
    plain = premises.plain_mines(deduction.clues)
    with premises.trial():
        further = premises.plain_mines(in_view(premises, deduction))
        if further == plain:
            return plain
        premises.settle([Deduction("single", (), tuple(further), is_mine=True)])
        pattern = find_pattern(premises, deduction)
    row = [premises.knowledge.index(*clue.clue) for clue in pattern.clues] if pattern else []
    return premises.plain_mines([*deduction.clues, *row])
