"""The running totals of a simulation. Their size does not depend on the number of games."""

from dataclasses import dataclass
from operator import add
from typing import Self


@dataclass(frozen=True)
class Tally:
    """`wins` and `guesses` have an entry for each contestant."""

    games: int
    wins: tuple[int, ...]
    guesses: tuple[int, ...]
    won_by_all: int

    @classmethod
    def empty(cls, contestants: int) -> Self:
        return cls(0, (0,) * contestants, (0,) * contestants, 0)

    def __add__(self, other: Self) -> "Tally":
        return Tally(
            self.games + other.games,
            tuple(map(add, self.wins, other.wins)),
            tuple(map(add, self.guesses, other.guesses)),
            self.won_by_all + other.won_by_all,
        )
