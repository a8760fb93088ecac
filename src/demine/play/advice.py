"""The decision for a position seen on its own, with the alternatives that a person asks for."""

from fractions import Fraction
from functools import cache, lru_cache
from heapq import nsmallest
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from demine.board import COVERED, DEFAULT_DENSITY, FLAG, Cell, room_for_mines
from demine.errors import DemineError, FormatError, LimitExceeded
from demine.grid.lending import Lender
from demine.grid.loading import count_position
from demine.play.chooser import Chooser
from demine.play.decision import RANKED, Decision, Kind, Option
from demine.play.policies import PolicySettings
from demine.play.safest import advise_by_safety
from demine.play.start import best_start
from demine.position import Position
from demine.support.wording import counted


class MoveQuery(NamedTuple):
    """The arguments of `best_move`, checked."""

    position: Position
    policy: PolicySettings
    opening: bool
    trust_flags: bool = False
    budget: int | None = None
    density: float = DEFAULT_DENSITY
    quick: bool = False


def advise(question: MoveQuery) -> tuple[Decision, list[Cell]]:
    """The decision, and the cell of each of its options."""
    position, policy, opening, trust_flags, budget, density, _ = question
    chooser = _choosers(policy).borrow(budget)
    counter = chooser.counter
    count_position(counter, position, trust_flags, density)
    # A hole or a doubt may be an open cell that could not be read, so the first click may be past.
    unopened = position.cells == COVERED if trust_flags else position.covered
    is_untouched = bool(unopened.all()) and not position.doubts
    # A search would plan to open a doubtful cell, though it may be open already.
    if position.mines is None or any(unopened[cell] for cell in position.doubts):
        decision = advise_by_safety(counter, position, is_untouched, opening)
    else:
        decision = _on_whole_board(chooser, question, position.mines, is_untouched)
    if decision is None:
        cause = "every covered cell is a mine" if position.covered.any() else "no cell is covered"
        cause += ", of those that were read for sure" if position.doubts else ""
        raise DemineError(f"there is no move: {cause}")
    named = [counter.knowledge.cell(option.place) for option in decision.options]
    _choosers(policy).give_back(chooser)
    return decision, named


@lru_cache(maxsize=64)
def first_cell(policy: PolicySettings, width: int, height: int, mines: int, opening: bool) -> Cell:
    """Where a policy starts its games."""
    position = Position([[COVERED] * width] * height, mines)
    return advise(MoveQuery(position, policy, opening))[1][0]


@cache
def _choosers(policy: PolicySettings) -> Lender[Chooser]:
    return Lender(lambda counter: Chooser(counter, policy))


def _on_whole_board(
    chooser: Chooser, question: MoveQuery, mines: int, is_untouched: bool
) -> Decision | None:
    position, quick = question.position, question.quick
    chooser.counter.decide_certain()
    chooser.look(mines, 0)
    if not chooser.odds.cell_count and not chooser.odds.safe_count:
        return None
    if is_untouched:
        return _start(chooser, position.width, position.height, mines, question.opening)
    if chooser.odds.safe_count and quick:
        return _safe_cell(chooser, position, None)
    if chooser.odds.safe_count:
        solved = chooser.parts.solve(mines, RANKED, True)
        decision = _safe_cell(chooser, position, solved and solved.win_chance)
    else:
        decision = _guess(chooser, quick)
    return decision._replace(cut_short=True) if chooser.parts.cut_short else decision


def _start(chooser: Chooser, width: int, height: int, mines: int, opening: bool) -> Decision:
    room = room_for_mines((0, 0), width, height)
    if opening and mines > room:
        raise FormatError(f"this board has no room for an opening and {counted(mines, 'mine')}")
    place = chooser.counter.knowledge.index(*best_start(width, height, mines, opening))
    usual = Decision(Kind.START, [Option(place, 1, 1)])
    if not mines:
        return Decision(Kind.NO_MINES, usual.options, Fraction(1))
    if opening and comb(room, mines) > chooser.policy.analysis_layouts:
        return usual
    solved = (_solve_openings if opening else _solve_safe_starts)(chooser, width, height, mines)
    return solved or usual._replace(cut_short=chooser.parts.cut_short)


