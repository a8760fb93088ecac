"""Compares guesses by playing on from each: `python -m benchmarks.strength.rollouts`.

For example, `--clues r1c1=1 --guesses r16c1 r1c3` checks the book's answer to a 1 in a corner.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from benchmarks.strength.compare import BATCH, player_for, read_policy, score_game, with_interval
from benchmarks.strength.survival import SurvivingGame
from demine import DemineError, Position, analyze
from demine.board import COVERED, Board, Cell, cell_name, check_cell, parse_cell


def read_clue(text: str) -> tuple[Cell, int]:
    name, number = text.split("=")
    return parse_cell(name), int(number)


def safeties(board: Board, clues: list[tuple[Cell, int]], guesses: list[Cell]) -> list[float]:
    cells = np.full((board.height, board.width), COVERED)
    for cell, number in clues:
        cells[check_cell(cell, board.width, board.height)] = number
    chances = analyze(Position(cells, board.mines)).probabilities
    for cell in guesses:
        if cells[check_cell(cell, board.width, board.height)] >= 0 or chances[cell] == 1:
            raise DemineError(f"{cell_name(cell)} is open or a mine, so it is no guess")
    return [1 - chances[cell] for cell in guesses]


def play_batch(options: argparse.Namespace, guess: Cell, first: int) -> list[float]:
    """The scores of games in which the guess was safe."""
    player, scores = player_for(options.policy), []
    for number in range(first, first + BATCH):
        game = SurvivingGame(player, options.board, False, options.seed, number, options.clues)
        game.open(player.knowledge.index(*guess))
        scores.append(score_game(player, game, Counter()))
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clues", nargs="+", required=True, metavar="r1c1=1")
    parser.add_argument("--guesses", nargs="+", required=True, metavar="r1c3")
    parser.add_argument("--policy", default="best:rounds=0", help="as in compare")
    parser.add_argument("--board", default="expert")
    parser.add_argument("--games", type=int, default=20_000, help=f"in whole batches of {BATCH}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    try:
        read_policy(options.policy)
        options.board = Board.parse(options.board)
        options.clues = list(dict(map(read_clue, options.clues)).items())
        guesses = list(map(parse_cell, options.guesses))
        chances = safeties(options.board, options.clues, guesses)
    except (DemineError, ValueError) as error:
        parser.error(str(error))
    baseline = None
    for guess, safety in zip(guesses, chances, strict=True):
        with ProcessPoolExecutor(options.jobs) as workers:
            play = partial(play_batch, options, guess)
            scores = safety * np.concatenate(
                list(workers.map(play, range(0, options.games, BATCH)))
            )
        gain = "" if baseline is None else f", {with_interval(scores - baseline, '+')} points"
        print(f"{cell_name(guess)}: {with_interval(scores)}%{gain}", flush=True)
        baseline = scores if baseline is None else baseline


if __name__ == "__main__":
    main()
