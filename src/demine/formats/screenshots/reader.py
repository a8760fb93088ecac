"""Tries a picture's likeliest grids, and keeps the one that reads as a board."""

import math
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from demine.board import HOLE, check_size
from demine.errors import FormatError, Note, Remedy, short_number
from demine.formats.screenshots.cells import Area, steps
from demine.formats.screenshots.decoding import as_planes
from demine.formats.screenshots.extent import whole_board
from demine.formats.screenshots.grid import NEIGHBOURS, OUTERMOST, Grid, Planes
from demine.formats.screenshots.lattice import Lattices, Seed
from demine.formats.screenshots.naming import Naming, name_cells
from demine.formats.screenshots.screenshot import Screenshot
from demine.formats.screenshots.walls import walls_and_cuts
from demine.position.walls import SIDES

SMALLEST_CELL = 10  # Pixels.
_QUICK_PIXELS, _MOST_PIXELS = 1_100_000, 4_000_000  # To search at first, and if that fails.
# How much of a whole cell may lie outside the picture, and outside a box that somebody dragged.
_OVERHANG, _BOX_OVERHANG = 0.16, 0.4
_JUMP = 22  # Levels of colour: more than a chequer or a gradient has between neighbours.
_MOST_GRIDS = 4
_BOX = "X0,Y0,X1,Y1"


@dataclass(frozen=True)
class _Reading:
    area: Area
    naming: Naming
    cut: frozenset[str]
    lost: tuple[str, ...]  # The sides past which lie cells that could not be read.

    @property
    def clues(self) -> int:
        return int(((self.naming.codes > 0) | (self.naming.codes == HOLE)).sum())

    @property
    def is_board(self) -> bool:
        cells, doubtful = self.area.cells, self.naming.doubtful
        if not self.naming.obeys_rules or min(doubtful.shape) < 3 or cells.cluttered.mean() > 0.2:
            return False
        if self.clues > 3 and not (doubtful & ~cells.plain).any():
            return True  # Every glyph is read, even if it is not clear which cells are blank.
        if self.clues:
            return bool(doubtful.sum() < 3 * self.clues + 2) and doubtful.mean() < 0.4
        # With no clue to check, only a good many cells, all alike, make a board.
        jumps = [(steps(cells.colours, *pair) > _JUMP).mean() for pair in NEIGHBOURS]
        return min(doubtful.shape) >= 5 and bool(max(doubtful.mean(), *jumps) < 0.06)

    @property
    def merit(self) -> tuple[bool, float]:
        doubts = float(self.naming.doubtful.sum())
        return self.is_board, self.clues + 0.05 * self.naming.codes.size - doubts / 2

    @property
    def pitch(self) -> float:
        return min(self.area.grid.pitches)


def read_board(pixels: ArrayLike, box: Sequence[int] | None) -> Screenshot:
    planes = as_planes(pixels)
    window = _window(planes, box)
    overhang = _OVERHANG if box is None else _BOX_OVERHANG
    searches: list[list[_Reading]] = [[]]
    for scale in _scales(window):
        searches.append(_grids(planes, Lattices(planes, window, scale, overhang)))
        if any(reading.is_board and not reading.lost for reading in searches[-1]):
            break
    grids = max(
        searches,
        key=lambda found: max((reading.merit for reading in found), default=(False, -np.inf)),
    )
    return _screenshot(_only_board(grids, box is not None), grids)


def _scales(window: Grid) -> list[int]:
    """How many times smaller to search: for speed, then for faint lines, then for small cells."""
    quick, fine = (
        math.ceil(math.sqrt(math.prod(window.pitches) / most))
        for most in (_QUICK_PIXELS, _MOST_PIXELS)
    )
    return [
        scale
        for scale in dict.fromkeys([quick, 2 * quick, fine])
        if min(window.pitches) >= 16 * scale
    ]


def _window(planes: Planes, box: Sequence[int] | None) -> Grid:
    height, width = planes.shape[1:]
    if box is None:
        return Grid.of_box(0, 0, width, height)
    remedy = Remedy("give its left, top, right and bottom in pixels, as {}", "box", _BOX)
    try:
        left, top, right, bottom = map(operator.index, box)
    except (TypeError, ValueError):
        raise FormatError("a box is four whole numbers", remedy=remedy) from None
    if max(left, 0) >= min(right, width) or max(top, 0) >= min(bottom, height):
        numbers = ",".join(map(short_number, (left, top, right, bottom)))
        raise FormatError(
            f"the box {numbers} holds nothing of this {width}x{height} picture", remedy=remedy
        )
    return Grid.of_box(max(left, 0), max(top, 0), min(right, width), min(bottom, height))


def _grids(planes: Planes, lattices: Lattices) -> list[_Reading]:
    """The best reading of each grid in the window."""
    found: list[_Reading] = []
    unread = math.prod(lattices.window.pitches)
    while len(found) < _MOST_GRIDS and (reading := _best(planes, lattices, not found)):
        found.append(reading)
        left, top, right, bottom = reading.area.grid.box
        taken = (right - left) * (bottom - top)
        unread -= taken
        if reading.is_board and unread < taken / 2:
            break  # There is no room for another.
        if not reading.is_board and reading.naming.codes.size < 25:
            break  # The best that is left is a scrap.
        lattices.erase(reading.area.grid)
    return found