def _solve_safe_starts(chooser: Chooser, width: int, height: int, mines: int) -> Decision | None:
    solved = chooser.parts.solve(mines, RANKED, True)
    if solved is None or solved.win_chance is None:
        return None
    spared = 1 - Fraction(mines, width * height)  # The rule takes the first risk away.
    options = [Option(place, 1, score / spared) for place, _, score in solved.options]
    return Decision(Kind.START, options, solved.win_chance / spared)


def _solve_openings(chooser: Chooser, width: int, height: int, mines: int) -> Decision | None:
    """One quarter of the board stands for all."""
    knowledge, chances = chooser.counter.knowledge, {}
    for row, column in product(range((height + 1) // 2), range((width + 1) // 2)):
        knowledge.cover(width, height)
        place = knowledge.index(row, column)
        knowledge.show(place, 0)
        if chooser.counter.count(mines):
            chooser.counter.decide_certain()
            chooser.look(mines, 0)
            solved = chooser.parts.solve(mines, 1, True)
            if solved is None or solved.win_chance is None:
                return None
            chances[place] = solved.win_chance
    best = nsmallest(RANKED, chances, lambda place: -chances[place])
    options = [Option(place, 1, float(chances[place])) for place in best]
    return Decision(Kind.START, options, chances[best[0]])


def _safe_cell(chooser: Chooser, position: Position, chance: Fraction | None) -> Decision:
    """The most telling comes first, of those that are plain to click."""
    odds, cell, flagged = chooser.odds, chooser.counter.knowledge.cell, position.cells == FLAG
    safe = odds.safe[: odds.safe_count]
    best = nsmallest(RANKED, safe, lambda at: (flagged[cell(at)], -odds.prospect(at), at))
    options = [Option(place, 1, 1 if chance is None else float(chance)) for place in best]
    return Decision(Kind.SAFE, options, chance, len(safe))


def _guess(chooser: Chooser, quick: bool) -> Decision:
    """The chooser's decision. Nothing here changes its move."""
    knowledge, chance = chooser.counter.knowledge, chooser.odds.chance
    uncertain = np.flatnonzero(knowledge.undecided[: knowledge.size])
    order = np.asarray(chance)[uncertain].round(12).argsort(kind="stable")
    places = uncertain[order[: 2 * RANKED]].tolist()
    # Noted first, since looking ahead overwrites the odds.
    safest = [Option(place, 1 - chance[place], 1 - chance[place]) for place in places]
    decision: Decision = chooser.choose(not quick)._replace(best_safety=safest[0].safety)
    if quick or decision.kind in (Kind.ENDGAME, Kind.CLOSED_REGION):
        return decision
    if decision.kind is Kind.LOOK_AHEAD:
        try:
            return _with_more_trials(chooser, decision, safest)
        except LimitExceeded:
            decision = decision._replace(kind=Kind.OUT_OF_BUDGET)
    elif decision.kind is Kind.BOOK:  # Most of the board is equally safe, so corners come first.
        safest = sorted(
            chooser.look_ahead(chooser.policy.candidates).options,
            key=lambda one: (-round(one.safety, 12), knowledge.around[one.place].bit_count()),
        )
    move = decision.options[0]
    options = [move, *(other for other in safest if other.place != move.place)]
    return decision._replace(options=options[:RANKED])


def _with_more_trials(chooser: Chooser, decision: Decision, safest: list[Option]) -> Decision:
    """Fill a short list with the safest cells that it passed over, and say what the move brings."""
    tried, options = chooser.lookahead.tried, list(decision.options)
    listed = {option.place for option in options}
    passed_over = [option for option in safest if option.place not in listed]
    for place, safety, _ in passed_over[: RANKED - len(options)]:
        score = tried(place, safety).score
        if score <= options[-1].score:
            options.append(Option(place, safety, score))
    place, safety, _ = options[0]
    progress = min(tried(place, safety).progress / safety, 1)
    return decision._replace(options=options, progress=progress)
