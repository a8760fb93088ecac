"""The one way to choose a guess: the parts of a policy, in the order in which they are asked."""

from contextlib import suppress
from typing import Any

import cython

from demine.errors import LimitExceeded
from demine.grid.counter import GridCounter
from demine.play.book import book_guess, shipped_book
from demine.play.coin_flips import CoinFlips
from demine.play.decision import RANKED, Decision, Kind, Option
from demine.play.endgame.parts import Parts
from demine.play.evaluation.candidates import shortlist
from demine.play.evaluation.features import Features
from demine.play.evaluation.value import ValueFunction
from demine.play.lookahead.search import Search
from demine.play.lookahead.trials import Lookahead
from demine.play.odds_map import OddsMap
from demine.play.ranking import Ranking
from demine.play.regions import Regions


class Chooser:
    """Each choice follows a `look` that found no safe cell, and is returned as a `Decision`."""

    def __init__(self, counter: GridCounter, policy: Any, parameters: Any = None) -> None:
        self.policy, self.counter, self.meter = policy, counter, counter.meter
        self.odds = OddsMap(counter)
        self.regions, self.flips = Regions(self.odds), CoinFlips(self.odds)
        self.features = Features(self.odds, self.regions, self.flips)
        self.parts = Parts(self.odds, self.regions, policy)
        self.lookahead = Lookahead(self.odds, self.features, ValueFunction(parameters))
        self._search = Search(counter, self.lookahead, policy)
        self.ranking, self._entrants = Ranking(), Ranking()

    def look(self, mines: cython.int, since: cython.int) -> cython.void:
        """At a position whose certain cells are decided. See `OddsMap.refresh` for `since`."""
        self.counter.count(mines)
        self._mines = mines
        self.odds.refresh(since)
        self.regions.find()

    def choose(self, advising: cython.bint = False) -> Any:
        """Advice may solve larger endgames than a simulated game, and ranks the runners-up."""
        wanted: cython.int = RANKED if advising else 1
        return self.parts.solve(self._mines, wanted, advising) or self.choose_unsolved(wanted)

    def choose_unsolved(self, wanted: cython.int) -> Any:
        with suppress(LimitExceeded):  # The look-ahead then stops too, and says so.
            self.flips.weigh()
        cell: cython.int = self.flips.find_unavoidable() if self.policy.coin_flips else -1
        kind = Kind.COIN_FLIP
        if cell < 0 and self.policy.book:
            cell, kind = book_guess(self.counter.knowledge, self._mines, shipped_book()), Kind.BOOK
        if cell < 0:
            return self.look_ahead(wanted)
        safety = 1 - self.odds.chance[cell]
        return Decision(kind, [Option(cell, safety, safety)])

    def look_ahead(self, wanted: cython.int) -> Any:
        """Rank the likely cells by trying each. All that were tried stay in `ranking`."""
        policy, ranking, entrants = self.policy, self.ranking, self._entrants
        entrants.clear(policy.candidates)
        # A rough list first, in case the previews are past the budget.
        shortlist(self.odds, self.flips, policy.margin, entrants)
        mark, cell_count = self.counter.knowledge.trail_length, self.odds.cell_count
        self.lookahead.start(self._mines, mark)
        try:
            self._preview_entrants()
            risks = {}  # Noted now, since each trial overwrites them.
            for at in range(entrants.count):
                risks[entrants.cell[at]] = self.flips.risk[entrants.cell[at]]
            self._search.rank(entrants, ranking)
        except LimitExceeded:
            self.counter.knowledge.undo(mark)
            return self._by_safety(Kind.OUT_OF_BUDGET, wanted)
        if ranking.count == 0:
            return self._by_safety(Kind.DEAD, wanted)
        options, risk = ranking.options(wanted, 1), risks[ranking.cell[0]]
        return Decision(
            Kind.LOOK_AHEAD, options, None, cell_count, risk=risk, cut_short=self._search.cut_short
        )

    def _preview_entrants(self) -> cython.void:
        """Pick them anew, by what each cell on a longer list is likely to bring."""
        clicks = self.features.clicks
        clicks.rank_guesses(self.policy.margin, self.policy.previews)
        guesses = clicks.guesses
        self._entrants.clear(self.policy.candidates)
        for at in range(guesses.count):
            self._entrants.offer(guesses.cell[at], guesses.safety[at], guesses.score[at])

    def _by_safety(self, kind: Any, wanted: cython.int) -> Any:
        ranking, entrants = self.ranking, self._entrants
        ranking.clear(entrants.count)
        for at in range(entrants.count):
            ranking.offer(entrants.cell[at], entrants.safety[at], entrants.safety[at])
        return Decision(kind, ranking.options(wanted, 1))
