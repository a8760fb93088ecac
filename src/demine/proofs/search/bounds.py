"""Shows that a supposition misses the mine total, by bounding the mines in each cluster."""

from functools import partial
from typing import NamedTuple

from demine.proofs.search.cases import MineCount, follow
from demine.proofs.search.deduction import Deduction
from demine.proofs.search.packing import best_packing
from demine.proofs.search.premises import Premises
from demine.proofs.search.sums import cells_in, need_of, shared_by

_CLUE_COST = 20_000  # Steps for a clue's part in one packing.


class Cluster(NamedTuple):
    """Clues that are linked by their cells, and the numbers of mines that those can hold."""

    clues: list[int]
    cells: list[int]
    counts: list[int]


class Bounds:
    """Settles the opposite of `deduction` in `premises`, and proves a case for each cluster.

    The board then holds `least` to `most` more mines, with `elsewhere` cells in no cluster. That is
    shown `from_below` or `from_above`, or by every count that each cluster can have if both.
    """

    def __init__(self, premises: Premises, deduction: Deduction) -> None:
        knowledge = premises.knowledge
        cell, is_mine = deduction.cells[0], not deduction.is_mine
        parts = [(clues, premises.cells_of(clues)) for clues in premises.clusters(deduction.clues)]
        parts.sort(key=lambda part: cell not in part[1])
        if all(cell not in cells for _, cells in parts):
            parts.insert(0, ([], [cell]))
        self._premises, self.left = premises, premises.mines_left
        self.elsewhere = knowledge.undecided_count - sum(len(cells) for _, cells in parts)
        knowledge.decide(cell, is_mine, -1)
        self.clusters = []
        for clues, cells in parts:
            supposed = is_mine and cell in cells
            counts = [supposed + count for count in premises.mine_counts(clues)]
            self.clusters.append(Cluster(clues, cells, counts))
        self.least = sum(cluster.counts[0] for cluster in self.clusters)
        self.most = sum(cluster.counts[-1] for cluster in self.clusters) + self.elsewhere
        self.from_below, self.from_above = self.most >= self.left, self.least <= self.left
        self.is_two_sided = self.from_below and self.from_above
        self.cases = [
            follow(premises, one.clues, partial(self._tally, one)) for one in self.clusters
        ]

    def _tally(self, cluster: Cluster) -> MineCount | None:
        """The sum that shows the cluster's bound as things stand, if there is one."""
        premises = self._premises
        premises.meter.charge(_CLUE_COST * len(cluster.clues))
        placed = premises.on_board(cell for cell in cluster.cells if premises.knowledge.mine[cell])
        demands = best_packing([premises.demand(clue) for clue in cluster.clues], self.from_below)
        loose = frozenset(premises.on_board(premises.cells_of(cluster.clues))) - cells_in(demands)
        asked = len(placed) + need_of(demands)
        least, most = asked - len(shared_by(demands)), asked + len(loose)
        is_shown = least >= cluster.counts[0] if self.from_below else most <= cluster.counts[-1]
        if least == most or (is_shown and not self.is_two_sided):
            return MineCount(demands, placed, loose, least, most)
        return None
