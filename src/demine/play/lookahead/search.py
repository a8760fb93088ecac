"""Looks further ahead from the guesses that are close, along the outcomes that matter most."""

from typing import Any

import cython

from demine.grid.counter import GridCounter
from demine.play.lookahead.branches import Click, Continuation
from demine.play.lookahead.trials import Lookahead
from demine.play.ranking import Ranking
from demine.rules.single import propagate

# An outcome's weight is its estimate, less a discount for each click on the way to it.
_FIRST_WEIGHT = cython.declare(cython.double, 0.08)
_WEIGHT_NEXT_ROUND = cython.declare(cython.double, 0.35)
_DISCOUNT = cython.declare(cython.double, 0.65)
_CLOSE_NEXT_ROUND = cython.declare(cython.double, 0.5)

# Where nothing is safe, a second reply weighs this much, falling to 0 at the least promise.
_OTHER_REPLY = cython.declare(cython.double, 0.2)
_LEAST_PROMISE = cython.declare(cython.double, 0.96)
_TRUST_IN_ESTIMATE = cython.declare(cython.double, 0.2)  # Its errors are not those of the next.


class Search:
    """Each round drops the guesses that have fallen behind, and follows the rest further.

    All rivals are followed down to the same weight, since what one click brings to light is
    often true after the others too.
    """

    def __init__(self, counter: GridCounter, lookahead: Lookahead, policy: Any) -> None:
        self._counter, self._lookahead = counter, lookahead
        self._rounds, self._close, self._promise = policy.rounds, policy.close, policy.promise

    def rank(self, entrants: Ranking, ranking: Ranking) -> cython.void:
        """Rank the entrants anew, and leave out those that are dead or have little promise."""
        clicks, self.cut_short = self._try_entrants(entrants), False
        rivals, least, close = clicks, _FIRST_WEIGHT, self._close
        click: Click
        for _ in range(self._rounds if len(clicks) > 1 else 0):
            before = _leader(rivals).score
            rivals = [click for click in rivals if click.score >= before * (1 - close)]
            if len(rivals) < 2 or before == 0:
                break
            self.cut_short = self._is_spent()
            if self.cut_short:
                break
            for click in rivals:
                self._deepen_click(click, least)
            after = _leader(rivals).score
            for click in clicks:
                if click not in rivals:  # It keeps its distance from the leader.
                    click.score *= after / before
            least *= _WEIGHT_NEXT_ROUND
            close *= _CLOSE_NEXT_ROUND
        ranking.clear(entrants.count)
        for click in clicks:
            ranking.offer(click.cell, click.safety, click.score)

    def _try_entrants(self, entrants: Ranking) -> list[Click]:
        clicks: list[Click] = []
        for at in range(entrants.count):
            if clicks and entrants.score[at] < entrants.score[0] * self._promise:
                break
            click = self._lookahead.tried(entrants.cell[at], entrants.safety[at])
            if len(click.outcomes) > 1:
                clicks.append(click)
        return clicks

    def _is_spent(self) -> cython.bint:
        """Whether another round might pass the budget, and so lose what is known already."""
        return self._counter.meter.spent > self._counter.meter.budget // 3

    def _deepen_click(self, click: Click, least: cython.double) -> cython.void:
        knowledge = self._counter.knowledge
        mark = knowledge.trail_length
        for at in range(len(click.outcomes)):
            outcome: Continuation = click.outcomes[at]
            if outcome.estimate >= least and outcome.clicks:
                knowledge.show(click.cell, click.numbers[at])
                propagate(knowledge)
                self._deepen_outcome(outcome, least)
                knowledge.undo(mark)
        click.rescore()

    def _deepen_outcome(self, outcome: Continuation, least: cython.double) -> cython.void:
        click: Click
        for click in outcome.clicks:
            weight = _OTHER_REPLY * (click.promise - _LEAST_PROMISE) / (1 - _LEAST_PROMISE)
            if click is outcome.clicks[0] or outcome.estimate * weight >= least:
                self._lookahead.try_out(click)
        self._deepen_click(_leader(outcome.clicks), least / _DISCOUNT)
        best = _leader(outcome.clicks).score
        outcome.score = best + _TRUST_IN_ESTIMATE * (outcome.estimate - best)


def _leader(clicks: list[Click]) -> Click:
    click: Click
    best: Click = clicks[0]
    for click in clicks:
        if click.score > best.score * (1 + 1e-11):  # Rounding must not choose between equals.
            best = click
    return best
