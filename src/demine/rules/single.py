"""The single-clue rule: a clue that has all its mines, or needs every cell that it has left."""

import cython

from demine.rules.knowledge import Knowledge


def verdict(knowledge: Knowledge, clue: cython.int) -> cython.int:
    """What one clue says of all its undecided neighbours: 0 safe, 1 mines, -1 nothing."""
    need = knowledge.need[clue]
    if need == 0:
        return 0
    return 1 if need == knowledge.bit_count[knowledge.around[clue]] else -1


def decide_all(
    knowledge: Knowledge,
    centre: cython.int,
    directions: cython.int,
    is_mine: cython.int,
    reason: cython.int,
) -> cython.void:
    """Decide the neighbours of `centre` in `directions`, a subset of its `around` bits."""
    while directions:
        knowledge.decide(centre + knowledge.step[knowledge.lowest_bit[directions]], is_mine, reason)
        directions &= directions - 1


def propagate(knowledge: Knowledge) -> cython.bint:
    """Apply the rule until the queue is empty.

    False means that the clue in `knowledge.conflict` cannot be met, and stays so until an undo.
    """
    while knowledge.conflict < 0:
        clue = knowledge.next_pending()
        if clue < 0:
            return True
        around = knowledge.around[clue]
        if not 0 <= knowledge.need[clue] <= knowledge.bit_count[around]:
            knowledge.conflict = clue
        elif around:
            is_mine = verdict(knowledge, clue)
            if is_mine >= 0:
                decide_all(knowledge, clue, around, is_mine, clue)
    return False
