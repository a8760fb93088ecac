"""What comes before an argument: take known mines off the numbers, then name the pattern."""

from demine.board import cell_name
from demine.proofs.search.deduction import Demand, is_flagged
from demine.proofs.search.patterns import Pattern, apart
from demine.proofs.search.premises import Premises
from demine.proofs.wording.phrases import MOST_NAMED, MOST_QUOTED, amount, names, number, the_clue
from demine.support.wording import joined


def plainly_mines(premises: Premises, plain: list[int]) -> list[str]:
    """A sentence for the plain mines that have no step of their own, and no flag."""
    position, knowledge = premises.position, premises.knowledge
    mines = [mine for mine in plain if not is_flagged(position, knowledge.cell(mine))]
    if not mines:
        return []
    if len(mines) > MOST_NAMED:
        return [f"{len(mines):,} cells are plainly mines, each from one number beside it"]
    witnesses = premises.on_board(set(map(premises.witness, mines)))
    verdict = "are plainly mines" if mines[1:] else "is plainly a mine"
    source = f"the number{'s' if witnesses[1:] else ''} at {names(witnesses)}"
    return [f"{names(premises.on_board(mines))} {verdict}, from {source}"]


def reduce_and_name(cited: list[Demand], pattern: Pattern | None) -> list[str]:
    """`the 3 at r2c2 has 2 mines already, so it acts as a 1`, `that makes the 1-1 pattern`."""
    if pattern and not pattern.clues:
        return [f"this is {pattern.name}"]
    reduced = [clue for clue in (pattern.clues if pattern else cited) if clue.mines]
    # One number needs no reducing, and in a long argument each is reduced when its turn comes.
    is_short = 1 < len(cited) <= MOST_QUOTED
    sentences = [_reduction(reduced, cited)] if reduced and is_short else []
    if pattern is None:
        return sentences
    name = f"the {pattern.name} pattern"
    if len(pattern.clues) > len(cited):
        ends = " to ".join(map(cell_name, sorted([pattern.clues[0].clue, pattern.clues[-1].clue])))
        return [*sentences, f"the numbers from {ends} {'then ' if reduced else ''}make {name}"]
    return [*sentences, f"{'that makes' if reduced else 'this is'} {name}{_spacing(pattern)}"]


def _reduction(clues: list[Demand], cited: list[Demand]) -> str:
    def name(clue: Demand) -> str:
        """A step quotes the value of just the clues that it rests on."""
        return the_clue(clue) if clue in cited else f"the number at {cell_name(clue.clue)}"

    first, *others = clues
    have = [f"{name(first)} has {amount(len(first.mines))} already"]
    have += [f"{name(clue)} has {number(len(clue.mines))}" for clue in others]
    if len({clue.need for clue in clues}) == 1:
        acts = f"{'each' if others else 'it'} acts as a {first.need}"
    else:
        article = "a " if len(clues) == 2 else ""
        acts = f"they act as {joined([f'{article}{clue.need}' for clue in clues])}"
    return f"{joined(have)}, so {acts}"


def _spacing(pattern: Pattern) -> str:
    """Players expect the two numbers of a 1-1 or a 1-2 side by side: say so if they are not."""
    if len(pattern.clues) != 2 or pattern.name == "hole":
        return ""
    spacing = apart(*(clue.clue for clue in pattern.clues))
    return {(0, 1): "", (1, 1): ", on a diagonal"}.get(spacing, ", across a gap")
