"""Plays whole games by a policy, keeping what it has worked out from click to click."""

from typing import Any

import cython

from demine.budget import Meter
from demine.count.counter import Counter
from demine.play.guesser import Guesser
from demine.play.policies import Policy, find_policy
from demine.play.start import best_start
from demine.rules.knowledge import Knowledge
from demine.rules.single import propagate


class Player:
    """Is told only the numbers of the cells that it opens. Cells are indexes of `knowledge`.

    The safe cells on the trail before `cursor` are all open. Each move has the default budget.
    """

    def __init__(self, policy: Any, parameters: Any = None) -> None:
        """`policy` is a name or a `Policy`, and `parameters` replace the shipped value function."""
        self.knowledge = Knowledge()
        self._counter = Counter(self.knowledge, Meter())
        settings = policy if isinstance(policy, Policy) else find_policy(policy)
        self.guesser = Guesser(self._counter, settings, parameters)

    def start(
        self, width: cython.int, height: cython.int, mines: cython.int, opening: cython.bint
    ) -> cython.int:
        self.knowledge.cover(width, height)
        self._mines = mines
        row, column = best_start(width, height, mines, opening)
        self._first_cell = self.knowledge.index(row, column)
        self.guesses = self.cursor = 0
        return 0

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
                counter.weigh()
                if counter.decide_certain() == 0:
                    self.cursor = knowledge.trail_length
                    return 0

    def guess(self) -> cython.int:
        """Call when `safe_cell` has found none."""
        self.guesses += 1
        self.guesser.look(self._mines, self.cursor)
        return self.guesser.choose()

    def see(self, cell: cython.int, number: cython.int) -> cython.void:
        self.knowledge.show(cell, number)
