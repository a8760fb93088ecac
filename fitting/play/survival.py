"""Games that survive every guess. The product of their safeties estimates the win rate."""

import numpy as np

from demine.board import Board, Cell
from demine.play.player import Player
from demine.support.randomness import Random


class SurvivingGame:
    """When the player opens a mine, the layout is drawn again from those where that cell is safe.

    The cells have a random order, and the interior's mines are always its first cells in that
    order. Nothing seen so far depends on the order within the interior, so the layout stays
    uniform. Two policies that play the same game then meet much the same mines, even after their
    guesses part.
    """

    def __init__(
        self,
        player: Player,
        board: Board,
        opening: bool,
        seed: int,
        number: int,
        clues: tuple[tuple[Cell, int], ...] = (),
    ) -> None:
        """It starts from the `clues`, or with none from the player's own first click."""
        self._player, self._knowledge, self.board = player, player.knowledge, board
        self._random = Random(seed, number)
        player.start(board.width, board.height, board.mines, opening)
        size = self._knowledge.size
        self._steps = list(self._knowledge.step)
        self._order = np.argsort(np.random.default_rng([seed, number]).random(size))
        self._closed = board.width * board.height - board.mines
        if clues:
            for cell, clue in clues:
                player.see(self._knowledge.index(*cell), clue)
            self._closed -= len(clues)
            self._redraw()
            return
        first = player.safe_cell()
        allowed = np.array(self._knowledge.undecided[:size], bool)
        allowed[[first + step for step in (0, *(self._steps if opening else ()))]] = False
        self._lay(np.zeros(size, np.int8), allowed, board.mines)
        self.open(first)

    def open(self, cell: int) -> None:
        if self._mines[cell]:
            self._knowledge.decide(cell, 0, -1)
            self._redraw()
        self._player.see(cell, self._numbers[cell])
        self._closed -= 1

    def open_safe_cells(self, most: int | None = None) -> bool:
        """Play on until a guess is needed, or for `most` clicks. Say whether a guess is needed."""
        for _ in range(min(self._closed, most or self._closed)):
            cell = self._player.safe_cell()
            if not cell:
                return True
            self._player.see(cell, self._numbers[cell])
            self._closed -= 1
        return False

    def _redraw(self) -> None:
        knowledge, counter = self._knowledge, self._player.chooser.counter
        counter.count(self.board.mines)
        layouts = counter.layouts()
        layouts.sample(self._random)
        size = knowledge.size
        mines = np.array(knowledge.mine[:size], np.int8)
        mines[np.array(layouts.mines[: layouts.mine_count], int)] = 1
        interior = np.array(knowledge.undecided[:size], bool)
        interior &= np.array(counter.groups.of_cell[:size]) < 0
        count = int(mines[interior].sum())
        mines[interior] = 0
        self._lay(mines, interior, count)

    def _lay(self, mines: np.ndarray, free: np.ndarray, count: int) -> None:
        """Add `count` mines to `mines`, on the first of the `free` cells."""
        mines[self._order[free[self._order]][:count]] = 1
        self._mines = mines
        reach = max(self._steps)
        numbers = np.zeros_like(mines)
        for step in self._steps:
            numbers[reach:-reach] += mines[reach + step : len(mines) - reach + step]
        self._numbers = numbers.tolist()
