"""Turns a chain of deductions into steps."""

from dataclasses import replace

from demine.proofs.search.deduction import Deduction
from demine.proofs.search.patterns import find_pattern
from demine.proofs.search.plain_mines import as_seen
from demine.proofs.search.premises import Premises
from demine.proofs.step import Step, verdict_of
from demine.proofs.wording.local import local_argument
from demine.proofs.wording.phrases import Argument, outside_note, prose
from demine.proofs.wording.reducing import plainly_mines, reduce_and_name


def in_words(premises: Premises, chain: list[Deduction]) -> list[Step]:
    steps, notes_given = [], []
    for deduction, plain in as_seen(premises, chain):
        step = _step(premises, deduction, plain)
        note = outside_note(premises.position, [step.text, *step.details])
        if note and note not in notes_given:
            step = replace(step, text=f"{step.text} {prose(note)}")
            if step.verdict == "safe":  # A step that finds mines may be folded out of sight.
                notes_given.append(note)
        steps.append(step)
    return steps


def _step(premises: Premises, deduction: Deduction, plain: list[int]) -> Step:
    pattern = find_pattern(premises, deduction)
    cited = [premises.demand(clue) for clue in deduction.clues]
    argument = _argument(premises, deduction)
    opening = plainly_mines(premises, plain) + reduce_and_name(cited, pattern)
    in_pattern = pattern.clues if pattern else []
    known_mines = {mine for clue in cited + in_pattern for mine in clue.mines}
    return Step(
        cells=premises.on_board(sorted(deduction.cells)),
        verdict=verdict_of(deduction.is_mine),
        rule=deduction.rule,
        clues=premises.on_board(sorted(deduction.clues)),
        text=prose(opening + argument.sentences),
        details=argument.details,
        pattern=pattern.name if pattern else None,
        pattern_clues=tuple(sorted(clue.clue for clue in in_pattern)),
        known_mines=tuple(sorted(known_mines.union(premises.on_board(plain)))),
        moves=argument.moves,
    )


def _argument(premises: Premises, deduction: Deduction) -> Argument:
    if deduction.rule in ("single", "pair"):
        return Argument(local_argument(premises, deduction))
    # Few hints need these, and they take longer to load than most take to find.
    from demine.proofs.search.sums import sides_for, total_adds_up
    from demine.proofs.wording.sums import group_sum, total_sum
    from demine.proofs.wording.supposing import broken_clue_argument
    from demine.proofs.wording.totals import broken_total_argument

    if deduction.rule == "total":
        say = total_sum if total_adds_up(premises, deduction) else broken_total_argument
        return say(premises, deduction)
    if sides := sides_for(premises, deduction):
        return group_sum(premises, deduction, sides)
    return broken_clue_argument(premises, deduction)
