"""Fits the value function to self-play: `python -m fitting.play.fit_value FOLDER`.

Each round plays games with the last round's function, and fits it further to all games so far.
Games and rounds are kept in FOLDER, so a run that was stopped goes on from there.
"""

import argparse
import json
import pickle
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from demine.support.batches import map_in_order
from demine.support.files import write_atomically
from fitting.play.network import Network, blank_parameters, with_shapes
from fitting.play.positions import Positions, commonest_shapes, play_positions


class Round(NamedTuple):
    batches: int
    rates: tuple[float, ...]  # The learning rate of each pass over the games.


ROUNDS = (Round(32, (8e-4, 6e-4)), Round(78, (8e-4, 7e-4, 6e-4, 4e-4, 3e-4)))
BATCH = 5000
SHAPES, GAMES_FOR_SHAPES = 8167, 4000
TRACE = 0.6  # A long trace finds distant effects. A short one has less noise.
TRUST_IN_A_STRIDE = 0.25  # It is one draw, not a mean over the numbers, so its target is noisy.
POSITIONS_A_STEP = 1024


def fit(network: Network, batches: list[Positions], rate: float, seed: int) -> float:
    """One pass. Return the root mean square of the errors, each taken before it was learnt from."""
    random, errors = np.random.default_rng(seed), []
    for at in random.permutation(len(batches)):
        batch = batches[at]
        inputs, shapes = network.scaled(batch.features), batch.shapes(len(network.codes))
        estimates = network.estimates(inputs, shapes)
        targets = batch.targets(estimates, TRACE)
        trust = np.where(batch.strides, TRUST_IN_A_STRIDE, 1).astype(np.float32)
        errors.append(np.average((estimates - targets) ** 2, weights=trust))
        order = random.permutation(len(inputs))
        for part in np.array_split(order, -(-len(order) // POSITIONS_A_STEP)):
            network.learn(inputs[part], shapes[part], targets[part], trust[part], rate)
    return np.mean(errors) ** 0.5


def kept(path: Path, make):
    """What `make` returns, or returned in an earlier run."""
    if not path.exists():
        write_atomically(path, pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def play_batch(parameters: dict, seed: int, folder: Path, number: int) -> Positions:
    games = range(number * BATCH, (number + 1) * BATCH)
    return kept(folder / f"games-{number}.pickle", partial(play_positions, parameters, seed, games))


def fit_round(network: Network, batches: list[Positions], plan: Round) -> Network:
    for number, rate in enumerate(plan.rates):
        error = fit(network, batches, rate, 100 * len(batches) + number)
        print(f"{len(batches) * BATCH:,} games, pass {number + 1}: error {error:.5f}", flush=True)
    return network


def first_parameters(start: Path | None, seed: int) -> dict:
    parameters = json.loads(start.read_bytes()) if start else blank_parameters()
    if "shapes" in parameters:
        return parameters
    games = range(GAMES_FOR_SHAPES)
    codes = commonest_shapes(with_shapes(parameters, []), 1000 * seed, games, SHAPES)
    return with_shapes(parameters, codes)


def fit_value(folder: Path, start: Path | None, seed: int, jobs: int | None) -> dict:
    parameters = kept(folder / "start.pickle", partial(first_parameters, start, seed))
    network, batches = None, []
    for number, plan in enumerate(ROUNDS):
        numbers = range(len(batches), len(batches) + plan.batches)
        batches += map_in_order(
            partial(play_batch, parameters, seed, folder), numbers, jobs, "playing"
        )
        sample = batches[-8:]
        network = network or Network(parameters, np.concatenate([one.features for one in sample]))
        network = kept(
            folder / f"round-{number}.pickle", partial(fit_round, network, batches, plan)
        )
        parameters = network.parameters([one.shapes(len(network.codes)) for one in sample])
    return parameters


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--start", type=Path, help="a value function to fit further")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    parameters = fit_value(options.folder, options.start, options.seed, options.jobs)
    result = options.folder / "value.json"
    write_atomically(result, json.dumps(parameters, separators=(",", ":")) + "\n")
    print(f"Copy {result} to src/demine/play/evaluation/value.json")


if __name__ == "__main__":
    main()
