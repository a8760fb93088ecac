"""Reads edited screenshots, and checks every verdict against the labelled grid."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

import demine
from benchmarks.editing import Edit, edited
from benchmarks.figure import Figure
from benchmarks.real_screenshots import RealScreenshot, codes, real_screenshots
from demine.board import COVERED, Cell
from demine.formats.contents import Contents
from demine.formats.reading import read_contents

_EDITS_OF_EACH = 32
_WHOLE, _PART = 0.9, 0.25  # Shares of a cell that a crop keeps.


@dataclass(frozen=True)
class Outcome:
    real: RealScreenshot
    seed: int
    has_safe_cell: bool  # The crop's whole cells and true walls prove one.
    found_safe_cell: bool = False
    false_safe: bool = False
    false_mine: bool = False
    false_wall: bool = False
    is_refused: bool = False


def run(seed: int = 0) -> Iterator[Figure]:
    reals = list(real_screenshots().values())
    if not reals:
        print("  This needs the real screenshots in ../shared.")
        return
    found = list(outcomes(reals, _EDITS_OF_EACH, seed))
    yield from _figures("all", found, least_found=80)
    yield from _figures("held out", [one for one in found if one.real.is_held_out])


def outcomes(reals: Iterable[RealScreenshot], each: int, seed: int) -> Iterator[Outcome]:
    for number, real in enumerate(reals):
        first = (1000 * seed + number) * each
        yield from (outcome(real, edit_seed) for edit_seed in range(first, first + each))


def share_found(found: list[Outcome]) -> float:
    return float(np.mean([one.found_safe_cell for one in found if one.has_safe_cell]))


def outcome(real: RealScreenshot, seed: int) -> Outcome:
    """A verdict is false unless it follows from the cells that the crop kept, whole or in part."""
    edit = edited(real, seed)
    is_whole = edit.kept > _WHOLE
    has_safe_cell = any(is_whole[cell] for cell in _truth(real, is_whole)[0])
    try:
        contents = read_contents(np.asarray(edit.picture))
    except demine.FormatError:
        return Outcome(real, seed, has_safe_cell, is_refused=True)
    position, true_cell = contents.subject, _true_cells(edit, contents)
    analysis, (safe, mines) = demine.analyze(position), _truth(real, edit.kept > _PART)
    opened = set(map(tuple, np.argwhere(codes(real.rows) >= 0).tolist()))
    (top, left), (bottom, right) = true_cell[0, 0], true_cell[max(true_cell)]
    at_edge = top <= 0, bottom >= len(real.rows) - 1, left <= 0, right >= len(real.rows[0]) - 1
    return Outcome(
        real,
        seed,
        has_safe_cell,
        found_safe_cell=any(true_cell[cell] in safe for cell in analysis.safe - {*position.doubts}),
        false_safe=any(
            true_cell[cell] not in safe | (opened if cell in position.doubts else set())
            for cell in analysis.safe
        ),
        false_mine=any(true_cell[cell] not in mines for cell in analysis.mines),
        false_wall=not position.walls <= real.walls & _sides(*at_edge),
    )


def _truth(real: RealScreenshot, kept: np.ndarray) -> tuple[set[Cell], set[Cell]]:
    """The safe cells and the mines that the kept cells prove, with all the others covered."""
    cells = np.where(kept, codes(real.rows), COVERED)
    walls = real.walls & _sides(kept[0].any(), kept[-1].any(), kept[:, 0].any(), kept[:, -1].any())
    analysis = demine.analyze(demine.Position(cells, None, walls))
    return set(analysis.safe), set(analysis.mines)


def _sides(top: bool, bottom: bool, left: bool, right: bool) -> set[str]:
    chosen = {"top": top, "bottom": bottom, "left": left, "right": right}
    return {side for side, is_chosen in chosen.items() if is_chosen}


def _true_cells(edit: Edit, contents: Contents) -> dict[Cell, Cell]:
    """For each cell that was read, the cell of the whole board that its middle lies on."""
    rows, columns = (
        np.floor((np.convolve(read, [0.5, 0.5], "valid") - true[0]) / (true[1] - true[0]))
        for read, true in ((contents.screenshot.ys, edit.ys), (contents.screenshot.xs, edit.xs))
    )
    return {
        (row, column): (int(rows[row]), int(columns[column]))
        for row, column in np.ndindex(len(rows), len(columns))
    }


def _figures(name: str, found: list[Outcome], least_found: int | None = None) -> Iterator[Figure]:
    refused = sum(one.is_refused for one in found)
    yield Figure(f"{name}: edits", len(found), "", note=f"{refused} refused")
    for fault in ("false_safe", "false_mine", "false_wall"):
        faulty = [f"{one.real.path.name} {one.seed}" for one in found if getattr(one, fault)]
        title = f"{name}: {fault.replace('_', ' ')}"
        yield Figure(title, len(faulty), "", at_most=0, note=", ".join(faulty[:5]))
    note = f"of {sum(one.has_safe_cell for one in found)} that have one"
    yield Figure(
        f"{name}: a safe cell found", 100 * share_found(found), "%", at_least=least_found, note=note
    )
