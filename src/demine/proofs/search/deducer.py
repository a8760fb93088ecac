"""Applies the single and pair rules one deduction at a time, and keeps a log."""

from collections.abc import Mapping, Sequence

import cython

from demine.proofs.search.deduction import Deduction
from demine.rules.knowledge import Knowledge
from demine.rules.pair import find_partner, own_directions, surplus
from demine.rules.single import verdict
from demine.support.budget import Meter
from demine.support.heap import Heap

_CLUE_COST = cython.declare(cython.int, 500)  # Steps to queue a clue and look at it.
# The bits of a cell's state: whether it is a clue that is followed, and the agendas that hold it.
_FOLLOWED = cython.declare(cython.int, 1)
_ALONE = cython.declare(cython.int, 2)
_IN_PAIRS = cython.declare(cython.int, 4)
_WITH_OTHER_PAIRS = cython.declare(cython.int, 8)


def beside(
    knowledge: Knowledge, centre: cython.int, directions: cython.int = 255
) -> tuple[int, ...]:
    """The neighbours of `centre` in `directions`, in reading order."""
    cells = []
    for direction in range(8):
        if directions >> direction & 1:
            cells.append(centre + knowledge.step[direction])
    return tuple(cells)


def unmet(knowledge: Knowledge) -> list[int]:
    """Every clue that is not yet met, and perhaps some that are."""
    return [knowledge.clues[at] for at in range(knowledge.clue_count)]


def squared_distance(knowledge: Knowledge, cell: cython.int, other: cython.int) -> cython.int:
    rows = cell // knowledge.stride - other // knowledge.stride
    columns = cell % knowledge.stride - other % knowledge.stride
    return rows * rows + columns * columns


class Deducer:
    """Works outwards from `focus` on the clues that `knowledge` shows, single clues first.

    An agenda is a heap of clues to look at, each once, the nearest first.
    """

    def __init__(self, knowledge: Knowledge, meter: Meter, focus: cython.int = 0) -> None:
        self.knowledge, self._meter, self._focus = knowledge, meter, focus
        self.log: list[Deduction] = []
        self._states = bytearray(knowledge.size)
        self._alone, self._in_pairs, self._with_other_pairs = Heap(), Heap(), Heap()
        self._alone.clear(knowledge.clue_count)
        self._in_pairs.clear(knowledge.clue_count)
        self._with_other_pairs.clear(knowledge.clue_count)
        for at in range(knowledge.clue_count):
            self._states[knowledge.clues[at]] = _FOLLOWED
        for at in range(knowledge.clue_count):
            self._wake(knowledge.clues[at])

    def apply(self, deduction: Deduction) -> None:
        self.log.append(deduction)
        is_mine: cython.bint = deduction[3]
        cell: cython.int
        for cell in deduction[2]:
            self.knowledge.decide(cell, is_mine, -1)
            for direction in range(8):
                self._wake(cell + self.knowledge.step[direction])

    def reach(self, goal: int | None = None) -> bool:
        """Deduce until the log ends in `goal` or in a breach. False if the rules run out first."""
        while deductions := self._next():
            # A step has one verdict. The other half of a pair is found again on its next turn.
            last = deductions[len(deductions) - 1]
            deduction = last if goal in last.cells else deductions[0]
            self.apply(deduction)
            if goal in deduction.cells or not deduction.cells:
                return True
        return False

    def safe_options(self, goals: Mapping[int, bool]) -> list[Deduction]:
        """Deduce until safe cells of `goals` follow. Return the ways that they do, not applied."""
        while True:
            by_clue = {}  # A clue comes up again if it loses a cell meanwhile.
            while self._alone.count:
                clue = self._take(self._alone, _ALONE)
                if (deduction := self._from_single(clue)) is None:
                    continue
                if _decides_any(deduction, goals):
                    by_clue[clue] = deduction
                else:
                    self.apply(deduction)
            if options := list(by_clue.values()) or self._pair_options(goals):
                return options
            others = self._first_pair(self._with_other_pairs, _WITH_OTHER_PAIRS)
            if not others:
                return []
            self.apply(others[0])

    def _wake(self, cell: cython.int) -> cython.void:
        if self._states[cell]:
            self._meter.charge(_CLUE_COST)
            self._add(self._alone, _ALONE, cell)
            self._add(self._in_pairs, _IN_PAIRS, cell)

    def _add(self, agenda: Heap, bit: cython.int, clue: cython.int) -> cython.void:
        if not self._states[clue] & bit:
            self._states[clue] |= bit
            distance: cython.longlong = squared_distance(self.knowledge, clue, self._focus)
            agenda.push(distance << 24 | clue)

    def _take(self, agenda: Heap, bit: cython.int) -> cython.int:
        clue: cython.int = agenda.pop() & 0xFFFFFF
        self._states[clue] ^= bit
        return clue

    def _next(self) -> list[Deduction]:
        while self._alone.count:
            if (deduction := self._from_single(self._take(self._alone, _ALONE))) is not None:
                return [deduction]
        return self._first_pair(self._in_pairs, _IN_PAIRS)

    def _first_pair(self, agenda: Heap, bit: cython.int) -> list[Deduction]:
        while agenda.count:
            clue = self._take(agenda, bit)
            other = find_partner(self.knowledge, clue, -1)
            if other >= 0:
                self._add(agenda, bit, clue)  # It may have more partners.
                return self._from_pair(clue, other)
        return []

    def _pair_options(self, goals: Mapping[int, bool]) -> list[Deduction]:
        options: dict[Deduction, None] = {}
        while self._in_pairs.count:
            clue = self._take(self._in_pairs, _IN_PAIRS)
            other = find_partner(self.knowledge, clue, -1)
            while other >= 0:
                self._add(self._with_other_pairs, _WITH_OTHER_PAIRS, clue)
                for half in self._from_pair(clue, other):
                    if _decides_any(half, goals):
                        options[half] = None
                other = find_partner(self.knowledge, clue, other)
        return list(options)

    def _from_single(self, clue: cython.int) -> Deduction | None:
        knowledge = self.knowledge
        around = knowledge.around[clue]
        if not 0 <= knowledge.need[clue] <= knowledge.bit_count[around]:
            return Deduction("single", (clue,))
        is_mine = verdict(knowledge, clue)
        if not around or is_mine < 0:
            return None
        return _deduction(("single", (clue,), beside(knowledge, clue, around), is_mine == 1))

    def _from_pair(self, clue: cython.int, other: cython.int) -> list[Deduction]:
        """What two partners decide, the mines first. The clue that needs more is cited first."""
        knowledge = self.knowledge
        own, others = own_directions(knowledge, clue, other), own_directions(knowledge, other, clue)
        if surplus(knowledge, other, others, clue) > surplus(knowledge, clue, own, other):
            clue, own, other, others = other, others, clue, own
        clues = clue, other
        if surplus(knowledge, clue, own, other) > 0:
            return [Deduction("pair", clues)]
        halves = []
        if own:
            halves.append(_deduction(("pair", clues, beside(knowledge, clue, own), True)))
        if others:
            halves.append(_deduction(("pair", clues, beside(knowledge, other, others), False)))
        return halves


def _deduction(fields: Sequence[object]) -> Deduction:
    """A named tuple's own constructor is Python code, and would take most of the search's time."""
    return tuple.__new__(Deduction, fields)


def _decides_any(deduction: Deduction, goals: Mapping[int, bool]) -> cython.bint:
    for cell in deduction[2]:  # noqa: SIM110 (a generator is slow when compiled)
        if cell in goals:
            return True
    return False
