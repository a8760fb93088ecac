"""Fits the value function to self-play: `python -m benchmarks.strength.fit_value FOLDER`.

Each round plays games with the last round's function, and fits it further to what happened.
Rounds are kept in FOLDER, so a run that was stopped goes on from there.
"""

import argparse
import json
import pickle
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from benchmarks.strength.self_play import SelfPlay
from demine.files import write_atomically

GAMES_BY_ROUND = (20_000, 10_000, 10_000, 10_000, 15_000, 15_000, 30_000)
BATCH = 500
HIDDEN_LAYERS = (64, 32)
SCHEDULE = ((1e-3, 512, 3), (3e-4, 1024, 3), (5e-5, 2048, 2))  # Learning rate, batch, passes.


class Model:
    """A network, and the range and scale of the features in the first round."""

    def __init__(self, rows: np.ndarray, seed: int) -> None:
        features = rows[:, :-1]
        self.least, self.most = np.quantile(features, [1e-5, 1 - 1e-5], axis=0).astype(np.float32)
        self.mean, self.spread = features.mean(0, float), features.std(0, float)
        # Poisson's loss fits the mean through a logarithm, which suits risks that multiply.
        self.network = MLPRegressor(
            "poisson", HIDDEN_LAYERS, alpha=1e-4, warm_start=True, random_state=seed, tol=0
        )
        self.network.set_params(n_iter_no_change=np.inf)

    def fit(self, rows: np.ndarray) -> None:
        features = np.clip(rows[:, :-1], self.least, self.most)
        features = ((features - self.mean) / self.spread).astype(np.float32)
        for rate, batch, passes in SCHEDULE:
            self.network.set_params(learning_rate_init=rate, batch_size=batch, max_iter=passes)
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                self.network.fit(features, rows[:, -1])

    def parameters(self) -> dict:
        """In the form that `demine.play.value` reads, with the scale folded into the first layer."""
        weights, biases = list(self.network.coefs_), list(self.network.intercepts_)
        weights[0] = weights[0] / self.spread[:, None]
        biases[0] = biases[0] - self.mean @ weights[0]
        layers = [np.vstack([bias, matrix]) for bias, matrix in zip(biases, weights, strict=True)]
        return {"least": rounded(self.least), "most": rounded(self.most), "layers": rounded(layers)}


def rounded(values):
    return [rounded(item) for item in values] if np.iterable(values) else float(f"{values:.5g}")


def play_batch(parameters: dict | None, seed: int, first: int) -> np.ndarray:
    play = SelfPlay(parameters)
    games = range(first, first + BATCH)
    return np.array([row for number in games for row in play.rows(seed, number)], np.float32)


def play_round(model: Model | None, seed: int, games: int, jobs: int | None) -> np.ndarray:
    play = partial(play_batch, model and model.parameters(), seed)
    with ProcessPoolExecutor(jobs) as workers:
        return np.concatenate(list(workers.map(play, range(0, games, BATCH))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    model = None
    for number, games in enumerate(GAMES_BY_ROUND):
        saved = options.folder / f"round-{number}.pickle"
        if saved.exists():
            model = pickle.loads(saved.read_bytes())
            continue
        rows = play_round(model, 1000 * options.seed + number, games, options.jobs)
        np.save(saved.with_suffix(".npy"), rows)
        model = model or Model(rows, options.seed)
        model.fit(rows)
        text = json.dumps(model.parameters(), separators=(",", ":"))
        write_atomically(saved.with_suffix(".json"), text + "\n")
        write_atomically(saved, pickle.dumps(model))
        print(f"round {number}: {games:,} games, {len(rows):,} positions", flush=True)
    print(f"Copy {saved.with_suffix('.json')} to src/demine/play/value.json")


if __name__ == "__main__":
    main()
