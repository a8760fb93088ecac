"""A move where the mine total or some cell is not known. With no game to solve, safety decides."""

from heapq import nsmallest

import numpy as np

from demine.board import FLAG
from demine.grid.counter import GridCounter
from demine.play.decision import RANKED, Decision, Kind, Option
from demine.play.start import best_start
from demine.position import Position
from demine.position.walls import ALL_WALLS

_TIE = 1 + 1e-11  # Equal chances can differ by rounding.
_NEARLY_SURE = 1 - 2**-53  # Only a proof gives 1, however low the density.


def advise_by_safety(
    counter: GridCounter, position: Position, is_untouched: bool, opening: bool
) -> Decision | None:
    """Of a counted position: its safe cells, or else its safest. None if all are mines."""
    knowledge = counter.knowledge
    if is_untouched and position.walls == ALL_WALLS:  # An open side may hide the first click.
        start = best_start(position.width, position.height, 0, opening)
        return Decision(Kind.START, [Option(knowledge.index(*start), 1, 1)])
    chances = np.empty((position.height, position.width))
    counter.fill(chances)
    counter.decide_certain()
    closed = position.covered
    for cell in position.doubts:  # It may be open already.
        closed[cell] = False
    safe = closed & (chances == 0)
    offered = safe if safe.any() else closed & (chances < 1)
    if not offered.any():
        return None
    flagged, around = position.cells == FLAG, knowledge.around

    def rank(cell: list[int]) -> tuple[int, int]:
        """A number says most about few uncertain neighbours, but nothing about none."""
        return flagged[cell[0], cell[1]], around[knowledge.index(*cell)].bit_count() or 9

    options: list[Option] = []
    while offered.any() and len(options) < RANKED:
        tier = offered & (chances <= chances[offered].min() * _TIE)
        offered = offered & ~tier
        for row, column in nsmallest(RANKED, np.argwhere(tier).tolist(), rank):
            safety = 1 if safe.any() else min(1 - float(chances[row, column]), _NEARLY_SURE)
            options.append(Option(knowledge.index(row, column), safety, safety))
    kind = Kind.SAFE if safe.any() else Kind.SAFEST
    return Decision(kind, options[:RANKED], None, int(safe.sum()), options[0].safety)
