"""Takes each grid of a picture through the three steps: locate, classify and verify."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from demine.board import HOLE, check_size
from demine.formats.screenshots import locate
from demine.formats.screenshots.classify.extent import Sides, board_in, sides_of
from demine.formats.screenshots.classify.looks import is_even
from demine.formats.screenshots.classify.sites import Sites, classify
from demine.formats.screenshots.grid import Block, Box, Grid
from demine.formats.screenshots.locate import Sighting
from demine.formats.screenshots.networks import LARGEST_PROBED
from demine.formats.screenshots.picture import Picture
from demine.formats.screenshots.verify.doubts import Verified, verify
from demine.position.walls import SIDES

SMALLEST_CELL = 10  # In pixels. The networks are fitted to none smaller.

_IN_BOX = 0.6  # The share of a cell's side that must be in a box, which people drag roughly.
_IN_SIGHT = 0.1  # The share of a site's side that must be in the picture, to be looked at.
_RIM = 2  # The sites past a board that are looked at, to see what lies beyond it.
_SMALL_PICTURE = 300  # In sites. A phone's screen is, and its board may have no lines to follow.
_MOST_PIXELS = 4_000_000  # To search at full size. More would take seconds, and gigabytes.
_SETTLED = 0.1  # In cells. The networks are fitted to grids that are off by that much.
_CLEAR_SIGHTING = 0.9  # As a chance. Fainter ones are followed only if there is no board otherwise.
_MOST_TRIES = 4  # The sightings of one scale to follow, in a picture that is full of patterns.
_MOST_ATTEMPTS = 5  # At one grid. It doubles each time, so a board's end is soon in sight.
_LEAST_UNTOUCHED_SIDE = 5  # In cells. With no clue to check, a smaller grid could be anything.
_FEW = 0.2  # As a share of a board's cells.


@dataclass(frozen=True, eq=False)
class GridReading:
    """What one grid holds. It may turn out to be no board."""

    grid: Grid
    cells: Verified
    sides: Sides
    is_even: bool  # Whether its cells are all of one colour, or of a chequer's two.

    @property
    def clues(self) -> int:
        return int(((self.cells.codes > 0) | (self.cells.codes == HOLE)).sum())

    @property
    def is_clean(self) -> bool:
        return bool((self.cells.doubtful & (self.cells.codes != HOLE)).mean() < _FEW)

    @property
    def is_board(self) -> bool:
        return self.is_like_a_game and round(self.grid.pitch) >= SMALLEST_CELL

    @property
    def is_like_a_game(self) -> bool:
        if self.clues:
            return self.cells.refuted < self.clues
        return self.is_clean and self.is_even and min(self.grid.shape) >= _LEAST_UNTOUCHED_SIDE

    def replaces(self, other: "GridReading") -> bool:
        """To choose between two readings of one place.

        A board that is read again stays as it was, since the surest of many tries is too sure.
        """
        if other.is_board and other.grid.shape == self.grid.shape:
            return False
        return self._merit > other._merit

    @property
    def _merit(self) -> tuple[bool, int, int]:
        return self.is_board, self.clues, int((~self.cells.doubtful).sum())


def readings_in(picture: Picture, window: Box) -> list[GridReading]:
    """Search from the coarsest scale on, since each finer one costs four times as much."""
    search = _Search(picture, window)
    *coarser, finest = reversed(locate.scales(window) or [1])
    search.at(coarser)
    # The finest scale shows only cells that are too small to read, or only just large enough.
    if window.area <= _MOST_PIXELS and not any(one.is_board for one in search.readings):
        search.at([finest])
    return search.readings


class _Search:
    def __init__(self, picture: Picture, window: Box) -> None:
        self._picture, self._window = picture, window
        self._tried: list[Grid] = []
        self.readings: list[GridReading] = []

    @property
    def _boards(self) -> list[GridReading]:
        """Those that are read so well that no other grid can lie in their place."""
        return [reading for reading in self.readings if reading.is_board and reading.is_clean]

    def at(self, scales: list[int]) -> None:
        faint = []
        for scale in scales:
            # Beside a board, a grid with far smaller cells is a thumbnail, and no second board.
            if any(board.grid.pitch > 2 * LARGEST_PROBED * scale for board in self._boards):
                return
            sightings = locate.sightings(self._picture, self._window, scale)
            self._follow([one for one in sightings if one.chance >= _CLEAR_SIGHTING])
            faint += [one for one in sightings if one.chance < _CLEAR_SIGHTING]
        if not self._boards:
            self._follow(faint)

    def _follow(self, sightings: list[Sighting]) -> None:
        cells = (one.cell for one in sorted(sightings, key=lambda one: -one.chance))
        for cell in islice(filter(self._is_new, cells), _MOST_TRIES):
            grid = locate.grid_around(self._picture, self._window, cell)
            reading = grid and self._read(grid)
            self._tried.append((reading.grid if reading else grid or cell).padded(1))
            if reading:
                rivals = [other for other in self.readings if other.grid.overlaps(reading.grid)]
                if all(map(reading.replaces, rivals)):
                    self.readings = [one for one in self.readings if one not in rivals] + [reading]

    def _is_new(self, cell: Grid) -> bool:
        if any(board.grid.padded(1).holds(cell) for board in self._boards):
            return False
        return not any(grid.holds(cell) and grid.is_like(cell) for grid in self._tried)

    def _read(self, grid: Grid) -> GridReading | None:
        """Classify the sites. Do it again if the board reaches further, or at first lies off."""
        picture = self._picture
        for attempt in range(_MOST_ATTEMPTS):
            sites = classify(picture, self._surroundings(grid))
            allowed = sites.grid.whole.within(sites.grid.block_in(self._window, _IN_BOX))
            start = allowed.within(sites.grid.block_in(grid.padded(_RIM).box, 1 / 2))
            if (block := board_in(sites, start, allowed)) is None:
                return None
            board = sites.grid.part(block)
            check_size(board.columns.count, board.rows.count)
            better, unseen = locate.refitted(picture, board), self._unseen_sides(sites, block)
            is_off = not np.allclose(better.box, board.box, 0, _SETTLED * board.pitch)
            if not unseen and not (is_off and attempt == 0):
                sides, cells = sides_of(sites, block), sites.part(block)
                return GridReading(
                    board, verify(cells, sides.framed), sides, is_even(cells.colours)
                )
            grid = better.doubled(unseen)
        return None

    def _surroundings(self, grid: Grid) -> Grid:
        """The sites to look at: all of a small picture, or else the grid with a rim."""
        everything = grid.part(grid.block_in(self._picture.box, _IN_SIGHT))
        if math.prod(everything.shape) <= _SMALL_PICTURE:
            return everything
        return grid.padded(_RIM).cut_to(self._picture.box, _IN_SIGHT)

    def _unseen_sides(self, sites: Sites, board: Block) -> list[str]:
        """Where less than a rim was looked at past the board, though there is more to see."""
        room, looked_at = sites.grid.block_in(self._window, _IN_SIGHT), sites.grid.whole
        return [
            side
            for side in SIDES
            if looked_at.beyond(side).within(room).area
            and not board.grown(side, _RIM).is_within(looked_at)
        ]
