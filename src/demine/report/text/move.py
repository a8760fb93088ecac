"""A move and its alternatives, as text for a terminal and as marks for a picture."""

from collections.abc import Sequence
from string import ascii_uppercase

from demine.board import Cell, cell_name
from demine.play.move import Alternative, Move
from demine.position import Position
from demine.position.assumptions import about_sides, bare
from demine.report.marks import ATTENTION_FILL, SAFE_FILL, Drawing, Mark
from demine.report.text.terminal import Terminal
from demine.report.wording import board_summary, fraction
from demine.support.wording import percent

_BEST = Mark("A", SAFE_FILL, "the move", stressed=True)
_OTHER = Mark("B", ATTENTION_FILL, "and on: the alternatives, best first")


def move_drawing(position: Position, move: Move) -> Drawing:
    title = f"Open {cell_name(move.cell)}."
    sides = [] if position.is_whole else bare([about_sides(position)])
    return Drawing(position, _marks(move), _legend(move), title, [move.reason, *sides])


def move_text(position: Position, move: Move, terminal: Terminal, notes: Sequence[str] = ()) -> str:
    lines = [board_summary(position), ""]
    lines += [*terminal.board(position, _marks(move)), "", *terminal.legend(_legend(move)), ""]
    lines += terminal.paragraph(f"Open {cell_name(move.cell)}. {move.reason}")
    if move.win_chance is not None:
        chance = percent(float(move.win_chance))
        if move.win_chance < 1:
            chance = f"{fraction(move.win_chance)} ({chance})"
        lines += terminal.paragraph(f"Chance of winning with perfect play: {chance}")
    scored = move.measure != "safety"
    lines += ["", f"   {'cell':<9}{'safety':>8}{f'  {move.measure}' if scored else ''}"]
    for letter, entry in _lettered(move):
        score = f"  {percent(entry.score, 2):>7}" if scored else ""
        lines.append(f"{letter}  {cell_name(entry.cell):<9}{percent(entry.safety, 2):>8}{score}")
    lines += [""] if notes else []
    for note in notes:
        lines += terminal.paragraph(note)
    return "\n".join([*lines, ""])


def _lettered(move: Move) -> list[tuple[str, Alternative]]:
    """Letters, since digits on the board would be taken for clues."""
    entries = [Alternative(move.cell, move.safety, move.score), *move.alternatives]
    return list(zip(ascii_uppercase, entries, strict=False))


def _marks(move: Move) -> dict[Cell, Mark]:
    return {
        entry.cell: Mark(letter, _OTHER.fill, f"{percent(entry.safety)} safe")
        for letter, entry in _lettered(move)
    } | {move.cell: _BEST}


def _legend(move: Move) -> list[Mark]:
    return [_BEST, _OTHER] if move.alternatives else [_BEST]
