"""The local shapes of a position: walls, pockets and necks, where later 50/50s come from."""

import cython

from demine.play.evaluation import shape_codes as codes
from demine.play.evaluation.clusters import Clusters
from demine.play.odds_map import OddsMap
from demine.support.buffers import floats, ints

_PATTERN_BITS = cython.declare(cython.int, codes.PATTERN_BITS)
_INTERIOR_CELL = cython.declare(cython.int, codes.CellClass.INTERIOR_CELL)
_SAFE_CELL = cython.declare(cython.int, codes.CellClass.SAFE_CELL)
_LIKELY_SAFE = cython.declare(cython.int, codes.CellClass.LIKELY_SAFE)
_LIKELY_MINE = cython.declare(cython.int, codes.CellClass.LIKELY_MINE)
_IF_WATCHED = cython.declare(
    cython.int, codes.CellClass.WATCHED_LIKELY_SAFE - codes.CellClass.LIKELY_SAFE
)
_NEEDS_ONE = cython.declare(cython.int, codes.CellClass.NEEDS_ONE)
_LEVELS = cython.declare(cython.int, codes.CellClass.LEVELS)
_INTERIOR_DOMINO = cython.declare(cython.int, codes.CellClass.INTERIOR_DOMINO)
_TWIN_DOMINO = cython.declare(cython.int, codes.CellClass.TWIN_DOMINO)
_MIXED_DOMINO = cython.declare(cython.int, codes.CellClass.MIXED_DOMINO)
_BOX = cython.declare(cython.int, codes.CellClass.BOX)
_CLUSTER = cython.declare(cython.int, codes.CellClass.CLUSTER)
_CLUSTER_RISK = cython.declare(cython.int, codes.CellClass.CLUSTER_RISK)
_CHAIN = cython.declare(cython.int, codes.CellClass.CHAIN)

_FRONTIER = cython.declare(cython.int, 1)  # As a `_state`.
_LIKELY = cython.declare(cython.double, 0.4)
_MOST_SHAPES_A_CELL = cython.declare(cython.int, 9)


