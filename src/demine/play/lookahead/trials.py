"""Scores a click by trying each number that it can show."""

import cython

from demine.play.evaluation.features import Features
from demine.play.evaluation.value import ValueFunction
from demine.play.lookahead.branches import Click, Continuation
from demine.play.odds_map import OddsMap
from demine.rules.single import propagate
from demine.support.randomness import scramble

_NEGLIGIBLE = cython.declare(cython.double, 0.002)  # A click's last outcomes, if this rare.


class Lookahead:
    """Each outcome is counted exactly, and its worth is estimated by the value function."""

    def __init__(self, odds: OddsMap, features: Features, value: ValueFunction) -> None:
        self._counter = odds.counter
        self._odds, self._features, self._value = odds, features, value

    def start(self, mines: cython.int, since: cython.int) -> cython.void:
        """Call on a position that is counted, and whose odds were refreshed with this `since`."""
        propagate(self._counter.knowledge)  # It finds nothing, but an undo needs an empty queue.
        self._mines, self._since = mines, since
        self._known: dict[int, Continuation | None] = {}
        self._total = self._counter.total
        self._total_scale = self._counter.total_scale

    def tried(self, cell: cython.int, safety: cython.double) -> Click:
        """A click in the position at the start, with its score."""
        click = Click(cell, safety, Continuation(0, 1))
        self.try_out(click)
        return click

    def try_out(self, click: Click) -> cython.void:
        """Set its outcomes, its score, and in `progress` the share that proves a cell safe."""
        if click.outcomes:
            return
        knowledge, cell = self._counter.knowledge, click.cell
        fewest = -knowledge.need[cell]
        covered: cython.double = 0
        for number in range(fewest, fewest + knowledge.bit_count[knowledge.around[cell]] + 1):
            outcome = self._outcome(click, number)
            if outcome is None:
                continue
            click.numbers.append(number)
            click.outcomes.append(outcome)
            click.progress += outcome.share if outcome.has_safe_cell else 0
            covered += outcome.share
            slack = _NEGLIGIBLE * click.safety if len(click.outcomes) > 1 else 1e-12 * click.share
            if covered > click.share - slack:
                break
        click.rescore()

    def _outcome(self, click: Click, number: cython.int) -> Continuation | None:
        """None if the cell cannot show the number."""
        counter = self._counter
        key = click.key ^ scramble(16 * click.cell + number)
        if key in self._known:
            return self._known[key]
        mark = counter.knowledge.trail_length
        counter.knowledge.show(click.cell, number)
        outcome: Continuation | None = None
        if counter.count(self._mines):
            outcome = Continuation(key, counter.fraction_of(self._total, self._total_scale))
            outcome.estimate = outcome.score = outcome.share * self._worth(outcome)
        counter.knowledge.undo(mark)
        self._known[key] = outcome
        return outcome

    def _worth(self, outcome: Continuation) -> cython.double:
        """Of the position just counted."""
        counter, odds = self._counter, self._odds
        counter.decide_certain()
        counter.meter.charge(8 * counter.knowledge.size)
        odds.refresh(self._since)
        outcome.has_safe_cell = odds.safe_count > 0
        if odds.cell_count == 0:
            return 1
        self._features.describe(self._mines)
        self._list_clicks(outcome)
        return self._value.estimate(self._features)

    def _list_clicks(self, outcome: Continuation) -> cython.void:
        """A safe cell costs nothing, so the most telling one is the only click to try."""
        clicks = self._features.clicks
        ranking = clicks.safe_cells if clicks.safe_cells.count else clicks.guesses
        for at in range(1 if clicks.safe_cells.count else ranking.count):
            click = Click(ranking.cell[at], ranking.safety[at], outcome)
            click.promise = ranking.score[at] / ranking.score[0] if at else 1
            outcome.clicks.append(click)
