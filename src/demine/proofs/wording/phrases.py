"""The words that every argument is made of."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from demine.board import Cell, cell_name
from demine.position import Position
from demine.proofs.search.deduction import Demand
from demine.proofs.search.premises import Premises
from demine.proofs.step import SupposedMove
from demine.support.wording import joined

# These keep every sentence within 40 words.
MOST_NAMED = 8  # Cells in a list: all the neighbours of one.
MOST_QUOTED = 3  # Clues in a list, each with its number.


class Argument(NamedTuple):
    """The words of a step. `sentences` have no capital or full stop yet."""

    sentences: list[str]
    details: tuple[str, ...] = ()
    moves: tuple[SupposedMove, ...] = ()


def names(cells: Iterable[Cell], conjunction: str = "and") -> str:
    """`r1c1, r1c2 and r1c3`. A long list is cut short."""
    ordered = sorted(cells)
    shown = ordered if len(ordered) <= MOST_NAMED else ordered[: MOST_NAMED // 2]
    parts = [cell_name(cell) for cell in shown]
    if len(shown) < len(ordered):
        parts.append(f"{len(ordered) - len(shown):,} more cells")
    return joined(parts, f" {conjunction} ")


def number(count: int) -> str:
    """A lone 1 is spelt out, so as not to read as a clue."""
    return "one" if count == 1 else f"{count:,}"


def amount(count: int, noun: str = "mine") -> str:
    """`no mine`, `one mine`, `2 mines`."""
    return f"{number(count) if count else 'no'} {noun}{'s' if count > 1 else ''}"


def sentence(words: str) -> str:
    """With a full stop, and a capital unless it starts with the name of a cell."""
    return f"{words if words[1].isdigit() else words[0].upper() + words[1:]}."


def prose(sentences: Iterable[str]) -> str:
    return " ".join(map(sentence, sentences))


def outside_note(position: Position, texts: Iterable[str]) -> list[str]:
    """A sentence on where to look, if `texts` name any cell past an open side."""
    if position.is_whole:
        return []
    cells = re.findall(r"r(\d+)c(\d+)", " ".join(texts))
    rows = {int(row) for row, _ in cells} & {0, position.height + 1}
    columns = {int(column) for _, column in cells} & {0, position.width + 1}
    lines = [f"row {at}" for at in sorted(rows)] + [f"column {at}" for at in sorted(columns)]
    verb = "lie" if lines[1:] else "lies"
    return [f"{joined(lines)} {verb} just outside the picture"] if lines else []


def state(is_mine: bool, cells: int = 1) -> str:
    if not is_mine:
        return "safe"
    return "a mine" if cells == 1 else "mines"


def finding(cells: Collection[Cell], is_mine: bool) -> str:
    """`r1c1 is a mine`, `r1c1 and r1c2 are safe`."""
    return f"{names(cells)} {'is' if len(cells) == 1 else 'are'} {state(is_mine, len(cells))}"


def likewise(cells: Sequence[Cell], is_mine: bool) -> str:
    """The conclusion of an argument that is made for the first of `cells`."""
    others = f", and the same goes for {names(cells[1:])}" if cells[1:] else ""
    return f"so {finding(cells[:1], is_mine)}{others}"


def the_clue(demand: Demand) -> str:
    return f"the {demand.number} at {cell_name(demand.clue)}"


def the_clues(demands: Sequence[Demand], conjunction: str = "and") -> str:
    if len(demands) <= MOST_QUOTED:
        return joined([the_clue(demand) for demand in sorted(demands)], f" {conjunction} ")
    some = "the" if conjunction == "and" else "one of the"
    return f"{some} {len(demands):,} numbers named below"


def wanted(demand: Demand) -> str:
    """`one more mine`, `2 mines`."""
    return amount(demand.need, "more mine" if demand.mines else "mine")


def among(cells: Collection[Cell], mines: int) -> str:
    """`in r1c1 or r1c2` for one mine, `among r1c1, r1c2 and r1c3` for more."""
    return f"in {names(cells, 'or')}" if mines == 1 else f"among {names(cells)}"


def needs(demand: Demand) -> str:
    """`the 2 at r3c4 needs one more mine in r4c3 or r4c4`."""
    if demand.need == 0:
        return f"{the_clue(demand)} is satisfied, so {finding(demand.cells, False)}"
    if demand.need == len(demand.cells):
        return f"{the_clue(demand)} needs {wanted(demand)}, in {names(demand.cells)}"
    return f"{the_clue(demand)} needs {wanted(demand)} {among(demand.cells, demand.need)}"


def allows(demand: Demand, cells: Collection[Cell]) -> str:
    """`the 1 at r3c4 allows only one mine in r4c3 or r4c4`."""
    return f"{the_clue(demand)} allows only {wanted(demand)} {among(cells, demand.need)}"


def mines_left(premises: Premises) -> str:
    total, known = premises.total, premises.knowledge.mine_count
    if not known:
        return f"the board has {amount(total)}{' in all' if total else ''}"
    if known == total:
        return "the board's only mine is known" if total == 1 else f"all {total:,} mines are known"
    found = "one of the" if known == 1 else f"{known:,} of the"
    verb = "is" if known == 1 else "are"
    return f"{found} {total:,} mines {verb} known, which leaves {number(total - known)}"
