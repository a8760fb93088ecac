"""`review`: a recorded game, with each move judged by what could be known then."""

import math
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import datetime

from demine.board import Cell
from demine.coach.coaching import Coaching, Pause, longest_pauses, times_of
from demine.coach.following import Follower
from demine.coach.judging import ReviewedMove, judge_click, judged
from demine.coach.reading import Source, clicks_of, load
from demine.coach.stats import Stats
from demine.errors import LimitExceeded
from demine.formats.replays.playback import Clicks, Outcome
from demine.formats.replays.replay import Replay
from demine.layout import Layout
from demine.position import Position


@dataclass(frozen=True, slots=True)
class Review:
    """A game's clicks and chords, in order, and the position at its `end`.

    `time` is in seconds. `mode` is 0 for the ordinary rules. `started` is the file's date, if any.
    """

    layout: Layout = field(repr=False)
    moves: tuple[ReviewedMove, ...] = field(repr=False)
    end: Position = field(repr=False)
    time: float
    mode: int
    player: str
    _: KW_ONLY
    started: datetime | None = None
    _clicks: Clicks = field(default_factory=Clicks, repr=False, hash=False)
    _bbbv_solved: int = field(default=0, repr=False)
    _pauses: tuple[Pause, ...] = field(default=(), repr=False)
    _file_notes: tuple[str, ...] = field(default=(), repr=False)

    @property
    def bbbv(self) -> int:
        return self.layout.bbbv

    @property
    def stats(self) -> Stats:
        return Stats.of(self.layout, self._clicks, self._bbbv_solved, self.time)

    @property
    def coaching(self) -> Coaching:
        return Coaching.of(*times_of(self.moves), self._pauses)

    @property
    def positions(self) -> tuple[Position, ...]:
        """What the player saw before each move, and after the last."""
        return (*(move.before for move in self.moves), self.end)

    @property
    def outcome(self) -> Outcome:
        if self.mines_hit(self.moves[-1]):
            return "lost"
        return "won" if (self.end.cells < 0).sum() == len(self.layout.mines) else "unfinished"

    @property
    def guesses(self) -> tuple[ReviewedMove, ...]:
        return tuple(move for move in self.moves if move.is_guess)

    @property
    def survival_chance(self) -> float:
        """The chance of surviving all the guesses."""
        return math.prod((move.safety for move in self.guesses), start=1.0)

    @property
    def notes(self) -> tuple[str, ...]:
        """Reasons to doubt the file or the odds."""
        if self.mode == 0:
            return self._file_notes
        return (
            *self._file_notes,
            f"This game was played in mode {self.mode}, which may be one that needs no guess or "
            "moves the mines. The odds here take all layouts as equally likely, so may not hold.",
        )

    def mines_hit(self, move: ReviewedMove) -> list[Cell]:
        """The mines that `move` opened. A chord can open several."""
        return sorted(self.layout.mines.intersection(move.targets))


def review(replay: Source, *, name: str = "", budget: int | None = None) -> Review:
    """Review an AVF, EVF, MVF, RMV or RAWVF file, given as a path or as its content.

    The content tells the format. `name`, the file's, only helps to word an error. `budget` applies
    to each question asked about a position.
    """
    game = load(replay, name)
    moves = tuple(_judge_all(game, budget))
    return Review(
        game.layout,
        moves,
        game.film.before(len(moves)),
        game.time,
        game.mode,
        game.player,
        started=game.started,
        _clicks=game.clicks,
        _bbbv_solved=game.bbbv_solved,
        _pauses=tuple(longest_pauses(moves, budget)),
        _file_notes=game.notes,
    )


def _judge_all(replay: Replay, budget: int | None) -> Iterator[ReviewedMove]:
    layout = replay.layout
    follower = Follower(layout.width, layout.height, budget)
    for at, click in enumerate(clicks_of(replay)):
        if follower.knows_safe(click.targets):
            yield judged(click, "safe", rule="single")
        else:
            # A first click that hits a mine shows that this game did not protect it.
            is_protected = at == 0 and click.cell not in layout.mines
            try:
                move = judge_click(click, is_protected=is_protected, budget=budget)
            except LimitExceeded as error:
                raise error.within(f"at move {at + 1}, ") from None
            if move.verdict == "safe":
                rule, pattern = follower.work_out(click.before, click.targets)
                move = replace(move, rule=rule, pattern=pattern)
            yield move
        opened = replay.moves[at].opened
        follower.see(((row, column), layout.numbers[row][column]) for row, column in opened)
