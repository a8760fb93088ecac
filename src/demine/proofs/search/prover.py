"""Finds the chain of deductions for a hint, turning to a harder rule only when it must."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice

from demine.grid.clues import load_clues
from demine.grid.counter import GridCounter
from demine.position import Position
from demine.proofs.search.deducer import Deducer, beside, squared_distance, unmet
from demine.proofs.search.deduction import Deduction, is_inside
from demine.proofs.search.fewest_clues import smallest_group, smallest_total
from demine.proofs.search.premises import Premises
from demine.proofs.search.pruning import needed
from demine.rules.knowledge import Knowledge

_MOST_OPTIONS_COMPARED = 24
_SMALLEST_GROUP = 3  # Fewer clues make a pair.


class Prover:
    """Proves what is already known to be certain. Cells are the indices of `Knowledge`."""

    def __init__(
        self, position: Position, trust_flags: bool, counter: GridCounter, knowledge: Knowledge
    ) -> None:
        """`counter` and `knowledge` are scratch space, which is slow to make and so is lent."""
        self.premises = Premises(position, trust_flags, counter)
        self._trust_flags, self._knowledge = trust_flags, knowledge

    def easiest_safe(self, safe: list[int], near: int | None = None) -> list[Deduction]:
        """The easiest chain that ends in one of the `safe` cells. Of equals, the most `near`."""
        deducer, goals = self._start(near or 0), dict.fromkeys(safe, False)
        with self.premises.trial():
            endings = self._find_endings(deducer, goals, lambda: deducer.safe_options(goals))
        endings.sort(key=self._clutter if near is None else partial(self._distance, near))
        chains = [self._chain(deducer.log, ending) for ending in endings[:_MOST_OPTIONS_COMPARED]]
        return min(chains, key=lambda chain: sum(len(one.clues) ** 2 for one in chain))

    def verdict(self, cell: int, is_mine: bool) -> list[Deduction]:
        deducer = self._start(cell)
        with self.premises.trial():
            (ending,) = self._find_endings(
                deducer, {cell: is_mine}, lambda: [deducer.log.pop()] if deducer.reach(cell) else []
            )
        return self._chain(deducer.log, ending)

    def _start(self, focus: int) -> Deducer:
        load_clues(self._knowledge, self.premises.position, self._trust_flags)
        return Deducer(self._knowledge, self.premises.meter, focus)

    def _clutter(self, ending: Deduction) -> int:
        """The mines that a reader must keep in mind."""
        return sum(self.premises.numbers[clue] for clue in ending.clues)

    def _distance(self, near: int, ending: Deduction) -> int:
        return int(min(squared_distance(self._knowledge, cell, near) for cell in ending.cells))

    def _chain(self, log: list[Deduction], ending: Deduction) -> list[Deduction]:
        """What `ending` needs of `log`. A cell outside a fragment stays only for a later clue."""
        chain = needed(self.premises, [*log, ending])
        position, knowledge = self.premises.position, self._knowledge
        if position.is_whole:
            return chain
        used, trimmed = set[int](), []
        for one in reversed(chain):
            cells = [c for c in one.cells if c in used or is_inside(position, knowledge.cell(c))]
            trimmed.append(one._replace(cells=tuple(cells)))
            used.update(cell for clue in one.clues for cell in beside(knowledge, clue))
        return trimmed[::-1]

    def _find_endings(
        self, deducer: Deducer, goals: Mapping[int, bool], by_pairs: Callable[[], list[Deduction]]
    ) -> list[Deduction]:
        """Deductions that reach a goal, each from the log that `deducer` is left with.

        `by_pairs` runs it as far as single clues and pairs go, and gives any that it finds.
        """
        premises, knowledge = self.premises, self._knowledge
        by_clues: dict[int, bool] | None = None
        settled = 0
        while True:
            if endings := by_pairs():
                return endings
            premises.settle(deducer.log[settled:])
            settled = len(deducer.log)
            knowledge.commit()
            clues = frozenset(unmet(knowledge))
            if by_clues is None:
                by_clues = premises.certain(sorted(clues))
            by_clues = {cell: by_clues[cell] for cell in by_clues if knowledge.undecided[cell]}
            if not by_clues:
                return [smallest_total(premises, clues, goals)]
            # With no goal in reach, what the clues decide still makes the total's sum plainer.
            in_reach = {cell: by_clues[cell] for cell in by_clues if cell in goals}
            aims = in_reach or dict(islice(by_clues.items(), _MOST_OPTIONS_COMPARED))
            group = self._first_part(smallest_group(premises, clues, aims), clues)
            if any(cell in goals for cell in group.cells):
                return [group]
            deducer.apply(group)

    def _first_part(self, group: Deduction, clues: frozenset[int]) -> Deduction:
        """A smaller group for a cell that `group` also decides, if there is one; else `group`."""
        while len(group.clues) > _SMALLEST_GROUP:
            part = smallest_group(self.premises, clues, self.premises.certain(group.clues))
            if len(part.clues) >= len(group.clues):
                break
            group = part
        return group
