"""Plays games, and notes each position with what the value function can learn from it."""

import random
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from demine.play.decision import Kind
from demine.play.evaluation.value import ValueFunction
from demine.play.player import Player
from demine.play.policies import POLICIES
from fitting.play.survival import SurvivingGame

POLICY = replace(
    POLICIES["fast"],
    previews=12,
    candidates=4,
    promise=0.95,
    book=False,
    endgame_layouts=600,
    endgame_steps=1_000_000,
)
FEW_SAFE_CELLS = 3  # With more live ones than this, the game strides on.
STRIDE = 16


class Step(NamedTuple):
    """A position is worth its `correction`, plus its `safety` times the worth of the next.

    The correction takes out the luck of the number shown: it is the look-ahead's mean over all the
    numbers, less what the one shown is worth. A stride of many clicks keeps its luck. The last
    step has no safety, and all its worth is in the correction.
    """

    features: np.ndarray
    codes: np.ndarray
    weights: np.ndarray
    strides: bool
    safety: float
    correction: float


class SelfPlay:
    """The share `exploration` of its guesses go to a random candidate, so that all are tried."""

    def __init__(self, parameters: dict | None = None, exploration: float = 0) -> None:
        self.player = Player(POLICY, parameters)
        self._chooser, self._value = self.player.chooser, ValueFunction(parameters)
        self._exploration = exploration

    def play(self, game: SurvivingGame, choices: random.Random, cells_left: int = 0) -> list[Step]:
        """The steps of a game that `player` has started, until so few cells are uncertain."""
        odds, features, steps = self._chooser.odds, self._chooser.features, []
        estimate = self._describe(game)
        while odds.cell_count:
            shapes, strides = features.shapes, features.live_safe_count > FEW_SAFE_CELLS
            seen = (
                np.frombuffer(features.values).copy(),
                np.frombuffer(shapes.code, np.intc, shapes.count).copy(),
                np.frombuffer(shapes.weight, float, shapes.count).copy(),
                strides,
            )
            is_over = odds.cell_count <= cells_left
            safety, expected = (0, estimate) if is_over else self._move(game, choices)
            estimate = self._describe(game) if safety else 0
            expected = safety * estimate if expected is None else expected
            if not safety or not odds.cell_count:
                return [*steps, Step(*seen, 0, expected)]
            steps.append(Step(*seen, safety, expected - safety * estimate))
        return steps

    def worth(self, game: SurvivingGame, guess: int, cells_left: int = 0) -> float:
        """An estimate of the chance of winning by a guess, with little of this game's luck."""
        chooser = self._chooser
        self._describe(game)
        safety = 1 - chooser.odds.chance[guess]
        chooser.lookahead.start(game.board.mines, self.player.cursor)
        expected = chooser.lookahead.tried(guess, safety).score
        game.open(guess)
        estimate, chance = self._describe(game), 1.0
        for step in reversed(self.play(game, random.Random(0), cells_left)):
            chance = step.correction + step.safety * chance
        return expected + safety * (chance - estimate)

    def _describe(self, game: SurvivingGame) -> float:
        """Work out the features, and return the estimate."""
        chooser = self._chooser
        chooser.counter.meter.start(None)
        chooser.counter.knowledge.commit()
        chooser.counter.count(game.board.mines)
        chooser.counter.decide_certain()
        chooser.odds.refresh(self.player.cursor)
        if not chooser.odds.cell_count:
            return 1
        chooser.features.describe(game.board.mines)
        return self._value.estimate(chooser.features)

    def _move(self, game: SurvivingGame, choices: random.Random) -> tuple[float, float | None]:
        """Its safety, or 0 for a solved endgame, and the position's worth if it looked ahead."""
        chooser = self._chooser
        if not chooser.features.live_safe_count:
            return self._guess(game, choices)
        cell = chooser.features.clicks.safe_cells.cell[0]
        if chooser.features.live_safe_count > FEW_SAFE_CELLS:
            game.open(cell)
            game.open_safe_cells(STRIDE)
            return 1, None
        chooser.lookahead.start(game.board.mines, self.player.cursor)
        expected = chooser.lookahead.tried(cell, 1).score
        game.open(cell)
        return 1, expected

    def _guess(self, game: SurvivingGame, choices: random.Random) -> tuple[float, float | None]:
        chooser, ranking = self._chooser, self._chooser.ranking
        game.open_safe_cells()
        chooser.look(game.board.mines, self.player.cursor)
        decision = chooser.choose()
        if decision.kind is Kind.ENDGAME:
            return 0, float(decision.win_chance)
        cell, safety, score = decision.options[0]
        if decision.kind is Kind.LOOK_AHEAD and choices.random() < self._exploration:
            at = choices.randrange(ranking.count)
            cell, safety = ranking.cell[at], ranking.safety[at]
        game.open(cell)
        return safety, score if decision.kind is Kind.LOOK_AHEAD else None