class Shapes:
    """Lists `count` shapes, each a `code` and a `weight`. Any change needs the function refitted.

    By cell, `_state` is 0 for safe, 1 for the frontier, 2 for the interior and 3 for solid.
    `_level` has 1 for an uncertain cell, and 2 for a likely mine on the frontier. A live safe cell
    may see it: then it `_is_watched`. Weights follow the doubt, and are scaled to be near 1.
    """

    def __init__(self, odds: OddsMap) -> None:
        self._odds, self._clusters = odds, Clusters(odds)
        self._resize(0)

    def _resize(self, size: cython.int) -> cython.void:
        self.code = ints(_MOST_SHAPES_A_CELL * size)
        self.weight = floats(_MOST_SHAPES_A_CELL * size)
        self._state, self._level, self._is_watched = ints(size), ints(size), ints(size)
        self._clusters.resize(size)

    def find(self) -> cython.void:
        odds, knowledge = self._odds, self._odds.knowledge
        if knowledge.size > len(self._state):
            self._resize(knowledge.size)
        self._mark_cells()
        self.count = 0
        self._put_clues_and_safe_cells()
        stride = knowledge.stride
        for at in range(odds.rim_count):
            cell = odds.rim[at]
            right, below = knowledge.undecided[cell + 1], knowledge.undecided[cell + stride]
            if right:
                self._put_domino(cell, 1, stride)
            if below:
                self._put_domino(cell, stride, 1)
            if right & below & knowledge.undecided[cell + stride + 1]:
                self._put_box(cell)
            if odds.touched[cell]:
                self._put_uncertain_cell(cell)
        self._put_clusters()

    def _mark_cells(self) -> cython.void:
        odds, knowledge, groups = self._odds, self._odds.knowledge, self._odds.groups
        size: cython.Py_ssize_t = knowledge.size
        for cell in range(size):
            self._state[cell] = 3 * odds.solid[cell] + 2 * knowledge.undecided[cell]
            self._level[cell] = 3 * odds.solid[cell] + knowledge.undecided[cell]
        for cell in range(size):
            self._is_watched[cell] = 0
        for at in range(groups.frontier_count):
            cell = groups.frontier[at]
            self._state[cell] -= knowledge.undecided[cell]
            self._level[cell] += knowledge.undecided[cell] & (odds.chance[cell] > _LIKELY)

    def _put(self, kind: cython.int, pattern: cython.int, weight: cython.double) -> cython.void:
        self.code[self.count], self.weight[self.count] = kind << _PATTERN_BITS | pattern, weight
        self.count += 1

    def _ring(self, digits: cython.int[::1], cell: cython.int) -> cython.int:
        stride = self._odds.knowledge.stride
        above, below = cell - stride, cell + stride
        top = digits[above - 1] | digits[above] << 2 | digits[above + 1] << 4
        bottom = digits[below - 1] | digits[below] << 2 | digits[below + 1] << 4
        return top | digits[cell - 1] << 6 | digits[cell + 1] << 8 | bottom << 10

    def _put_clues_and_safe_cells(self) -> cython.void:
        odds, knowledge, rules = self._odds, self._odds.knowledge, self._odds.groups.rules
        for rule in range(rules.count):
            clue = rules.name[rule]
            if knowledge.around[clue]:
                kind = _NEEDS_ONE + min(knowledge.need[clue], 3) - 1
                self._put(kind, self._ring(self._state, clue), 1)
        for at in range(odds.safe_count):
            cell = odds.safe[at]
            if odds.unsettled(cell):
                self._put(_SAFE_CELL, self._ring(self._state, cell), 1)
                for direction in range(8):
                    self._is_watched[cell + knowledge.step[direction]] = 1

    def _put_uncertain_cell(self, cell: cython.int) -> cython.void:
        ring, chance = self._ring(self._state, cell), self._odds.chance[cell]
        if self._state[cell] != _FRONTIER:
            self._put(_INTERIOR_CELL, ring, 1)
            return
        doubt, watched = 8 * chance * (1 - chance), _IF_WATCHED * self._is_watched[cell]
        self._put(_LIKELY_SAFE + watched, ring, doubt * (1 - chance))
        self._put(_LIKELY_MINE + watched, ring, doubt * chance)
        self._put(_LEVELS, self._ring(self._level, cell), doubt / 2)

    def _put_domino(self, cell: cython.int, along: cython.int, across: cython.int) -> cython.void:
        odds, other = self._odds, cell + along
        if not odds.touched[cell] | odds.touched[other]:
            return
        pattern: cython.int = 0
        for length in range(2, -2, -1):
            for side in range(1, -2, -1):
                if side or not 0 <= length <= 1:
                    state = self._state[cell + length * along + side * across]
                    pattern = 3 * pattern + (state + 1 >> 1)  # Safe, uncertain or solid.
        group, one, two = odds.groups.of_cell[cell], odds.chance[cell], odds.chance[other]
        kind = _INTERIOR_DOMINO if group < 0 else _TWIN_DOMINO
        kind = kind if group == odds.groups.of_cell[other] else _MIXED_DOMINO
        self._put(kind, pattern, 2 * (one * (1 - one) + two * (1 - two)))

    def _put_box(self, cell: cython.int) -> cython.void:
        odds, stride = self._odds, self._odds.knowledge.stride
        pattern: cython.int = 0
        for corner in range(4):
            pattern += self._state[cell + (corner & 1) + (corner >> 1) * stride] == _FRONTIER
        for down in range(2, -2, -1):
            for right in range(2, -2, -1):
                if not (0 <= down <= 1 and 0 <= right <= 1):
                    pattern = 2 * pattern + odds.solid[cell + down * stride + right]
        self._put(_BOX, pattern, 1)

    def _put_clusters(self) -> cython.void:
        clusters = self._clusters
        for at in range(clusters.find_clusters()):
            self._put(_CLUSTER, clusters.pattern[at], 2)
            self._put(_CLUSTER_RISK, clusters.pattern[at], 8 * clusters.amount[at])
        for at in range(clusters.find_chains(self._is_watched)):
            self._put(_CHAIN, clusters.pattern[at], 8 * clusters.amount[at])