def _best(planes: Planes, lattices: Lattices, is_first: bool) -> _Reading | None:
    def seeds() -> Iterator[Seed]:
        yield from lattices.seeds()[:3]
        if is_first:
            yield from lattices.glyph_seeds()

    readings: list[_Reading] = []
    for seed in seeds():
        if (
            seed.score > (3 if is_first else 15)
            and min(seed.grid.shape) > 1
            and max(seed.grid.shape) > 2
        ):
            readings.append(reading := _read(planes, lattices, seed))
            is_clean = reading.is_board and reading.naming.doubtful.sum() <= reading.clues / 5
            if seed.is_decisive or (is_clean and seed.score > 20):
                break
    return max(readings, key=lambda reading: reading.merit, default=None)


def _read(planes: Planes, lattices: Lattices, seed: Seed) -> _Reading:
    check_size(seed.grid.columns.count, seed.grid.rows.count)  # Before any cell is measured.
    area = whole_board(planes, lattices, seed.grid)
    walls, cut = walls_and_cuts(planes, area)
    naming = name_cells(area.cells, walls)
    # A toolbar or a frame that falls in step with the cells reads as a line of doubts.
    odd = naming.doubtful & (area.cells.chances[..., 1:9].sum(axis=-1) < 0.5) & ~area.cells.clear
    strays = [side for side in SIDES if odd[OUTERMOST[side]].mean() > 0.7 > 2 * odd.mean()]
    if strays and min(area.grid.shape) > 4:
        inner = reduce(Area.trimmed, strays, area)
        inner_walls, inner_cut = walls_and_cuts(planes, inner)
        if inner_cut.isdisjoint(strays):
            area, walls, cut = inner, inner_walls, inner_cut
            naming = name_cells(area.cells, walls)
    # Where the clues or the pixels say that the board goes on, it should have been followed.
    lost = [
        side
        for side in SIDES
        if side in cut | naming.overrun and lattices.window.holds(area.grid.beyond(side), 0)
    ]
    return _Reading(area, naming.doubting(lost), cut, tuple(lost))


def _only_board(grids: list[_Reading], has_box: bool) -> _Reading:
    boards = [reading for reading in grids if reading.is_board and reading.pitch >= SMALLEST_CELL]
    if any(reading.clues > 2 for reading in grids):
        boards = [reading for reading in boards if reading.clues]  # Others are tables or patterns.
    if len(boards) > 1:
        places = " and ".join(_place(reading) for reading in boards)
        raise FormatError(
            f"the picture has {len(boards)} boards, at {places}",
            remedy=Remedy("choose one with {}", "box", _BOX),
        )
    if boards:
        return boards[0]
    advice = (
        "type the board, or look elsewhere with {}"
        if has_box
        else "if there is one, say where it is with {}"
    )
    remedy = Remedy(advice, "box", _BOX)
    if grids and grids[0].pitch < SMALLEST_CELL:
        raise FormatError(
            f"the cells are too small to read, at {int(grids[0].pitch)} pixels "
            f"where it takes {SMALLEST_CELL}",
            remedy=Remedy(
                "take a larger screenshot, or if the board is elsewhere, say where with {}",
                "box",
                _BOX,
            ),
        )
    if grids:
        rows, columns = grids[0].area.grid.shape
        raise FormatError(
            f"the {columns}x{rows} grid at {_place(grids[0])} does not read as a Minesweeper board",
            remedy=remedy,
        )
    raise FormatError(f"no board was found in the {'box' if has_box else 'picture'}", remedy=remedy)


def _place(reading: _Reading) -> str:
    return ",".join(str(max(round(edge), 0)) for edge in reading.area.grid.box)


def _screenshot(board: _Reading, grids: list[_Reading]) -> Screenshot:
    naming, grid = board.naming, board.area.grid
    check_size(grid.columns.count, grid.rows.count)
    notes: list[str] = []
    if naming.mines.any():
        notes.append("The picture shows mines, as a lost game does. They are read as flags.")
    notes += [
        Note(
            f"The board seems to go on past the {side}, where it could not be read; {{}}.",
            Remedy("say where it is with {}", "box", _BOX),
        )
        for side in board.lost
    ]
    notes += [
        Note(
            f"Another grid, at {_place(other)}, does not read as a game in play; {{}}.",
            Remedy("to try it alone, choose it with {}", "box", _BOX),
        )
        for other in grids
        if other is not board and other.naming.codes.size > naming.codes.size / 2
    ]
    return Screenshot(
        cells=naming.codes,
        walls=naming.walls,
        cut=board.cut,
        doubts=tuple((row, column) for row, column in np.argwhere(naming.doubtful).tolist()),
        guesses=naming.guesses,
        looks=naming.looks.astype(np.int32),
        xs=tuple(grid.columns.lines.round(2).tolist()),
        ys=tuple(grid.rows.lines.round(2).tolist()),
        notes=tuple(notes),
        shown_mines=tuple((row, column) for row, column in np.argwhere(naming.mines).tolist()),
    )
