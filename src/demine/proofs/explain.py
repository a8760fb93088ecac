"""`explain`: a chain of steps, in words, that ends in a safe cell or in the cell asked about."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from demine.board import COVERED, FLAG, Cell, cell_name, check_cell, check_density
from demine.errors import FormatError
from demine.grid.clues import load_clues
from demine.grid.counter import GridCounter
from demine.grid.lending import borrow, give_back
from demine.grid.loading import check_position, count_position
from demine.position import Position
from demine.proofs.search.deducer import Deduction
from demine.proofs.search.patterns import apart, find_pattern
from demine.proofs.search.plain_mines import as_seen
from demine.proofs.search.prover import Prover
from demine.proofs.step import RULES, Rule, Step
from demine.proofs.wording.steps import in_words
from demine.rules.single import propagate
from demine.support.buffers import floats

_CLOSE = 2  # Rows and columns from where a player is looking.


class Technique(NamedTuple):
    """The `rule` and `pattern` of the hardest step in a proof: the last, if there are several."""

    rule: Rule
    pattern: str | None = None


def explain(
    position: Position,
    cell: Cell | None = None,
    *,
    trust_flags: bool = False,
    budget: int | None = None,
) -> list[Step]:
    """The steps that prove the easiest safe cell, or the verdict on the covered `cell`.

    The list is empty if there is nothing to prove: no cell is safe, or `cell` is uncertain or a
    trusted flag. Raises `ImpossiblePosition` if no layout fits, and `LimitExceeded` past `budget`
    steps of work.
    """
    with explaining(position, trust_flags, budget) as explainer:
        return explainer.steps(cell if cell is None else check_covered(position, cell))


def technique(position: Position, cell: Cell, *, budget: int | None = None) -> Technique | None:
    """What `explain` takes to decide `cell`, or None if it is uncertain. It words nothing.

    It is for positions from play: where single clues decide, it does not check that a layout fits.
    """
    check_position(position)
    cell, counter = check_covered(position, cell), borrow(budget)
    knowledge = counter.knowledge
    load_clues(knowledge, position, False)
    is_single = propagate(knowledge) and not knowledge.undecided[knowledge.index(*cell)]
    found = Technique("single") if is_single else Explainer(counter, position).technique(cell)
    give_back(counter)
    return found


def check_covered(position: Position, cell: Cell) -> Cell:
    """`cell` as plain integers, or an error if it is not a covered cell."""
    cell = check_cell(cell, position.width, position.height)
    if position._codes[cell] not in (COVERED, FLAG):
        raise FormatError(f"{cell_name(cell)} is already open: ask about a covered cell")
    return cell


@contextmanager
def explaining(
    position: Position, trust_flags: bool, budget: int | None, density: float | None = None
) -> Iterator["Explainer"]:
    counter = borrow(budget)
    yield Explainer(counter, position, trust_flags, density)
    give_back(counter)


class Explainer:
    """Answers any number of questions about one position, from one count and on one budget."""

    def __init__(
        self,
        counter: GridCounter,
        position: Position,
        trust_flags: bool = False,
        density: float | None = None,
    ) -> None:
        count_position(counter, position, trust_flags, density)
        self.density = None if position.is_whole else check_density(density)
        self.counter = counter
        chances = floats(position.height * position.width)
        self.chances = memoryview(chances).cast("B").cast("d", (position.height, position.width))
        counter.fill(self.chances)
        codes = position._codes.cast("b")
        # A cell that a screenshot left in doubt may be open already, so it is never offered.
        doubts = {row * position.width + column for row, column in position.doubts}
        covered = [
            at for at, code in enumerate(codes) if code in (COVERED, FLAG) and at not in doubts
        ]
        self.safe: list[Cell] = [divmod(at, position.width) for at in covered if not chances[at]]
        self.must_guess = not self.safe and any(chances[at] < 1 for at in covered)
        self.position, self.trust_flags = position, trust_flags
        self._made: Prover | None = None

    @property
    def _prover(self) -> Prover:
        """Made on first use, since there may be nothing to prove."""
        self._made = self._made or Prover(self.position, self.trust_flags, self.counter.meter)
        return self._made

    @property
    def full_clues(self) -> frozenset[Cell]:
        """The clues that have only just enough covered neighbours."""
        premises = self._prover.premises
        return frozenset(premises.on_board(premises.full_clues))

    def is_trusted(self, cell: Cell) -> bool:
        return self.trust_flags and self.position._codes[cell] == FLAG

    def steps(self, cell: Cell | None, near: Cell | None = None) -> list[Step]:
        chain = self._to_safe_cell(near) if cell is None else self._to_verdict(cell)
        return in_words(self._prover.premises, chain) if chain else []

    def technique(self, cell: Cell) -> Technique | None:
        premises, found = self._prover.premises, []
        for deduction, _ in as_seen(premises, self._to_verdict(cell)):
            pattern = find_pattern(premises, deduction)
            found.append(Technique(deduction.rule, pattern.name if pattern else None))
        return max(reversed(found), key=lambda one: RULES.index(one.rule), default=None)

    def _to_safe_cell(self, near: Cell | None) -> list[Deduction]:
        index = self.counter.knowledge.index
        if not self.safe:
            return []
        if near is None:
            return self._prover.easiest_safe([index(*cell) for cell in self.safe])
        away = {index(*cell): max(apart(cell, near)) for cell in self.safe}
        # With none close by, it is worth looking one cell past the nearest for an easier one.
        reach = max(_CLOSE, min(away.values()) + 1)
        return self._prover.easiest_safe([at for at in away if away[at] <= reach], index(*near))

    def _to_verdict(self, cell: Cell) -> list[Deduction]:
        if self.chances[cell] not in (0, 1) or self.is_trusted(cell):
            return []
        return self._prover.verdict(self.counter.knowledge.index(*cell), bool(self.chances[cell]))
