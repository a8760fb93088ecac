"""What a simulation found, and how sure that is."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import NormalDist

from demine.board import Board

_Z = NormalDist().inv_cdf(0.975)

MIXED = "mixed"
"""The revision of games that more than one revision of a policy played."""
EARLIER = "earlier"
"""The revision of games whose checkpoint says only that an earlier one played them."""


@dataclass(frozen=True)
class Simulation:
    """How a policy did in games 0 to `games` - 1 of `seed`.

    `guesses` counts the clicks, after each game's first, that were not proven safe. `seconds` is
    time by the clock, over every sitting of a resumed run. `losses` counts them by the verdict on
    the last click. The first `older_games` came from a checkpoint, and were played by an earlier
    revision of the policy. `cpu_seconds_per_game` is None if no game was timed.

    Two revisions of a policy are different players. If several played, `revision` is "mixed", the
    counts are sums, and the rates and the interval are None. `revisions` has a result for each.
    """

    board: Board
    policy: str
    first_click: str
    seed: int
    games: int
    wins: int
    guesses: int
    seconds: float = field(compare=False)
    losses: Mapping[str, int] = field(default_factory=dict, hash=False)
    cpu_seconds_per_game: float | None = field(default=None, compare=False)
    older_games: int = field(default=0, compare=False)
    revision: str = field(default="", compare=False)
    revisions: tuple["Simulation", ...] = field(default=(), compare=False)

    @property
    def win_rate(self) -> float | None:
        return None if self.revision == MIXED else _ratio(self.wins, self.games)

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval of the win rate, as fractions of 1."""
        if self.revision == MIXED:
            return None
        losses = self.games - self.wins
        return _wilson_floor(self.wins, losses), 1 - _wilson_floor(losses, self.wins)

    @property
    def guesses_per_game(self) -> float | None:
        return None if self.revision == MIXED else _ratio(self.guesses, self.games)

    @property
    def games_per_second(self) -> float:
        return _ratio(self.games, self.seconds)


@dataclass(frozen=True)
class Comparison:
    """Two policies on the same games. `only_first` counts those that the first alone won.

    If either policy's revision is "mixed", the difference and its interval are None, and
    `revisions` has a comparison for each pair of revisions that met.
    """

    first: Simulation
    second: Simulation
    only_first: int
    only_second: int
    revisions: tuple["Comparison", ...] = field(default=(), compare=False)

    @property
    def difference(self) -> float | None:
        """The first win rate less the second."""
        if MIXED in (self.first.revision, self.second.revision):
            return None
        return _ratio(self.only_first - self.only_second, self.first.games)

    @property
    def interval(self) -> tuple[float, float] | None:
        """A 95% interval of the difference, for paired games (Agresti and Min, 2005).

        It adds half a game to each of the four outcomes, so it has width even with no split game.
        """
        if self.difference is None:
            return None
        games = self.first.games + 2
        lead = self.only_first - self.only_second
        split = self.only_first + self.only_second + 1
        margin = _Z * math.sqrt(split - lead**2 / games)
        return max(-1.0, (lead - margin) / games), min(1.0, (lead + margin) / games)


def _wilson_floor(hits: int, misses: int) -> float:
    if hits == 0:
        return 0.0
    trials = hits + misses
    margin = _Z * math.sqrt(hits * misses / trials + _Z**2 / 4)
    return (hits + _Z**2 / 2 - margin) / (trials + _Z**2)


def _ratio(amount: float, whole: float) -> float:
    return amount / whole if whole else 0.0
