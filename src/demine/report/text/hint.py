"""A hint as text for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from demine.board import cell_name
from demine.errors import ImpossiblePosition
from demine.position import Position
from demine.proofs.folding import Line
from demine.proofs.hint import Hint, Uncertainty
from demine.proofs.search.deduction import is_inside
from demine.proofs.wording.phrases import names, outside_note, prose, state
from demine.report.hint_marks import clue_marks, layout_marks, legend_for, proof_marks
from demine.report.marks import Marks
from demine.report.text.terminal import Terminal
from demine.report.wording import board_summary, cell_names
from demine.support.wording import percent

_MOST_LISTED = 12
_NARROWEST_TEXT = 30  # Deep cases run past the edge of the screen, rather than a word to a line.


def hint_text(position: Position, hint: Hint, terminal: Terminal, notes: Sequence[str] = ()) -> str:
    """The marked board, with the words below it, where they stay on the screen."""
    wrapped = [line for note in notes for line in terminal.paragraph(note)]
    lines = [board_summary(position), *wrapped, ""]
    if hint.uncertainty is not None:
        lines += _two_layouts(position, hint, hint.uncertainty, terminal)
    elif marks := proof_marks(position, hint, brackets=True):
        lines += _drawing(position, marks, terminal)
    lines += terminal.paragraph(hint.summary)
    if hint.uncertainty is not None:
        lines += terminal.paragraph(_comparison(position, hint.uncertainty))
    if hint.must_guess and hint.cell is None:
        lines.append("For the best guess, run demine move.")
    if hint.lines:
        lines += ["", *_numbered(hint.lines, terminal)]
    lines += _wrong_flags(hint, terminal)
    return "\n".join([*lines, ""])


def conflict_text(position: Position, error: ImpossiblePosition, terminal: Terminal) -> str:
    """The board of an impossible position, with the clues in conflict marked."""
    lines = [board_summary(position), ""]
    if marks := clue_marks(position, error.clues, "number in conflict", brackets=True):
        lines += _drawing(position, marks, terminal)
    return "\n".join(lines)


def _drawing(position: Position, marks: Marks, terminal: Terminal) -> list[str]:
    return [*terminal.board(position, marks), "", *terminal.legend(legend_for(marks)), ""]


def _two_layouts(
    position: Position, hint: Hint, layouts: Uncertainty, terminal: Terminal
) -> Iterator[str]:
    assert hint.cell is not None
    for title, mines in (
        (f"Layout A, with a mine in {cell_name(hint.cell)}:", layouts.with_mine),
        ("Layout B, without:", layouts.without_mine),
    ):
        yield from (title, "", *_drawing(position, layout_marks(position, hint, mines), terminal))
        if outside := [mine for mine in mines if not is_inside(position, mine)]:
            words = [f"it also has {state(True, len(outside))} in {names(outside)}"]
            yield from (*terminal.paragraph(prose(words + outside_note(position, words))), "")


def _comparison(position: Position, layouts: Uncertainty) -> str:
    only_with = layouts.with_mine - layouts.without_mine
    only_without = layouts.without_mine - layouts.with_mine
    difference = f"A has {state(True, len(only_with))} in {names(only_with)}"
    if only_without:  # With no total, layout B may simply have fewer mines.
        difference += f", and B in {names(only_without)}"
    basis = "over all layouts" if position.is_whole else "at the density assumed"
    chance = f"{basis}, the chance of a mine is {percent(layouts.chance)}"
    return prose([f"the two layouts are the same, except that {difference}", chance])


def _numbered(lines: Sequence[Line], terminal: Terminal) -> Iterator[str]:
    margin = len(f"{len(lines)}. ")
    for count, line in enumerate(lines, 1):
        yield from _wrapped(line.text, f"{count}. ".rjust(margin), terminal)
        for detail in line.details:
            words = detail.lstrip()
            depth = len(detail) - len(words)
            yield from _wrapped(words, " " * (margin + depth) + "- ", terminal)


def _wrapped(text: str, lead: str, terminal: Terminal) -> list[str]:
    return textwrap.wrap(
        text,
        max(terminal.columns, len(lead) + _NARROWEST_TEXT),
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_on_hyphens=False,
    )


def _wrong_flags(hint: Hint, terminal: Terminal) -> Iterator[str]:
    shown = {cell for step in hint.steps if step.verdict == "safe" for cell in step.cells}
    for flag in hint.wrong_flags:
        if flag.cell in shown:
            yield from ("", f"The flag on {cell_name(flag.cell)} is wrong, as shown above.")
        elif flag.lines:
            yield from ("", f"The flag on {cell_name(flag.cell)} is wrong:", "")
            yield from _numbered(flag.lines, terminal)
    if rest := {flag.cell for flag in hint.wrong_flags if not flag.lines} - shown:
        listed = cell_names(rest, _MOST_LISTED)
        yield ""
        yield from terminal.paragraph(
            f"More wrong flags ({len(rest):,}): {listed}. Ask for a proof with --cell."
        )
