"""Cuts a log of deductions down to those that its last one needs.

Knowing less never makes a cited clue spare, so the deductions that stay are as minimal as before.
"""

from collections.abc import Iterable

import cython

from demine.proofs.search.deduction import Deduction
from demine.proofs.search.premises import Premises


def needed(premises: Premises, log: list[Deduction]) -> list[Deduction]:
    """A part of `log` that proves its last deduction, and from which none can be dropped."""
    return _Pruner(premises, log).run()


class _Pruner:
    """Goes backwards, so that all who could use a deduction are known when its turn comes."""

    def __init__(self, premises: Premises, log: list[Deduction]) -> None:
        self._premises, self._log = premises, log
        self._last = len(log) - 1
        self._maker: dict[int, int] = {}
        for at in range(len(log)):
            for cell in log[at][2]:
                self._maker[cell] = at
        self._sources: dict[int, set[int]] = {}
        self._users: dict[int, list[int]] = {}
        # Deductions that touch no clue of a total count only by their verdict and size.
        self._distant: set[int] = set()
        self._needed_kinds: set[tuple[bool, int]] = set()

    def run(self) -> list[Deduction]:
        self._keep(self._last)
        if self._log[self._last].rule == "total":
            self._add_distant_sources()
        for at in reversed(range(self._last)):
            users = self._users.get(at, ())
            for user in users:
                if self._needs(user, at):
                    self._keep(at)
                    break
            else:
                for user in users:
                    self._sources[user].remove(at)
        return [self._log[at] for at in sorted(self._sources)]

    def _keep(self, at: cython.int) -> None:
        knowledge = self._premises.knowledge
        self._sources[at] = sources = set()
        clue: cython.int
        for clue in self._log[at].clues:
            for direction in range(8):
                if (maker := self._maker.get(clue + knowledge.step[direction], at)) < at:
                    sources.add(maker)
        for source in sources:
            self._users.setdefault(source, []).append(at)

    def _add_distant_sources(self) -> None:
        """Most totals need all of the distant mines or none, and likewise the safe cells."""
        near = self._sources[self._last]
        self._distant = set(range(self._last)) - near
        for is_mine in (True, False):
            others = {at for at in self._distant if self._log[at].is_mine != is_mine}
            if self._follows(self._last, near | others):
                self._distant = others
        near |= self._distant
        for source in self._distant:
            self._users.setdefault(source, []).append(self._last)

    def _needs(self, user: cython.int, source: cython.int) -> cython.bint:
        by_kind = user == self._last and source in self._distant
        kind = self._log[source].is_mine, len(self._log[source].cells)
        if by_kind and kind in self._needed_kinds:
            return True
        is_needed = not self._follows(user, self._sources[user] - {source})
        if by_kind and is_needed:
            self._needed_kinds.add(kind)
        return is_needed

    def _follows(self, at: cython.int, sources: Iterable[int]) -> cython.bint:
        mark = self._premises.show(())
        self._premises.settle([self._log[source] for source in sources])
        follows = self._premises.imply(self._log[at])
        self._premises.go_back(mark)
        return follows
