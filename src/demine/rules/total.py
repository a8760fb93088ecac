"""The mine-total rule: no mines are left, or as many as there are undecided cells."""

import cython

from demine.rules.knowledge import Knowledge


def total_verdict(knowledge: Knowledge, mines: cython.int) -> cython.int:
    """What the total alone says of all the undecided cells: 0 safe, 1 mines, -1 nothing."""
    left = mines - knowledge.mine_count
    if left == 0:
        return 0
    return 1 if left == knowledge.undecided_count else -1


def apply_total(knowledge: Knowledge, mines: cython.int) -> cython.bint:
    """Decide every undecided cell if the total can. True if that decided any."""
    is_mine = total_verdict(knowledge, mines)
    if is_mine < 0 or knowledge.undecided_count == 0:
        return False
    for cell in range(knowledge.size):
        if knowledge.undecided[cell]:
            knowledge.decide(cell, is_mine, -1)
    return True
