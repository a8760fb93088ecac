"""What the book adds to a policy: `python -m benchmarks.strength.book_worth fast`.

Wherever the book and the policy differ, both guesses are played out on the same new layouts, as far
as in making the book. That has far less noise than whole games, but trusts the value function more.
"""

import argparse
from dataclasses import replace

import numpy as np

from benchmarks.strength.compare import Z_95
from benchmarks.strength.make_book import EXPERT, SEED, clues_of, layers, play_out
from benchmarks.strength.options import read_policy, reporting_errors
from benchmarks.strength.survival import SurvivingGame
from demine.board import parse_cell
from demine.play.book import shipped_book
from demine.play.player import Player


def shares() -> dict[str, float]:
    """Of games, by the book's positions."""
    reached, found = {}, {}
    for positions in layers(reached, SEED):
        known = [(key, share) for key, share in positions if key in shipped_book()]
        if not known:
            break
        found.update(known)
        reached.update((key, shipped_book()[key]) for key, _ in known)
    return found


def gain(player: Player, games: int, seed: int) -> tuple[float, float]:
    """In win rate, and its standard error. Each position gets its share of the `games`."""
    total = variance = 0.0
    for key, share in shares().items():
        clues, first = clues_of(key), 10**6 * len(key)
        SurvivingGame(player, EXPERT, False, 0, 0, clues).open_safe_cells()
        guesses = player.knowledge.index(*parse_cell(shipped_book()[key])), player.guess()
        if guesses[0] != guesses[1]:
            numbers = range(first, first + max(int(share * games), 2))
            gains = np.subtract(*(play_out(clues, guess, seed, numbers) for guess in guesses))
            total += share * gains.mean()
            variance += share**2 * gains.var() / len(gains)
    return total, variance**0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", help="as in compare")
    parser.add_argument("--games", type=int, default=70_000)
    parser.add_argument("--seed", type=int, default=78)
    options = parser.parse_args()
    with reporting_errors(parser):
        policy, parameters = read_policy(options.policy)
    player = Player(replace(policy, book=False), parameters)
    player.remembers = False
    total, error = gain(player, options.games, options.seed)
    print(f"{options.policy}: {100 * total:+.3f} ± {100 * Z_95 * error:.3f} points")


if __name__ == "__main__":
    main()
