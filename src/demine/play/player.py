"""Plays whole games by a policy, keeping what it has worked out from click to click."""

from typing import Any

import cython

from demine.grid.counter import GridCounter
from demine.play.advice import first_cell
from demine.play.chooser import Chooser
from demine.play.decision import Decision, Kind
from demine.play.policies import MOST_CLICKS_REMEMBERED, PolicySettings, find_policy
from demine.rules.knowledge import Knowledge
from demine.rules.single import propagate
from demine.support.budget import Meter
from demine.support.randomness import scramble

_MOST_CLICKS_REMEMBERED = cython.declare(cython.int, MOST_CLICKS_REMEMBERED)
_MOST_REMEMBERED = 10_000

# By a hash of the board and the clicks so far. All players of a policy would choose alike.
_early_guesses: dict[PolicySettings, dict[int, Decision]] = {}


class Player:
    """Is told only the numbers of the cells that it opens. Cells are indexes of `knowledge`.

    The safe cells on the trail before `cursor` are all open. Each move has the default budget.
    Early positions come up again and again, so it `remembers` its guesses in them.
    """

    def __init__(self, policy: Any, parameters: Any = None) -> None:
        """`policy` is a name or its settings. `parameters` replace the shipped value function."""
        self.knowledge = Knowledge()
        self._counter = GridCounter(self.knowledge, Meter())
        settings = policy if isinstance(policy, PolicySettings) else find_policy(policy)
        self.chooser = Chooser(self._counter, settings, parameters)
        self.remembers = True
        self.decision: Any = None
        self._remembered = {} if parameters else _early_guesses.setdefault(settings, {})

    def start(
        self, width: cython.int, height: cython.int, mines: cython.int, opening: cython.bint
    ) -> cython.void:
        self.knowledge.cover(width, height)
        self._mines = mines
        row, column = first_cell(self.chooser.policy, width, height, mines, opening)
        self._first_cell = self.knowledge.index(row, column)
        self.guesses = self.cursor = self._clicks = 0
        self._history = scramble(scramble(512 * width + height) ^ mines)

    def next_cell(self) -> cython.int:
        """The cell to open, in a game that is neither won nor lost."""
        return self.safe_cell() or self.guess()

    def safe_cell(self) -> cython.int:
        """The first click or a cell that is proven safe, or 0 if there is none."""
        knowledge, counter = self.knowledge, self._counter
        if knowledge.trail_length == 0:
            return self._first_cell
        while True:
            while self.cursor < knowledge.trail_length:
                cell = knowledge.trail[self.cursor]
                if cell >= 0 and not knowledge.mine[cell] and knowledge.number[cell] < 0:
                    return cell
                self.cursor += 1
            propagate(knowledge)
            if self.cursor == knowledge.trail_length:
                knowledge.commit()
                counter.meter.start(None)
                counter.count(self._mines)
                if counter.decide_certain() == 0:
                    self.cursor = knowledge.trail_length
                    return 0

    def guess(self) -> cython.int:
        """Call when `safe_cell` has found none. `decision` then tells how the cell was chosen."""
        self.guesses += 1
        # Previews follow the order of the clues, as in advice. Later safe clicks follow it too, and
        # the queue's, so both are set whether or not the guess is remembered.
        self.knowledge.list_clues()
        propagate(self.knowledge)
        early: cython.bint = self.remembers and self._clicks <= _MOST_CLICKS_REMEMBERED
        self.decision = self._remembered.get(self._history) if early else None
        if self.decision is None:
            self.chooser.look(self._mines, self.cursor)
            self.decision = self.chooser.choose()
            has_room = early and len(self._remembered) < _MOST_REMEMBERED
            if has_room and self.decision.kind is not Kind.ENDGAME:
                self._remembered[self._history] = self.decision
        return self.decision.options[0].place

    def see(self, cell: cython.int, number: cython.int) -> cython.void:
        self.knowledge.show(cell, number)
        self._history = scramble(self._history ^ 16 * cell + number)
        self._clicks += 1
