"""`explain`: a chain of steps, in words, that ends in a safe cell or in the cell asked about."""

from typing import Self

from demine.board import COVERED, FLAG, Cell, cell_name, check_cell, check_density
from demine.errors import FormatError
from demine.grid.chances import Chances
from demine.grid.counter import GridCounter
from demine.grid.lending import Lender
from demine.position import Position
from demine.proofs.search.deduction import Deduction
from demine.proofs.search.patterns import apart
from demine.proofs.search.prover import Prover
from demine.proofs.step import Step
from demine.proofs.wording.steps import in_words
from demine.rules.knowledge import Knowledge

_CLOSE = 2  # Rows and columns from where a player is looking.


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
    with Explainer(position, trust_flags, budget) as explainer:
        return explainer.steps(cell if cell is None else check_covered(position, cell))


def check_covered(position: Position, cell: Cell) -> Cell:
    """`cell` as plain integers, or an error if it is not a covered cell."""
    cell = check_cell(cell, position.width, position.height)
    if position._codes[cell] not in (COVERED, FLAG):
        raise FormatError(f"{cell_name(cell)} is already open: ask about a covered cell")
    return cell


class _Scratch:
    """All that an explainer works in, on one meter. It is slow to make, so it is reused."""

    def __init__(self, counter: GridCounter) -> None:
        self.counter, self.meter, self.chances = counter, counter.meter, Chances(counter)
        self.for_premises = GridCounter(Knowledge(), counter.meter)
        self.for_search = Knowledge()


_scratch = Lender(_Scratch)


class Explainer:
    """Answers any number of questions about one position, from one count and on one budget.

    Use it in a `with` block, at whose end its scratch space goes back.
    """

    def __init__(
        self,
        position: Position,
        trust_flags: bool,
        budget: int | None,
        density: float | None = None,
    ) -> None:
        self._scratch = _scratch.borrow(budget)
        self.chances = self._scratch.chances.of(position, trust_flags, density)
        self.density = None if position.is_whole else check_density(density)
        self.counter = self._scratch.counter
        # A cell that a screenshot left in doubt may be open already, so it is never offered.
        safe, has_uncertain = self._scratch.chances.survey(position, position.doubts)
        self.safe: list[Cell] = safe
        self.must_guess: bool = has_uncertain and not safe
        self.position, self.trust_flags = position, trust_flags
        self._made: Prover | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            _scratch.give_back(self._scratch)

    @property
    def _prover(self) -> Prover:
        """Made on first use, since there may be nothing to prove."""
        if self._made is None:
            lent = self._scratch
            self._made = Prover(self.position, self.trust_flags, lent.for_premises, lent.for_search)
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
