"""Scores a guess by trying each number that it can show."""

from typing import Any

import cython
from cython.cimports.libc.math import log

from demine.play.candidates import shortlist
from demine.play.coin_flips import CoinFlips
from demine.play.features import Features
from demine.play.ranking import Ranking
from demine.play.survey import Survey
from demine.play.value import ValueFunction
from demine.rules.single import propagate

_MOST_DEPTH = 8
_NEGLIGIBLE = cython.declare(cython.double, 0.002)  # Of a click's outcomes, this much is not tried.
_REPLY_MARGIN = cython.declare(cython.double, 0.08)
_TIE_BREAK = cython.declare(cython.double, 1e-4)  # What each of PSEQ's measures is to the last.


class Lookahead:
    """Scores by a value function, or without one by PSEQ's measures (Tu and others, 2017).

    A share is a part of the layouts at the start, and a score is a share times its worth.
    """

    def __init__(
        self,
        survey: Survey,
        flips: CoinFlips,
        features: Features,
        value: ValueFunction | None,
        policy: Any,
    ) -> None:
        self._counter = survey.counter
        self._survey, self._flips, self._features, self._value = survey, flips, features, value
        self._reply_count, self._worth_a_ply = policy.replies, policy.worth_a_ply
        self._replies = [Ranking() for _ in range(_MOST_DEPTH)]

    def start(self, mines: cython.int, since: cython.int) -> cython.void:
        """Call on a position that is counted, and surveyed with this `since`."""
        propagate(self._counter.knowledge)  # It finds nothing, but an undo needs an empty queue.
        self._mines, self._since = mines, since
        self._total = self._counter.weights.total
        self._total_scale = self._counter.weights.total_scale

    def score(self, cell: cython.int, safety: cython.double, depth: cython.int) -> cython.double:
        """Look `depth` clicks past this one.

        At depth 0, it also notes how many numbers the cell can show in `outcomes`, and in
        `progress` the chance that it survives and proves another cell safe.
        """
        self.progress = 0
        self.outcomes = 0
        return self._open(cell, safety, depth)

    def _open(self, cell: cython.int, share: cython.double, depth: cython.int) -> cython.double:
        counter, knowledge = self._counter, self._counter.knowledge
        mark = knowledge.trail_length
        known = -knowledge.need[cell]
        score: cython.double = 0
        tried: cython.double = 0
        for number in range(known, known + knowledge.bit_count[knowledge.around[cell]] + 1):
            knowledge.show(cell, number)
            if counter.count(self._mines):
                part = counter.weights.fraction_of(self._total, self._total_scale)
                self.outcomes += 1
                tried += part
                score += self._outcome(part, depth)
            knowledge.undo(mark)
            if tried > share * (1 - (_NEGLIGIBLE if self.outcomes > 1 else 1e-12)):
                break
        return score * share / tried if tried > 0 else 0

    def _outcome(self, share: cython.double, depth: cython.int) -> cython.double:
        counter, survey = self._counter, self._survey
        counter.weigh()
        counter.decide_certain()
        counter.meter.charge(8 * counter.knowledge.size)
        survey.take(self._since)
        if survey.safe_count:
            self.progress += share
        if self._value is None:
            tie_break = survey.safe_count - _TIE_BREAK * log(max(share, 1e-300))
            return share * (min(survey.safe_count, 1) + _TIE_BREAK * tie_break)
        if survey.cell_count == 0:
            return share
        self._features.describe(self._mines)
        if depth == 0 or share < self._worth_a_ply:
            return share * self._value.estimate(self._features.values)
        propagate(counter.knowledge)
        if self._features.best_safe_cell >= 0:
            return self._open(self._features.best_safe_cell, share, depth - 1)
        return self._best_reply(share, depth)

    def _best_reply(self, share: cython.double, depth: cython.int) -> cython.double:
        replies: Ranking = self._replies[depth]
        replies.clear(self._reply_count)
        shortlist(self._survey, self._flips, _REPLY_MARGIN, replies)
        best: cython.double = 0
        for at in range(replies.count):
            best = max(best, self._open(replies.cell[at], share * replies.safety[at], depth - 1))
        return best
