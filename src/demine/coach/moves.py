"""A move as it was played, and as it is judged."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from demine.board import Cell
from demine.coach.chords import GuessedFlag
from demine.game.film import Film, PlayedGame
from demine.position import Position
from demine.proofs.step import Rule, Step

MoveVerdict: TypeAlias = Literal["first_click", "safe", "forced_guess", "needless_guess", "mine"]

_DIGITS = 6  # A difference of two times is rounded, to drop what binary fractions add to it.


class _Frame(NamedTuple):
    film: Film
    move: int


@dataclass(frozen=True, slots=True)
class PlayedMove:
    """A click on a covered cell or a chord on a clue, with what the player saw before it.

    `targets` are the cells that it opens, before any zero spreads.
    """

    time: float  # Seconds since the first click.
    cell: Cell
    targets: tuple[Cell, ...]
    took: float  # Seconds since the move before.
    _frame: _Frame = field(repr=False)

    @property
    def before(self) -> Position:
        return self._frame.film.before(self._frame.move)

    @property
    def changes(self) -> tuple[tuple[int, int], ...]:
        """Each place, in reading order, and code in which `before` differs from the last move's."""
        return self._frame.film.changes(self._frame.move)

    @property
    def is_chord(self) -> bool:
        return self.cell not in self.targets

    @property
    def action(self) -> Literal["click", "chord"]:
        return "chord" if self.is_chord else "click"


@dataclass(frozen=True, slots=True)
class ReviewedMove(PlayedMove):
    """A click or chord, judged by the position before it.

    `safety` is the chance that all its targets were safe. A guess or a provable mine also has the
    best move. `proof` shows the easiest safe cell that a needless guess missed, or else why the
    move had to lose. docs/replays.md has the other fields, each of which only some moves have.
    """

    verdict: MoveVerdict
    safety: float
    best_cell: Cell | None = None
    best_safety: float | None = None
    proof: tuple[Step, ...] = ()
    rule: Rule | None = None
    pattern: str | None = None
    nearest_safe: Cell | None = None
    nearest_proof: tuple[Step, ...] = ()
    win_chance: float | None = None
    best_win_chance: float | None = None
    wrong_flag: Cell | None = None
    supposed_flags: tuple[Cell, ...] = ()
    flag_proof: tuple[Step, ...] = ()
    guessed_flags: tuple[GuessedFlag, ...] = ()
    lesson: str = ""  # What there is to learn from a move that was not safe.
    exploded: tuple[Cell, ...] = ()  # The mines that it opened.
    is_coin_flip: bool = False  # A 50/50 that no later click could have settled.
    is_cut_short: bool = False  # The search for the best move ran out of budget.

    @property
    def is_guess(self) -> bool:
        return self.verdict in ("forced_guess", "needless_guess")

    @property
    def cost(self) -> float:
        """The chance of winning given up against the best move if that is exact, else of safety."""
        if self.is_coin_flip:
            return 0.0
        if self.win_chance is not None and self.best_win_chance is not None:
            gap = self.best_win_chance - self.win_chance
        else:
            gap = (self.best_safety or 0) - self.safety
        return max(round(gap, 12), 0.0)


def moves_of(game: PlayedGame) -> Iterator[PlayedMove]:
    start = previous = game.moves[0].at
    for number, (at, cell, targets, _) in enumerate(game.moves):
        time, took, previous = round(at - start, _DIGITS), round(at - previous, _DIGITS), at
        yield PlayedMove(time, cell, targets, took, _Frame(game.film, number))
