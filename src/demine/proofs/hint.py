"""The whole of a hint as plain data, for the command and the page alike."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from demine.board import COVERED, FLAG, HOLE, Cell, cell_name, check_cell
from demine.errors import FormatError, LimitExceeded
from demine.position import Position
from demine.position.assumptions import about_odds, about_sides
from demine.position.walls import ALL_WALLS
from demine.proofs.explain import Explainer, check_covered
from demine.proofs.folding import Line, fold
from demine.proofs.search.two_layouts import two_layouts
from demine.proofs.step import RULES, Rule, Step
from demine.proofs.wording.phrases import finding

# Past this much work, wrong flags are only listed. It proves hundreds on an Expert board.
_STEPS_FOR_FLAGS = 200_000_000

_NO_NUMBER = bytes(code % 256 for code in (COVERED, FLAG, HOLE))
_WHAT_IT_TAKES = {
    "single": "numbers taken one at a time",
    "pair": "two numbers taken together",
    "group": "three or more numbers taken together",
    "total": "the count of mines that are left",
}


@dataclass(frozen=True, slots=True)
class WrongFlag:
    """A flag on a safe cell. It has no steps if there were too many to prove: ask about it."""

    cell: Cell
    steps: tuple[Step, ...] = ()
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Uncertainty:
    """The chance of a mine in a cell, and all the mines of a layout each way."""

    chance: float
    with_mine: frozenset[Cell]
    without_mine: frozenset[Cell]


@dataclass(frozen=True, slots=True)
class Hint:
    """`summary` is the answer in a sentence, and `lines` are the steps as a player reads them.

    `difficulty` is the hardest rule in the proof. `verdict` is on the `cell` asked about. `notes`
    say what was assumed of a fragment.
    """

    summary: str
    must_guess: bool
    difficulty: Rule | None = None
    spoiler_free: bool = False
    steps: tuple[Step, ...] = ()
    lines: tuple[Line, ...] = ()
    cell: Cell | None = None
    verdict: Literal["safe", "mine", "uncertain"] | None = None
    uncertainty: Uncertainty | None = None
    wrong_flags: tuple[WrongFlag, ...] = ()
    notes: tuple[str, ...] = ()


def hint(
    position: Position,
    cell: Cell | None = None,
    near: Cell | None = None,
    *,
    spoiler_free: bool = False,
    trust_flags: bool = False,
    density: float | None = None,
    budget: int | None = None,
) -> Hint:
    """The easiest safe cell or the verdict on `cell`, with the proof, and any wrong flags.

    With `near`, any cell, it is the easiest safe cell close to that. A `spoiler_free` hint holds
    only whether a guess is needed, and how hard it is to avoid one. A fragment's `density` bears
    only on the chance of an uncertain cell.
    """
    if spoiler_free and cell is not None:
        raise FormatError("a spoiler-free hint says nothing of any cell: ask for one or the other")
    if near is not None and cell is not None:
        raise FormatError("a hint is about one cell, or near one: ask for one or the other")
    with Explainer(position, trust_flags, budget, density) as explainer:
        cell = cell if cell is None else check_covered(position, cell)
        near = near if near is None else check_cell(near, position.width, position.height)
        steps = tuple(explainer.steps(cell, near))
        difficulty = max([step.rule for step in steps], key=RULES.index) if steps else None
        must_guess, notes = (
            explainer.must_guess,
            () if position.is_whole else (about_sides(position),),
        )
        if steps and cell is None and not spoiler_free:
            safe = [cell for cell in steps[-1].cells if cell not in position.doubts]
            summary = f"{finding(safe, False)}."
        else:
            summary = _outlook(position, must_guess, difficulty)
        if spoiler_free:
            return Hint(summary, must_guess, difficulty, spoiler_free, notes=notes)
        lines = _lines(explainer, steps)
        found = Hint(summary, must_guess, difficulty, steps=steps, lines=lines, notes=notes)
        if cell is not None:
            found = _about_cell(found, explainer, cell)
        flags = _wrong_flags(explainer)  # They come last, since they may use up the budget.
        return replace(found, wrong_flags=flags) if flags else found


def _lines(explainer: Explainer, steps: tuple[Step, ...]) -> tuple[Line, ...]:
    return fold(explainer.position, steps, explainer.full_clues) if steps else ()


def _outlook(position: Position, must_guess: bool, difficulty: Rule | None) -> str:
    if difficulty:
        return f"You need not guess: a safe cell follows from {_WHAT_IT_TAKES[difficulty]}."
    if position.doubts:
        return (
            "No cell is certain to be safe among those that were read for sure. "
            "The cells in doubt may tell more."
        )
    if not must_guess:
        if position.is_whole:
            return "The game is won: every covered cell is a mine."
        return "There is nothing to open here: every covered cell is a mine."
    if not position._packed.translate(None, _NO_NUMBER):
        return "No cell is open yet, so there is nothing to reason from."
    if position.is_whole:
        return "You must guess: no cell is certain to be safe."
    more = "The mine total" if position.walls == ALL_WALLS else "The rest of the board"
    return f"No cell is certain to be safe from these numbers alone. {more} may tell more."


def _about_cell(hint: Hint, explainer: Explainer, cell: Cell) -> Hint:
    chance, name, density = float(explainer.chances[cell]), cell_name(cell), explainer.density
    if 0 < chance < 1:
        layouts = two_layouts(explainer.counter, explainer.position, explainer.trust_flags, cell)
        return replace(
            hint,
            summary=f"{name} is uncertain: the numbers can be met with a mine there, and without.",
            cell=cell,
            verdict="uncertain",
            uncertainty=Uncertainty(chance, *layouts),
            notes=hint.notes + (() if density is None else (about_odds(density),)),
        )
    summary = f"{finding([cell], chance == 1)}."
    if explainer.is_trusted(cell):
        summary = f"{name} counts as a mine, because it is flagged and flags are trusted."
    return replace(hint, summary=summary, cell=cell, verdict="mine" if chance else "safe")


def _wrong_flags(explainer: Explainer) -> tuple[WrongFlag, ...]:
    if not explainer.safe or FLAG % 256 not in explainer.position._packed:
        return ()
    codes, meter = explainer.position._codes, explainer.counter.meter
    flags = [WrongFlag(cell) for cell in explainer.safe if codes[cell] == FLAG]
    limit = meter.spent + _STEPS_FOR_FLAGS
    with suppress(LimitExceeded):  # The flags are known to be wrong, and the hint stands.
        for at, flag in enumerate(flags):
            if meter.spent <= limit:
                steps = tuple(explainer.steps(flag.cell))
                flags[at] = WrongFlag(flag.cell, steps, _lines(explainer, steps))
    return tuple(flags)
