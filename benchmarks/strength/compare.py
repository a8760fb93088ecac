"""Compares policies on the same boards: `python -m benchmarks.strength.compare fast best`.

A policy is a name, with any settings changed after colons: `best:candidates=4:rounds=1`.
The setting `value=FILE` takes another value function. Games survive every guess, which gives the
same mean as plain games with less noise.
"""

import argparse
import hashlib
import json
import time
from collections import Counter
from functools import cache, partial
from pathlib import Path

import numpy as np

from demine.game import check_board
from demine.play.decision import Kind
from demine.play.player import Player
from demine.play.policies import REVISIONS
from demine.support.batches import map_in_order
from demine.support.files import write_atomically
from fitting.play.options import (
    BATCH,
    add_run_options,
    read_policy,
    read_run_options,
    reporting_errors,
)
from fitting.play.survival import SurvivingGame

LAST_GUESS_LISTED = 8
Z_95 = 1.96


@cache
def player_for(policy: str) -> Player:
    """One for each process, since a player saves time on the early positions that it has met."""
    return Player(*read_policy(policy))


def score_game(player: Player, game: SurvivingGame, losses: Counter) -> float:
    """The chance of having survived. What each guess takes from it is added to `losses`."""
    alive = 1.0
    while game.open_safe_cells():
        cell = player.guess()
        decision = player.decision
        solved = decision.kind is Kind.ENDGAME
        safety = float(decision.win_chance) if solved else decision.options[0].safety
        number = min(player.guesses, LAST_GUESS_LISTED)
        losses[f"by {decision.kind.value}"] += alive * (1 - safety)
        losses[f"on guess {number}{'+' * (number == LAST_GUESS_LISTED)}"] += alive * (1 - safety)
        alive *= safety
        if solved:
            break
        game.open(cell)
    return alive


def play_batch(policy: str, game: tuple, first: int, folder: Path | None) -> dict:
    """The scores, losses and CPU time of a batch: from `folder`, if it was played before."""
    settings = REVISIONS, read_policy(policy), game, first
    name = hashlib.sha256(repr(settings).encode()).hexdigest()[:24]
    if folder and (folder / name).exists():
        return json.loads((folder / name).read_text())
    player, losses, began = player_for(policy), Counter(), time.process_time()
    scores = [
        score_game(player, SurvivingGame(player, *game, number), losses)
        for number in range(first, first + BATCH)
    ]
    batch = {"scores": scores, "losses": losses, "seconds": time.process_time() - began}
    if folder:
        write_atomically(folder / name, json.dumps(batch))
    return batch


def with_interval(values: np.ndarray, sign: str = "") -> str:
    error = Z_95 * values.std(ddof=1) / len(values) ** 0.5
    return f"{100 * values.mean():{sign}.3f} ± {100 * error:.3f}"


def win_rate_and_gain(scores: np.ndarray, baseline: np.ndarray | None) -> str:
    gain = "" if baseline is None else f", {with_interval(scores - baseline, '+')} points"
    return f"{with_interval(scores)}%{gain}"


def compare(options: argparse.Namespace) -> None:
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    firsts, baseline = range(0, options.games, BATCH), None
    game = options.board, options.first_click == "opening", options.seed
    for text in options.policies:
        play = partial(play_batch, text, game, folder=options.keep)
        batches = list(map_in_order(play, firsts, options.jobs, f"playing {text}"))
        scores = np.concatenate([batch["scores"] for batch in batches])
        cost = 1000 * sum(batch["seconds"] for batch in batches) / len(scores)
        print(f"{text}: {win_rate_and_gain(scores, baseline)}, {cost:.2f} ms a game", flush=True)
        baseline = scores if baseline is None else baseline
        if options.losses:
            losses = sum((Counter(batch["losses"]) for batch in batches), Counter())
            for cause, lost in sorted(losses.items()):
                print(f"  lost {cause}: {100 * lost / len(scores):.2f} of 100 games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policies", nargs="+", help="the others are compared with the first")
    add_run_options(parser)
    parser.add_argument("--first-click", choices=["safe", "opening"], default="safe")
    parser.add_argument("--keep", type=Path, help="a folder of batches, to resume or extend a run")
    parser.add_argument("--losses", action="store_true", help="show where games are lost")
    options = parser.parse_args()
    with reporting_errors(parser):
        read_run_options(options)
        options.board = check_board(options.board, options.first_click)
        for text in options.policies:
            read_policy(text)
        compare(options)


if __name__ == "__main__":
    main()
