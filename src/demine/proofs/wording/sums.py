"""Arguments that add up mines: what some clues need, against what others, or the total, allow."""

from demine.board import Cell
from demine.proofs.search.deduction import Deduction, Demand
from demine.proofs.search.premises import Premises
from demine.proofs.search.sums import Balance, cells_in, need_of, shared_by
from demine.proofs.wording.phrases import (
    MOST_QUOTED,
    Argument,
    allows,
    among,
    amount,
    finding,
    mines_left,
    names,
    needs,
    number,
    sentence,
    the_clue,
    the_clues,
    wanted,
)


def group_sum(premises: Premises, group: Deduction, sides: Balance) -> Argument:
    """What the heavy clues need, less what the others take, is left for `own` or for one clue."""
    cell, cells = premises.knowledge.cell(group.cells[0]), cells_in(sides.heavy)
    last = None if group.is_mine else next(one for one in sides.light if cell in one.cells)
    others = [one for one in sides.light if one is not last]
    asked, allowed = _asked(sides.heavy), _allowed_among(others, cells)
    if last is None:
        rest = [f"that leaves {amount(len(sides.own))} for {amount(len(sides.own), 'other cell')}"]
    else:
        rest = _satisfying(last, sides.own, cells - sides.own - cells_in(others), cells)
    sentences = [*asked.sentences, *allowed.sentences, *rest]
    return _concluded(premises, group, Argument(sentences, asked.details + allowed.details))


def total_sum(premises: Premises, total: Deduction) -> Argument:
    demands = [premises.demand(clue) for clue in total.clues]
    if premises.knowledge.cell(total.cells[0]) in shared_by(demands):
        say = _sharing_mines if total.is_mine else _sharing_safe_cells
    else:
        say = _too_few_places if total.is_mine else _all_used_up
    sentences, details, _ = say(premises, demands)
    return _concluded(premises, total, Argument([mines_left(premises), *sentences], details))


def _concluded(premises: Premises, deduction: Deduction, argument: Argument) -> Argument:
    *first, last = argument.sentences
    conclusion = finding(premises.on_board(deduction.cells), deduction.is_mine)
    return argument._replace(sentences=[*first, f"{last}, so {conclusion}"])


def _listed(demands: list[Demand]) -> tuple[str, ...]:
    """A line for each clue, if there are too many to quote in a sentence."""
    return tuple(sentence(needs(demand)) for demand in demands if len(demands) > MOST_QUOTED)


def _asked(demands: list[Demand]) -> Argument:
    """What clues need in all."""
    mines = amount(need_of(demands))
    if lines := _listed(demands):
        apart = "" if shared_by(demands) else " share no cell, and"
        return Argument([f"{the_clues(demands)}{apart} need {mines} between them"], lines)
    each = [needs(demand) for demand in demands]
    return Argument([*each, f"that makes {mines}"] if demands[1:] else each)


def _allowed_among(demands: list[Demand], cells: frozenset[Cell]) -> Argument:
    each = [allows(demand, demand.cells & cells) for demand in demands]
    if len(demands) <= MOST_QUOTED:
        return Argument(each)
    whole = f"{len(demands)} other numbers below allow only {number(need_of(demands))} of those"
    return Argument([whole], tuple(map(sentence, each)))


def _satisfying(
    last: Demand, own: frozenset[Cell], rest: frozenset[Cell], cells: frozenset[Cell]
) -> list[str]:
    if rest == cells:
        touch = f"each of those touches {the_clue(last)}, which needs only {wanted(last)}"
        return [touch, "that satisfies it"]
    return [
        *([f"only {number(len(own))} can go in {names(own)}"] if own else []),
        f"that leaves at least {amount(last.need)} {among(rest, last.need)}",
        f"that satisfies {the_clue(last)}",
    ]


def _all_used_up(premises: Premises, demands: list[Demand]) -> Argument:
    if not demands:
        return Argument([])
    sentences, lines, _ = _asked(demands)
    if shared := shared_by(demands):
        least = amount(premises.mines_left)
        sentences.append(f"{_counted_twice(shared)}, so they take at least {least}")
    return Argument([*sentences, "that leaves none for any other cell"], lines)


def _sharing_mines(premises: Premises, demands: list[Demand]) -> Argument:
    sentences, lines, _ = _asked(demands)
    return Argument([*sentences, *_must_share(demands, "mine")], lines)


def _sharing_safe_cells(premises: Premises, demands: list[Demand]) -> Argument:
    places = premises.knowledge.undecided_count
    spare = amount(sum(demand.spare for demand in demands), "safe cell")
    opening = (
        f"with {amount(places, 'cell')} left to choose from, "
        f"only {number(places - premises.mines_left)} can be safe"
    )
    each = [f"{needs(demand)}, leaving {number(demand.spare)} safe" for demand in demands]
    must_share = _must_share(demands, "safe cell")
    if len(demands) <= MOST_QUOTED:
        return Argument([opening, *each, f"that makes {spare}", *must_share])
    whole = f"{the_clues(demands)} leave {spare} between them"
    return Argument([opening, whole, *must_share], tuple(map(sentence, each)))


def _must_share(demands: list[Demand], noun: str) -> list[str]:
    shared = shared_by(demands)
    return [
        f"that is {number(len(shared))} too many, unless they share {amount(len(shared), noun)}",
        _counted_twice(shared),
    ]


def _counted_twice(shared: list[Cell]) -> str:
    return f"only {names(shared)} {'are' if shared[1:] else 'is'} counted twice"


def _too_few_places(premises: Premises, demands: list[Demand]) -> Argument:
    places, touched = premises.knowledge.undecided_count, len(cells_in(demands))
    opening = f"only {amount(places, 'cell')} {'is' if places == 1 else 'are'} left to choose from"
    if not demands:
        return Argument([opening])
    rest = f"that leaves {amount(places - touched)} for {amount(places - touched, 'other cell')}"
    touch = f"{touched:,} of them touch {the_clues(demands, 'or')}"
    sentences = [opening, f"{touch}, and hold at most {amount(need_of(demands))}", rest]
    return Argument(sentences, _listed(demands))
