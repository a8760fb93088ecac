"""A run's totals, and the results that follow from them, with each revision of a policy apart."""

from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from demine.simulation.batch import Tally
from demine.simulation.results import MIXED, Comparison, Simulation
from demine.simulation.settings import Settings


class Milestone(NamedTuple):
    """The totals at some point of a run, and the revisions that had played since the last one."""

    revisions: tuple[str, ...]
    tally: Tally
    seconds: float


@dataclass(frozen=True)
class Totals:
    """All that a run has found so far, over every sitting."""

    tally: Tally
    older_games: tuple[int, ...]  # For each policy, the first games, played by earlier revisions.
    untimed_games: int = 0  # The first games, whose CPU time a version 1 file does not hold.
    seconds: float = 0.0
    milestones: tuple[Milestone, ...] = ()  # One for each time that a policy was revised.

    def with_milestone(self, revisions: tuple[str, ...]) -> "Totals":
        """Put the games since the last milestone, if there are any, down to `revisions`."""
        if self.tally.games == (self.milestones[-1].tally.games if self.milestones else 0):
            return self
        milestone = Milestone(revisions, self.tally, self.seconds)
        return replace(self, milestones=(*self.milestones, milestone))


class Results:
    """A run as it stands. A result over several revisions lists a result for each of them."""

    def __init__(self, settings: Settings, totals: Totals) -> None:
        self._settings, self._totals = settings, totals
        revisions = tuple(policy.revision for policy in settings.policies)
        self._start = Milestone(revisions, Tally.empty(len(revisions)), 0.0)
        self._ends = totals.with_milestone(revisions).milestones or (self._start,)

    def simulation(self, policy: int = 0) -> Simulation:
        ends = [[*same][-1] for _, same in groupby(self._ends, lambda end: end.revisions[policy])]
        parts = tuple(self._simulation(policy, *span) for span in pairwise([self._start, *ends]))
        if len(parts) == 1:
            return parts[0]
        whole = self._simulation(policy, self._start, ends[-1])
        return replace(whole, revision=MIXED, revisions=parts, cpu_seconds_per_game=None)

    def comparison(self) -> Comparison:
        parts = tuple(
            _paired(
                self._simulation(0, start, end),
                self._simulation(1, start, end),
                end.tally.won_by_all - start.tally.won_by_all,
            )
            for start, end in pairwise([self._start, *self._ends])
        )
        whole = _paired(self.simulation(0), self.simulation(1), self._totals.tally.won_by_all)
        return replace(whole, revisions=parts) if len(parts) > 1 else whole

    def _simulation(self, policy: int, start: Milestone, end: Milestone) -> Simulation:
        """The games between two milestones."""
        settings, totals, revision = self._settings, self._totals, end.revisions[policy]
        tally = end.tally - start.tally
        games, score = tally.games, tally.scores[policy]
        timed_games = end.tally.games - max(start.tally.games, totals.untimed_games)
        is_timed = timed_games > 0 and revision != MIXED
        return Simulation(
            board=settings.board,
            policy=settings.policies[policy].name,
            first_click=settings.first_click,
            seed=settings.seed,
            games=games,
            wins=score.wins,
            guesses=score.guesses,
            seconds=end.seconds - start.seconds,
            losses=score.losses(games),
            cpu_seconds_per_game=score.cpu_seconds / timed_games if is_timed else None,
            older_games=max(0, min(games, totals.older_games[policy] - start.tally.games)),
            revision=revision,
        )


def _paired(first: Simulation, second: Simulation, won_by_both: int) -> Comparison:
    return Comparison(first, second, first.wins - won_by_both, second.wins - won_by_both)
