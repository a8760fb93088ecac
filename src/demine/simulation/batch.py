"""A batch, the unit of work: some games with consecutive numbers, played wherever it is sent."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import add, sub
from typing import Any, NamedTuple, Self

from demine.board import Cell
from demine.errors import DemineError, FormatError, LimitExceeded
from demine.simulation.log import log_line
from demine.simulation.policy import VersionedPolicy
from demine.simulation.referee import Referee
from demine.simulation.settings import Settings
from demine.simulation.user_referee import UserReferee

_OTHER_VERDICTS = ("needless_guess", "mine", "unjudged")


class Score(NamedTuple):
    """A policy's totals. The losses that are not counted here were to forced guesses."""

    wins: int = 0
    guesses: int = 0
    needless_guess: int = 0
    mine: int = 0
    unjudged: int = 0
    cpu_seconds: float = 0.0

    def losses(self, games: int) -> dict[str, int]:
        others = {verdict: getattr(self, verdict) for verdict in _OTHER_VERDICTS}
        return {"forced_guess": games - self.wins - sum(others.values()), **others}


@dataclass(frozen=True)
class Tally:
    """The totals of some games, with a score for each policy."""

    games: int
    won_by_all: int
    scores: tuple[Score, ...]

    @classmethod
    def empty(cls, policies: int) -> Self:
        return cls(0, 0, (Score(),) * policies)

    def __add__(self, other: Self) -> "Tally":
        return self._combined(other, add)

    def __sub__(self, other: Self) -> "Tally":
        return self._combined(other, sub)

    def _combined(self, other: Self, combine: Callable[[Any, Any], Any]) -> "Tally":
        pairs = zip(self.scores, other.scores, strict=True)
        scores = tuple(Score(*map(combine, ours, theirs)) for ours, theirs in pairs)
        games, won = combine(self.games, other.games), combine(self.won_by_all, other.won_by_all)
        return Tally(games, won, scores)


def play_batch(
    settings: Settings, numbers: range, clock: Callable[[], float] = time.process_time
) -> Iterator[tuple[Tally, bytes]]:
    """The tally and the lines of the log, once. If a game fails, they are of the games before."""
    turns: list[_Turn] = []
    failure = None
    for policy in settings.policies:
        turns.append(turn := _Turn(policy, settings))
        try:
            turn.play(numbers, clock)
        except DemineError as error:  # An earlier game may yet fail with the other policy.
            failure, numbers = error, numbers[: len(turn.outcomes)]
    if games := len(numbers):
        wins = ([ending == "won" for ending, _ in turn.outcomes] for turn in turns)
        won_by_all = sum(map(all, zip(*wins, strict=False)))
        lines = (
            log_line(settings, turn.policy, number, turn.clicks[at], *turn.outcomes[at])
            for at, number in enumerate(numbers if settings.is_logged else ())
            for turn in turns
        )
        yield Tally(games, won_by_all, tuple(turn.score(games) for turn in turns)), b"".join(lines)
    if failure is not None:
        raise failure


class _Turn:
    """One policy's games in a batch."""

    def __init__(self, policy: VersionedPolicy, settings: Settings) -> None:
        self.policy, self._settings = policy, settings
        self.outcomes: list[tuple[str, int]] = []
        """For each game, "won" or the verdict on the click that lost, and the number of guesses."""
        self.clicks: list[list[Cell]] = []  # Only for the log.
        self._seconds = 0.0

    def play(self, numbers: range, clock: Callable[[], float]) -> None:
        settings, began = self._settings, clock()
        referee = _referee(self.policy, settings)
        try:
            if settings.is_logged:
                for number in numbers:
                    self.outcomes.append(referee.play(number))
                    self.clicks.append(referee.clicks())
            else:
                self.outcomes.extend(map(referee.play, numbers))  # It keeps those before an error.
        except FormatError as error:  # The first click left no room for the mines.
            raise error.within(self._where(numbers)) from None
        except LimitExceeded as error:
            raise LimitExceeded(
                f"{self._where(numbers)}a position is too tangled to count within "
                "the fixed budget for one move: try a smaller board, or fewer mines"
            ) from error
        finally:
            self._seconds = clock() - began

    def _where(self, numbers: range) -> str:
        return f"in {self._settings.game_name(numbers[len(self.outcomes)])}, "

    def score(self, games: int) -> Score:
        endings, guesses = zip(*self.outcomes[:games], strict=True)
        losses = map(endings.count, _OTHER_VERDICTS)
        return Score._make([endings.count("won"), sum(guesses), *losses, self._seconds])


def _referee(policy: VersionedPolicy, settings: Settings) -> Referee | UserReferee:
    if not policy.is_built_in:
        return UserReferee(policy, settings)
    return Referee(policy.name, settings.board, settings.seed, settings.first_click == "opening")
