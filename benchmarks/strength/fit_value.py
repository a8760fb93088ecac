"""Fits the value function to self-play: `python -m benchmarks.strength.fit_value FOLDER`.

Each round plays games with the last round's function, and fits a new one to what happened. Rounds
are kept in FOLDER, so a run that was stopped goes on from there.
"""

import argparse
import json
import random
import warnings
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from benchmarks.strength.survival import SurvivingGame
from demine.board import Board
from demine.play.guesser import Kind
from demine.play.player import Player
from demine.play.policies import POLICIES
from demine.play.value import ValueFunction

GAMES_BY_ROUND = (40_000, 30_000, 60_000)
ROUNDS_REMEMBERED = 1
BATCH = 1000
HIDDEN_LAYERS = (64, 32)
SCHEDULE = ((2e-3, 512, 6), (5e-4, 1024, 4), (1e-4, 4096, 3))  # Learning rate, batch, passes.
EXPLORATION = 0.3  # The share of guesses that go to another candidate, so that those are seen too.
TRACE = 0.7  # The lambda of TD(lambda): how far what happened counts against what was expected.
STEPS_NOTED = 3  # The positions after a guess, and after each of the next safe clicks.
BOARDS = {"expert": 10, "intermediate": 3, "beginner": 2, "8x8x10": 3, "any": 2}  # By weight.


def draw_board(choices: random.Random) -> Board:
    (name,) = choices.choices(list(BOARDS), list(BOARDS.values()))
    if name != "any":
        return Board.parse(name)
    width, height = choices.randint(6, 32), choices.randint(5, 20)
    return Board(width, height, round(width * height * choices.uniform(0.12, 0.26)))


def positions_after(game: SurvivingGame, player: Player, mines: int) -> list[np.ndarray]:
    """The features of the next few positions, reached as the look-ahead reaches them."""
    guesser, found = player.guesser, []
    for _ in range(STEPS_NOTED):
        guesser.counter.count(mines)
        guesser.counter.weigh()
        guesser.counter.decide_certain()
        guesser.survey.take(player.cursor)
        if guesser.survey.cell_count == 0:
            break
        guesser.features.describe(mines)
        found.append(np.array(guesser.features.values))
        if guesser.features.best_safe_cell < 0:
            break
        game.open(guesser.features.best_safe_cell)
    return found


def play_game(player: Player, value: ValueFunction | None, seed: int, number: int) -> list:
    """Rows of features, each followed by its target: an estimate of the chance to win from it."""
    choices = random.Random(f"{seed} {number}")
    board = draw_board(choices)
    game = SurvivingGame(player, board, choices.random() < 0.25, seed, number)
    guesser, ranking = player.guesser, player.guesser.ranking
    guesses, target = [], 1.0
    while game.open_safe_cells():
        player.guess()
        if guesser.kind is Kind.ENDGAME:
            target = guesser.endgame.wins / guesser.endgame.layout_count
            break
        expected = ranking.score[0] if value and guesser.kind is Kind.LOOK_AHEAD else None
        at = choices.randrange(ranking.count) if expected and choices.random() < EXPLORATION else 0
        safety = ranking.safety[at]
        game.open(ranking.cell[at])
        guesses.append((safety, expected, positions_after(game, player, board.mines)))
    rows = []
    for safety, expected, positions in reversed(guesses):
        rows += [np.append(features, max(target, 0)) for features in positions]
        if expected is None:
            target *= safety
        else:
            # The look-ahead has averaged over the numbers, so add only the surprise that followed.
            estimate = value.estimate(positions[0]) if positions else 1
            target = expected + TRACE * safety * (target - estimate)
    return rows


def play_batch(parameters: dict | None, seed: int, first: int) -> np.ndarray:
    policy = replace(POLICIES["best"], finalists=()) if parameters else POLICIES["fast"]
    player = Player(policy, parameters)
    value = ValueFunction(parameters) if parameters else None
    games = range(first, first + BATCH)
    rows = [row for number in games for row in play_game(player, value, seed, number)]
    return np.array(rows, np.float32)


def fit(rows: np.ndarray, seed: int) -> dict:
    least, most = np.quantile(rows[:, :-1], [1e-5, 1 - 1e-5], axis=0).astype(np.float32)
    features, targets = np.clip(rows[:, :-1], least, most), rows[:, -1]
    mean, spread = features.mean(0, float), features.std(0, float)
    features = ((features - mean) / spread).astype(np.float32)
    # Poisson's loss fits the mean through a logarithm, which suits risks that multiply.
    network = MLPRegressor(
        "poisson", HIDDEN_LAYERS, alpha=1e-3, warm_start=True, random_state=seed, tol=0
    )
    for rate, batch, passes in SCHEDULE:
        network.set_params(learning_rate_init=rate, batch_size=batch, max_iter=passes)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(features, targets)
    weights, biases = list(network.coefs_), list(network.intercepts_)
    weights[0] = weights[0] / spread[:, None]
    biases[0] = biases[0] - mean @ weights[0]
    layers = [np.vstack([bias, matrix]) for bias, matrix in zip(biases, weights, strict=True)]
    return {"least": rounded(least), "most": rounded(most), "layers": rounded(layers)}


def rounded(values):
    return [rounded(item) for item in values] if np.iterable(values) else float(f"{values:.5g}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    parameters, remembered = None, []
    for number, games in enumerate(GAMES_BY_ROUND):
        seed = 1000 * options.seed + number
        played = options.folder / f"round-{number}.npy"
        fitted = played.with_suffix(".json")
        if not played.exists():
            with ProcessPoolExecutor(options.jobs) as workers:
                batches = workers.map(partial(play_batch, parameters, seed), range(0, games, BATCH))
                np.save(played, np.concatenate(list(batches)))
        remembered = [*remembered, played][-ROUNDS_REMEMBERED:]
        if not fitted.exists():
            rows = np.concatenate([np.load(path) for path in remembered])
            fitted.write_text(json.dumps(fit(rows, seed), separators=(",", ":")) + "\n")
            print(f"round {number}: {games:,} games, {len(rows):,} positions", flush=True)
        parameters = json.loads(fitted.read_text())
    print(f"Copy {fitted} to src/demine/play/value.json")


if __name__ == "__main__":
    main()
