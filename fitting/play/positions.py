"""Batches of self-played positions, as the arrays that a network is fitted to."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from demine.board import Board
from demine.play.evaluation.shape_codes import images, rows_by_code
from fitting.play.self_play import SelfPlay, Step
from fitting.play.survival import SurvivingGame

BOARDS = {"expert": 14, "intermediate": 2, "beginner": 1, "8x8x10": 2, "any": 1}  # By weight.
OPENING_SHARE = 0.25
EXPLORATION = 0.3
LONGEST_TRACE = 128


class Positions(NamedTuple):
    """The `Step`s of some games, one after another, in little memory. Shapes are a sparse table."""

    features: np.ndarray
    shape_weights: np.ndarray
    shape_places: np.ndarray
    shape_starts: np.ndarray
    strides: np.ndarray
    safety: np.ndarray
    correction: np.ndarray

    def shapes(self, known: int) -> csr_array:
        table = self.shape_weights.astype(np.float32), self.shape_places, self.shape_starts
        return csr_array(table, shape=(len(self.features), known))

    def targets(self, estimates: np.ndarray, trace: float) -> np.ndarray:
        """TD(λ): `trace` is how far what happened later counts against the next estimate."""
        begins_stride = np.roll(self.strides, -1) & ~self.strides  # From there on it is noisy.
        onward = np.where(begins_stride, trace**2, trace).astype(np.float32) * self.safety
        targets = self.correction + (self.safety - onward) * np.roll(estimates, -1)
        reach = 1
        while reach < LONGEST_TRACE:  # Each pass doubles the steps that are summed.
            targets += onward * np.roll(targets, -reach)
            onward *= np.roll(onward, -reach)
            reach *= 2
        return targets


def play_positions(parameters: dict, seed: int, games: range) -> Positions:
    steps = [step for game in _games(parameters, seed, games) for step in game]
    features, codes, weights, strides, safety, correction = zip(*steps, strict=True)
    rows = rows_by_code(parameters["shapes"])[np.concatenate(codes)]
    known_before = np.concatenate([[0], np.cumsum(rows > 0)])
    return Positions(
        np.array(features).astype(np.float16),
        np.concatenate(weights)[rows > 0].astype(np.float16),
        rows[rows > 0] - 1,
        known_before[np.cumsum([0, *map(len, codes)])].astype(np.int32),
        np.array(strides),
        np.array(safety, np.float32),
        np.array(correction, np.float32),
    )


def commonest_shapes(parameters: dict, seed: int, games: range, count: int) -> list[int]:
    """The shapes met in the most games. A shape stands for its turns and mirror images too."""
    met = [
        np.unique(images(np.unique(np.concatenate([s.codes for s in game]))).min(0))
        for game in _games(parameters, seed, games)
        if game
    ]
    codes, times = np.unique(np.concatenate(met), return_counts=True)
    return sorted(codes[np.argsort(-times, kind="stable")[:count]].tolist())


def _games(parameters: dict, seed: int, games: range) -> Iterator[list[Step]]:
    play = SelfPlay(parameters, EXPLORATION)
    for number in games:
        choices = random.Random(f"{seed} {number}")
        board, opening = _draw_board(choices), choices.random() < OPENING_SHARE
        yield play.play(SurvivingGame(play.player, board, opening, seed, number), choices)


def _draw_board(choices: random.Random) -> Board:
    (name,) = choices.choices(list(BOARDS), list(BOARDS.values()))
    if name != "any":
        return Board.parse(name)
    width, height = choices.randint(6, 32), choices.randint(5, 20)
    return Board(width, height, round(width * height * choices.uniform(0.12, 0.26)))
