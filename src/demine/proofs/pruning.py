"""Cuts a log of deductions down to those that its last one needs.

Knowing less never makes a cited clue spare, so the deductions that stay are as minimal as before.
"""

from collections import defaultdict
from collections.abc import Sequence

from demine.proofs.deducer import Deduction, beside
from demine.proofs.sandbox import Sandbox


def needed(sandbox: Sandbox, log: Sequence[Deduction]) -> list[Deduction]:
    """A part of `log` that proves its last deduction, and from which none can be dropped."""
    return _Pruner(sandbox, log).run()


class _Pruner:
    """Goes backwards, so that all who could use a deduction are known when its turn comes."""

    def __init__(self, sandbox: Sandbox, log: Sequence[Deduction]) -> None:
        self._sandbox, self._log = sandbox, log
        self._last = len(log) - 1
        self._maker = {cell: at for at, deduction in enumerate(log) for cell in deduction.cells}
        self._premises: dict[int, set[int]] = {}
        self._users: dict[int, list[int]] = defaultdict(list)
        # Deductions that touch no clue of a total count only by their verdict and size.
        self._distant: set[int] = set()
        self._needed_kinds: set[tuple[bool, int]] = set()

    def run(self) -> list[Deduction]:
        self._keep(self._last)
        if self._log[-1].rule == "total":
            self._add_distant_premises()
        for at in reversed(range(self._last)):
            if any(self._needs(user, at) for user in self._users.get(at, ())):
                self._keep(at)
            else:
                for user in self._users.get(at, ()):
                    self._premises[user].remove(at)
        return [self._log[at] for at in sorted(self._premises)]

    def _keep(self, at: int) -> None:
        knowledge = self._sandbox.knowledge
        touched = (cell for clue in self._log[at].clues for cell in beside(knowledge, clue))
        makers = {self._maker.get(cell, at) for cell in touched}
        self._premises[at] = {maker for maker in makers if maker < at}
        for premise in self._premises[at]:
            self._users[premise].append(at)

    def _add_distant_premises(self) -> None:
        """Most totals need all of the distant mines or none, and likewise the safe cells."""
        near = self._premises[self._last]
        self._distant = set(range(self._last)) - near
        for is_mine in (True, False):
            others = {at for at in self._distant if self._log[at].is_mine != is_mine}
            if self._follows(self._last, near | others):
                self._distant = others
        near |= self._distant
        for premise in self._distant:
            self._users[premise].append(self._last)

    def _needs(self, user: int, premise: int) -> bool:
        by_kind = user == self._last and premise in self._distant
        kind = self._log[premise].is_mine, len(self._log[premise].cells)
        if by_kind and kind in self._needed_kinds:
            return True
        is_needed = not self._follows(user, self._premises[user] - {premise})
        if by_kind and is_needed:
            self._needed_kinds.add(kind)
        return is_needed

    def _follows(self, at: int, premises: set[int]) -> bool:
        with self._sandbox.trial():
            self._sandbox.settle(map(self._log.__getitem__, premises))
            return self._sandbox.holds(self._log[at])
