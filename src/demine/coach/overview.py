"""Many games together: totals by level, and the habits that cost the most."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import NamedTuple, Self

from demine.coach.coaching import KINDS, Coaching, Times, hesitations
from demine.coach.stats import ratio
from demine.coach.summary import GameSummary, rated
from demine.errors import DemineError
from demine.support.wording import counted, percent

_SLOW_HABITS = 5


class Failure(NamedTuple):
    file: str
    error: DemineError


@dataclass(frozen=True, slots=True)
class Level:
    """The times are of the wins. `bbbv_per_second` and `ioe` are medians over the `rated` games."""

    name: str
    games: int
    won: int
    best_time: float | None
    mean_time: float | None
    bbbv_per_second: float
    ioe: float
    needless_guesses: int

    @classmethod
    def of(cls, name: str, games: Sequence[GameSummary]) -> Self:
        wins = [game.time for game in games if game.is_timed_win]
        return cls(
            name,
            len(games),
            sum(game.outcome == "won" for game in games),
            min(wins, default=None),
            fmean(wins) if wins else None,
            median(game.stats.bbbv_per_second for game in rated(games)),
            median(game.stats.ioe for game in rated(games)),
            sum(game.needless_guesses for game in games),
        )


@dataclass(frozen=True, slots=True)
class Habit:
    """Seen `times` times, at a cost in `games`, as the odds would have it, or in `seconds`."""

    name: str
    times: int
    text: str
    games: float = 0.0
    seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class Overview:
    """`games` are in the order given. `failures` are the files that could not be reviewed."""

    games: tuple[GameSummary, ...] = field(repr=False)
    failures: tuple[Failure, ...] = ()

    @property
    def levels(self) -> tuple[Level, ...]:
        """The most played first."""
        by_level = defaultdict(list)
        for game in self.games:
            by_level[game.level].append(game)
        levels = (Level.of(name, games) for name, games in by_level.items())
        return tuple(sorted(levels, key=lambda level: (-level.games, level.name)))

    @property
    def coaching(self) -> Coaching:
        kinds = _pooled(game.kinds for game in self.games)
        return Coaching.of(kinds, _pooled(game.patterns for game in self.games))

    @property
    def habits(self) -> tuple[Habit, ...]:
        """Those that cost games and then those that cost time, the costliest first."""
        risky = sorted(_risky_habits(self.games), key=lambda habit: -habit.games)
        slow = sorted(_slow_habits(self.games, self.coaching), key=lambda habit: -habit.seconds)
        habits = (*risky, *slow[:_SLOW_HABITS], _wasted_clicks(self.games))
        return tuple(habit for habit in habits if habit.times)

    def csv(self) -> str:
        """A row for each game."""
        from demine.report.spreadsheet import games_csv

        return games_csv(self.games)

    def svg(self) -> str:
        """The trend, as a picture."""
        from demine.report.pictures.trend import trend_svg

        return trend_svg(self.games, [level.name for level in self.levels])

    _repr_svg_ = svg


def _pooled(games: Iterable[Times]) -> Times:
    pool: dict[str, list[float]] = defaultdict(list)
    for times in games:
        for name in times:
            pool[name] += times[name]
    return pool


def _risky_habits(games: Sequence[GameSummary]) -> Iterator[Habit]:
    """Each lost game is counted by one of these."""
    losses = Counter(game.lost_by for game in games)
    if risk := sum(game.needless_risk for game in games):
        times = sum(game.needless_guesses for game in games)
        lost = counted(losses["needless_guess"], "game")
        text = f"{times:,}, which lost {lost}. Their risks add up to {risk:.1f} games."
        yield Habit("Needless guesses", times, text, games=risk)
    for cause, name in (("mine", "Clicks on provable mines"), ("wrong_flag", "Wrong flags")):
        text = f"{counted(losses[cause], 'game')} lost where the numbers showed the truth."
        yield Habit(name, losses[cause], text, games=losses[cause])
    times = sum(game.inferior_guesses for game in games)
    if times or losses["forced_guess"]:
        forced = sum(game.forced_guesses for game in games)
        cost = sum(game.forced_cost for game in games)
        text = f"{forced:,}, which lost {counted(losses['forced_guess'], 'game')}. "
        text += f"{times or 'None'} fell short of the best"
        text += f", at a cost of about {cost:.2f} games." if times else "."
        yield Habit("Forced guesses", forced, text, games=cost)
    text = f"{counted(losses['coin_flip'], 'game')} lost to luck alone."
    yield Habit("Unavoidable 50/50s", losses["coin_flip"], text)


def _slow_habits(games: Sequence[GameSummary], coaching: Coaching) -> Iterator[Habit]:
    """The patterns stand for the moves from two numbers, so that those are not counted twice."""
    for timing in (*coaching.patterns, *coaching.kinds):
        if timing.lost and timing.name != KINDS["pair"]:
            is_kind = timing.name in KINDS.values()
            text = (
                f"{timing.seconds:.2f} s, against your usual {coaching.usual:.2f}. "
                f"About {timing.lost:.1f} s over {counted(timing.moves, 'move')}."
            )
            name = f"Time on {timing.name}" if is_kind else f"Time on the pattern {timing.name}"
            yield Habit(name, timing.moves, text, seconds=timing.lost)
    if delays := [delay for game in games for delay in hesitations(game.kinds)]:
        lost = round(median(delays) * len(delays), 4)
        text = (
            f"{counted(len(delays), 'move')} from one number took over twice the game's usual, "
            f"in looking, reaching or flagging. About {lost:.1f} s."
        )
        yield Habit("Slow easy moves", len(delays), text, seconds=lost)


def _wasted_clicks(games: Sequence[GameSummary]) -> Habit:
    wasted = sum(game.stats.wasted_clicks for game in games)
    clicks = sum(game.stats.clicks for game in games)
    text = f"{wasted:,} of {clicks:,} ({percent(ratio(wasted, clicks), 0)})."
    return Habit("Wasted clicks", wasted, text)
