"""Turns steps into the lines that a player reads, with the obvious ones folded together."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import groupby

from demine.board import Cell
from demine.position import Position
from demine.proofs.search.deduction import is_flagged
from demine.proofs.step import Step
from demine.proofs.wording.phrases import MOST_NAMED, finding, names, outside_note, prose


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a hint. `steps` are the places of the steps that it stands for."""

    text: str
    details: tuple[str, ...]
    steps: tuple[int, ...]
    folded: bool


def fold(position: Position, steps: Sequence[Step], full_clues: Set[Cell]) -> tuple[Line, ...]:
    """Right flags come first, then the mines of `full_clues`. The last step is never folded."""
    flagged, plain, rest = [], [], []
    for at, step in enumerate(steps[:-1]):
        if step.verdict == "mine" and all(is_flagged(position, cell) for cell in step.cells):
            flagged.append(at)
        elif _is_obvious(step) and step.clues[0] in full_clues:
            plain.append(at)
        else:
            rest.append(at)
    lines = []
    if flagged:
        lines.append(Line(_right_flags(_cells(steps, flagged)), (), tuple(flagged), True))
    lines += _mine_lines(position, steps, plain, "that has only just enough covered neighbours")
    for is_obvious, run in groupby(rest, key=lambda at: _is_obvious(steps[at])):
        if is_obvious:
            lines += _mine_lines(position, steps, list(run), "that has only just enough cells left")
        else:
            lines += [_line(steps, at) for at in run]
    return (*lines, _line(steps, len(steps) - 1))


def _is_obvious(step: Step) -> bool:
    return step.rule == "single" and step.verdict == "mine"


def _line(steps: Sequence[Step], at: int) -> Line:
    return Line(steps[at].text, steps[at].details, (at,), False)


def _cells(steps: Sequence[Step], places: list[int]) -> list[Cell]:
    return [cell for at in places for cell in steps[at].cells]


def _right_flags(cells: list[Cell]) -> str:
    if len(cells) == 1:
        return f"Your flag on {names(cells)} is right."
    if len(cells) > MOST_NAMED:
        return f"{len(cells):,} of your flags are right: {names(cells)}."
    return f"Your flags on {names(cells)} are right."


def _mine_lines(
    position: Position, steps: Sequence[Step], places: list[int], which: str
) -> Iterator[Line]:
    if len(places) == 1:
        yield _line(steps, places[0])
    elif places:
        cells = _cells(steps, places)
        many = f"These {len(cells):,} cells are mines ({names(cells)})"
        mines = many if len(cells) > MOST_NAMED else finding(cells, True)
        words = [f"{mines}: each touches a number {which}"]
        yield Line(prose(words + outside_note(position, words)), (), tuple(places), True)
