"""What the book adds to a policy: `python -m benchmarks.strength.book_worth fast`.

Wherever the book and the policy differ, both guesses are played out on the same new layouts, as far
as in making the book. That has far less noise than whole games, but trusts the value function more.
"""

import argparse
from dataclasses import replace

import numpy as np

from benchmarks.strength.compare import Z_95
from demine.board import parse_cell
from demine.play.book import shipped_book
from demine.play.player import Player
from fitting.play.make_book import EXPERT, SEED, clues_of, layers, play_out
from fitting.play.options import read_number, read_policy, reporting_errors
from fitting.play.survival import SurvivingGame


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


def gain(player: Player, positions: dict[str, float], games: int, seed: int) -> tuple[float, float]:
    """In win rate, and its standard error. Each position gets its share of the `games`."""
    total = variance = 0.0
    numbers = range(0)
    for key, share in positions.items():
        clues = clues_of(key)
        SurvivingGame(player, EXPERT, False, 0, 0, clues).open_safe_cells()
        guesses = player.knowledge.index(*parse_cell(shipped_book()[key])), player.guess()
        if guesses[0] != guesses[1]:
            # No two positions share a game, so their variances add.
            numbers = range(numbers.stop, numbers.stop + max(int(share * games), 2))
            gains = np.subtract(*(play_out(clues, guess, seed, numbers) for guess in guesses))
            total += share * gains.mean()
            variance += share**2 * gains.var(ddof=1) / len(gains)
    return total, variance**0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", help="as in compare")
    parser.add_argument("--games", default="100000")
    parser.add_argument("--seed", default="78")
    options = parser.parse_args()
    with reporting_errors(parser):
        policy, parameters = read_policy(options.policy)
        games = read_number("--games", options.games, int, 1, 10**9)
        seed = read_number("--seed", options.seed, int, 0, 2**64 - 1)
    player = Player(replace(policy, book=False), parameters)
    player.remembers = False
    total, error = gain(player, shares(), games, seed)
    print(f"{options.policy}: {100 * total:+.3f} ± {100 * Z_95 * error:.3f} points")


if __name__ == "__main__":
    main()
