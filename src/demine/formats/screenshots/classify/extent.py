"""Which sites of a grid are the board's cells, and what is seen just beyond them."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from demine.formats.screenshots.classify.looks import looks_of
from demine.formats.screenshots.classify.sites import Sites
from demine.formats.screenshots.grid import Block
from demine.formats.screenshots.locate import LEAST_SIDE
from demine.formats.screenshots.networks import Place
from demine.position.walls import SIDES

# Each of these is a mean chance over a row or a column of sites.
_MAY_BE_CELLS = 0.4  # Such a line is kept, and its cells are in doubt unless they are sure.
_SURE_FRAME = 0.98  # A false wall makes false verdicts, and a missed one only a question.
_NO_FRAME, _NOT_CUT = 0.1, 0.05
_LIKELY = 0.5
_SURE_TO_REPEAT = 14  # In sites.


@dataclass(frozen=True)
class Sides:
    framed: frozenset[str]  # A bevelled frame runs along them, so they are walls.
    cut: frozenset[str]  # More cells lie past them, whole or in part.
    is_partly_framed: bool


def board_in(sites: Sites, start: Block, allowed: Block) -> Block | None:
    """Grow a block from the surest cells in `start`. Going line by line, it bridges no gap."""
    chances = sites.places[start.slices][..., Place.CELL]
    if min(chances.shape) < LEAST_SIDE:
        return None
    squares = sliding_window_view(chances, (LEAST_SIDE, LEAST_SIDE)).mean(axis=(2, 3))
    if squares.max() < _LIKELY:
        return None
    row, column = divmod(int(squares.argmax()), squares.shape[1])
    top, left = start.top + row, start.left + column
    block, before = Block(top, top + LEAST_SIDE, left, left + LEAST_SIDE), None
    while block != before:
        before = block
        for side in SIDES:
            if (line := block.beyond(side)).is_within(allowed):
                places = _mean_places(sites, line)
                if places[Place.CELL] > max(_MAY_BE_CELLS, places[Place.CUT]):
                    block = block.grown(side)
    return _without_noise(sites, block)


def _without_noise(sites: Sites, block: Block) -> Block | None:
    """Peel off a busy background. Cells have few faces, so a long line of them repeats one."""
    for side in SIDES:
        while (line := block.grown(side, -1).beyond(side)).area >= _SURE_TO_REPEAT:
            if len(np.unique(looks_of(sites.thumbnails[line.slices], roughly=True))) < line.area:
                break
            block = block.grown(side, -1)
            if min(block.bottom - block.top, block.right - block.left) < LEAST_SIDE:
                return None
    return block


def sides_of(sites: Sites, board: Block) -> Sides:
    beyond = {side: _mean_places(sites, board.beyond(side)) for side in SIDES}
    frames = {side: places[Place.FRAME] for side, places in beyond.items()}
    more = {side: places[Place.CELL] + places[Place.CUT] for side, places in beyond.items()}
    # A margin beside cut cells can pass for a frame beside whole ones.
    edges = {side: _mean_places(sites, board.grown(side, -1).beyond(side)) for side in SIDES}
    whole = [side for side in SIDES if edges[side][Place.CUT] < _NOT_CUT]
    framed = frozenset(side for side in whole if frames[side] > _SURE_FRAME)
    # A frame that is only likely makes no wall, but it is enough to hint at a crop.
    has_odd_side = min(frames.values()) < _NO_FRAME and max(frames.values()) > _LIKELY
    cut = frozenset(side for side in SIDES if more[side] > _LIKELY)
    return Sides(framed, cut, has_odd_side or 0 < len(framed) < len(SIDES))


def _mean_places(sites: Sites, line: Block) -> list[float]:
    """The mean chance of each `Place` along a line. Past the picture's edge, nothing is seen."""
    if not line.is_within(sites.grid.whole):
        return [0] * len(Place)
    return list(np.mean(sites.places[line.slices], axis=(0, 1)).tolist())
