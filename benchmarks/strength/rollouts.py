"""Compares guesses by playing on from each: `python -m benchmarks.strength.rollouts`.

For example, `--clues r1c1=1 --guesses r16c1 r1c3` checks the book's answer to a 1 in a corner.
"""

import argparse
from collections import Counter
from functools import partial

import numpy as np

from benchmarks.strength.compare import player_for, score_game, win_rate_and_gain
from demine import FormatError, Position, analyze
from demine.board import COVERED, Board, Cell, cell_name, check_cell, parse_cell
from demine.support.batches import map_in_order
from fitting.play.options import (
    BATCH,
    add_run_options,
    read_clues,
    read_policy,
    read_run_options,
    reporting_errors,
)
from fitting.play.survival import SurvivingGame


def safeties(board: Board, clues: list[tuple[Cell, int]], guesses: list[Cell]) -> list[float]:
    cells = np.full((board.height, board.width), COVERED)
    for cell, number in clues:
        cells[check_cell(cell, board.width, board.height)] = number
    chances = analyze(Position(cells, board.mines)).probabilities
    for cell in guesses:
        if cells[check_cell(cell, board.width, board.height)] >= 0 or chances[cell] == 1:
            raise FormatError(f"{cell_name(cell)} is open or a mine, so it is no guess")
    return [1 - chances[cell] for cell in guesses]


def play_batch(options: argparse.Namespace, guess: Cell, first: int) -> list[float]:
    """The scores of games in which the guess was safe."""
    player, scores = player_for(options.policy), []
    for number in range(first, first + BATCH):
        game = SurvivingGame(player, options.board, False, options.seed, number, options.clues)
        game.open(player.knowledge.index(*guess))
        scores.append(score_game(player, game, Counter()))
    return scores


def roll_out(options: argparse.Namespace, guesses: list[Cell]) -> None:
    chances = safeties(options.board, options.clues, guesses)
    baseline = None
    for guess, safety in zip(guesses, chances, strict=True):
        play, firsts = partial(play_batch, options, guess), range(0, options.games, BATCH)
        scores = safety * np.concatenate(list(map_in_order(play, firsts, options.jobs, "playing")))
        print(f"{cell_name(guess)}: {win_rate_and_gain(scores, baseline)}", flush=True)
        baseline = scores if baseline is None else baseline


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--clues", nargs="+", required=True, metavar="r1c1=1", help="the open cells"
    )
    parser.add_argument(
        "--guesses", nargs="+", required=True, metavar="r1c3", help="cells to open next"
    )
    parser.add_argument("--policy", default="best:rounds=0", help="as in compare")
    add_run_options(parser)
    options = parser.parse_args()
    with reporting_errors(parser):
        read_run_options(options)
        read_policy(options.policy)
        options.board, options.clues = Board.parse(options.board), read_clues(options.clues)
        roll_out(options, list(map(parse_cell, options.guesses)))


if __name__ == "__main__":
    main()
