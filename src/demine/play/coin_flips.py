"""50/50s: cells whose mines can swap places without changing any number that can be opened."""

import cython

from demine.board import OFFSETS
from demine.play.odds_map import OddsMap
from demine.support.buffers import floats, ints

# Bits of `Knowledge.around`.
_RIGHT = cython.declare(cython.int, 1 << OFFSETS.index((0, 1)))
_BELOW = cython.declare(cython.int, 1 << OFFSETS.index((1, 0)))
_REST_OF_BOX = cython.declare(cython.int, _RIGHT | _BELOW | 1 << OFFSETS.index((1, 1)))

_SLIGHT = cython.declare(cython.double, 0.004)  # Past this, cells are weighed together, not singly.


class CoinFlips:
    """Finds the 50/50s that are forced, and estimates those that may come.

    Two cells side by side are a 50/50 if they hold one mine and their walls are all mines: the
    three cells beyond each end. So is a 2x2 box with mines on one diagonal and beyond its corners.
    """

    def __init__(self, odds: OddsMap) -> None:
        self._odds = odds
        self.risk = floats(0)

    def weigh(self) -> cython.void:
        """Estimate how many 50/50s of each kind there are, and in `risk`, each cell's part."""
        odds = self._odds
        knowledge = odds.knowledge
        if knowledge.size > len(self.risk):
            self.risk, self._change = floats(knowledge.size), ints(knowledge.size)
            self._side, self._chain = ints(knowledge.size), ints(knowledge.size)
        stride = knowledge.stride
        self.frontier_pairs = self.interior_pairs = self.likely_pairs = 0
        self.boxes = self.boxes_at_most = 0
        size = knowledge.size
        for cell in range(size):
            self.risk[cell] = 0
        for at in range(odds.rim_count):  # Among plain cells, the chance is slight.
            cell = odds.rim[at]
            around = knowledge.around[cell]
            if around & _RIGHT:
                self._weigh_pair(cell, 1, stride, self._walled_in(cell, 1, stride))
            if around & _BELOW:
                self._weigh_pair(cell, stride, 1, self._walled_in(cell, stride, 1))
            if around & _REST_OF_BOX == _REST_OF_BOX:
                self._weigh_box(cell)

    def _walled_in(self, cell: cython.int, along: cython.int, across: cython.int) -> cython.double:
        odds = self._odds
        before, after = cell - along, cell + 2 * along
        return (
            odds.chance[before - across] * odds.chance[before] * odds.chance[before + across]
        ) * (odds.chance[after - across] * odds.chance[after] * odds.chance[after + across])

    def _weigh_pair(
        self, cell: cython.int, along: cython.int, across: cython.int, walls: cython.double
    ) -> cython.void:
        if walls == 0:
            return
        counter, groups = self._odds.counter, self._odds.groups
        group = groups.of_cell[cell]  # With no clue in its walls, a pair is in one group.
        risk: cython.double = 0
        if group < 0:
            risk = walls * 2 * self._odds.chance[cell] * (1 - self._odds.chance[cell])
            self.interior_pairs += risk
        elif self._walls_fit(group, cell, along, across):
            size = groups.size[group]
            for mines in range(1, size):
                risk += counter.chance_of_holding(group, mines) * mines * (size - mines)
            risk *= walls * 2 / (size * (size - 1))
            if risk > _SLIGHT and walls < 1:
                risk = self._count_pair(cell, along, across)
            self.frontier_pairs += risk
            self.likely_pairs += risk * risk
        self.risk[cell] += risk
        self.risk[cell + along] += risk

    def _count_pair(self, cell: cython.int, along: cython.int, across: cython.int) -> cython.double:
        self._odds.nearby.begin()
        self._suppose(cell, 1)
        self._suppose(cell + along, 0)
        for side in range(-1, 2):
            self._suppose(cell - along + side * across, 1)
            self._suppose(cell + 2 * along + side * across, 1)
        return 2 * self._odds.nearby.chance()  # The swap is just as likely.

    def _count_box(self, cell: cython.int) -> cython.double:
        stride = self._odds.knowledge.stride
        self._odds.nearby.begin()
        for corner in range(4):
            right, down = corner & 1, corner >> 1
            self._suppose(cell + right + down * stride, right ^ down)
            self._suppose(cell + 3 * right - 1 + (3 * down - 1) * stride, 1)
        return 2 * self._odds.nearby.chance()

    def _suppose(self, cell: cython.int, is_mine: cython.int) -> cython.void:
        if self._odds.knowledge.undecided[cell]:
            self._odds.nearby.suppose(cell, is_mine)

    def _walls_fit(
        self, group: cython.int, cell: cython.int, along: cython.int, across: cython.int
    ) -> cython.bint:
        """Whether the clues on a pair have mines enough for one in it and for the walls."""
        knowledge, groups = self._odds.knowledge, self._odds.groups
        for at in range(groups.first_rule[group], groups.first_rule[group + 1]):
            clue = groups.rules.name[groups.rule_list[at]]
            # The clue lies beside the pair, and sees the two nearer cells of one wall.
            end = cell - along if abs(clue - cell) == across else cell + 2 * along
            side = clue - (cell if end < cell else cell + along)
            if knowledge.need[clue] <= knowledge.undecided[end] + knowledge.undecided[end + side]:
                return False
        return True

    def _weigh_box(self, cell: cython.int) -> cython.void:
        odds = self._odds
        stride = odds.knowledge.stride
        walls = odds.chance[cell - stride - 1] * odds.chance[cell - stride + 2]
        walls *= odds.chance[cell + 2 * stride - 1] * odds.chance[cell + 2 * stride + 2]
        if walls == 0:
            return
        a, b = odds.chance[cell], odds.chance[cell + 1]
        c, d = odds.chance[cell + stride], odds.chance[cell + stride + 1]
        risk = walls * (a * d * (1 - b) * (1 - c) + b * c * (1 - a) * (1 - d))
        self.boxes += risk
        on_frontier: cython.int = 0
        for corner in range(4):
            member = cell + (corner & 1) + (corner >> 1) * stride
            on_frontier += odds.groups.of_cell[member] >= 0
        if on_frontier >= 3:  # Clues then tie the cells together, which chances alone do not show.
            risk = walls * (min(a, d, 1 - b, 1 - c) + min(b, c, 1 - a, 1 - d))
            if risk > _SLIGHT:
                risk = self._count_box(cell)
            self.boxes_at_most += risk
        for corner in range(4):
            self.risk[cell + (corner & 1) + (corner >> 1) * stride] += risk

    def find_unavoidable(self) -> cython.int:
        """After `weigh`: a cell that is either safe or in a 50/50 that must be guessed, or -1."""
        odds = self._odds
        groups, stride = odds.groups, odds.knowledge.stride
        for at in range(groups.frontier_count):
            self._side[groups.frontier[at]] = 0
        for at in range(groups.frontier_count):
            cell = groups.frontier[at]
            if self._is_blind_pair(cell, 1, stride):
                return cell if odds.prospect(cell) >= odds.prospect(cell + 1) else cell + 1
            if self._is_blind_pair(cell, stride, 1):
                below = cell + stride
                return cell if odds.prospect(cell) >= odds.prospect(below) else below
            if self._side[cell] == 0 and self._is_blind_chain(self._follow_chain(cell)):
                return cell
        return -1

    def _is_blind_pair(
        self, cell: cython.int, along: cython.int, across: cython.int
    ) -> cython.bint:
        """Whether the pair is walled in, and never holds two mines."""
        counter = self._odds.counter
        if not counter.knowledge.undecided[cell + along]:
            return False
        if self._walled_in(cell, along, across) < 1:
            return False
        group = self._odds.groups.of_cell[cell]
        for mines in range(2, self._odds.groups.size[group] + 1):
            if counter.chance_of_holding(group, mines) > 0:
                return False
        return True

    def _follow_chain(self, start: cython.int) -> cython.int:
        """List the cells tied to `start` by clues with two cells left. `_side` alternates."""
        knowledge, groups = self._odds.knowledge, self._odds.groups
        self._chain[0], self._side[start] = start, 1
        length: cython.int = 1
        done: cython.int = 0
        while done < length:
            cell = self._chain[done]
            done += 1
            group = groups.of_cell[cell]
            for at in range(groups.first_rule[group], groups.first_rule[group + 1]):
                if groups.rules.size[groups.rule_list[at]] != 2:
                    continue
                clue = groups.rules.name[groups.rule_list[at]]
                around = knowledge.around[clue]
                other = 2 * clue - cell + knowledge.step[knowledge.lowest_bit[around]]
                other += knowledge.step[knowledge.lowest_bit[around & around - 1]]
                if self._side[other] == 0:
                    self._side[other] = -self._side[cell]
                    self._chain[length] = other
                    length += 1
        return length

    def _is_blind_chain(self, length: cython.int) -> cython.bint:
        """Whether swapping the chain's sides keeps the total, and every number off the chain."""
        if length < 4:
            return False
        odds = self._odds
        balance: cython.int = 0
        for at in range(length):
            cell = self._chain[at]
            balance += self._side[cell]
            for direction in range(8):
                self._change[cell + odds.knowledge.step[direction]] += self._side[cell]
        for at in range(length):
            self._change[self._chain[at]] = 0
        blind: cython.bint = balance == 0
        for at in range(length):
            for direction in range(8):
                near = self._chain[at] + odds.knowledge.step[direction]
                if self._change[near] and odds.chance[near] < 1:
                    blind = False
                self._change[near] = 0
        return blind
