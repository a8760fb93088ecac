"""Chooses the board among a picture's grids, or says why there is none."""

import operator
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from demine.board import Cell
from demine.errors import FormatError, Note, Remedy, short_number
from demine.formats.screenshots.decoding import as_planes
from demine.formats.screenshots.grid import Box, Mask
from demine.formats.screenshots.picture import Picture
from demine.formats.screenshots.screenshot import Screenshot
from demine.formats.screenshots.search import SMALLEST_CELL, GridReading, readings_in

_BOX = "X0,Y0,X1,Y1"


def read_board(pixels: ArrayLike, box: Sequence[int] | None) -> Screenshot:
    picture = Picture(as_planes(pixels))
    readings = readings_in(picture, picture.box if box is None else _checked_box(box, picture.box))
    return _screenshot(_only_board(readings, box is not None), readings)


def _checked_box(box: Sequence[int], whole: Box) -> Box:
    remedy = Remedy("give its left, top, right and bottom in pixels, as {}", "box", _BOX)
    try:
        left, top, right, bottom = map(operator.index, box)
    except (TypeError, ValueError):
        raise FormatError("a box is four whole numbers", remedy=remedy) from None
    inside = Box(max(left, 0), max(top, 0), min(right, whole.right), min(bottom, whole.bottom))
    if inside.left >= inside.right or inside.top >= inside.bottom:
        numbers = ",".join(map(short_number, (left, top, right, bottom)))
        raise FormatError(
            f"the box {numbers} holds nothing of this {whole.right}x{whole.bottom} picture",
            remedy=remedy,
        )
    return inside


def _only_board(readings: list[GridReading], has_box: bool) -> GridReading:
    boards = [reading for reading in readings if reading.is_board]
    # Beside a game in play, a grid with no clue is a table, and one full of doubts is a copy that
    # some program has drawn on.
    boards = [board for board in boards if board.clues] or boards
    boards = [board for board in boards if board.is_clean] or boards
    if len(boards) > 1:
        places = " and ".join(
            str(board.grid.box) for board in sorted(boards, key=lambda one: one.grid.box)
        )
        raise FormatError(
            f"the picture has {len(boards)} boards, at {places}",
            remedy=Remedy("choose one with {}", "box", _BOX),
        )
    if boards:
        return boards[0]
    advice = "if there is one, say where it is with {}"
    if has_box:
        advice = "type the board, or look elsewhere with {}"
    cause = f"no board was found in the {'box' if has_box else 'picture'}"
    if games := [reading for reading in readings if reading.is_like_a_game]:
        pitch = round(games[0].grid.pitch)
        cause = f"the cells are too small to read, at {pitch} pixels where it takes {SMALLEST_CELL}"
        advice = "take a larger screenshot, or if the board is elsewhere, say where with {}"
    elif readings:
        grid = max((reading.grid for reading in readings), key=lambda one: one.whole.area)
        rows, columns = grid.shape
        cause = f"the {columns}x{rows} grid at {grid.box} does not read as a Minesweeper board"
    raise FormatError(cause, remedy=Remedy(advice, "box", _BOX))


def _screenshot(board: GridReading, readings: list[GridReading]) -> Screenshot:
    cells, grid, sides = board.cells, board.grid, board.sides
    notes: list[str] = []
    if cells.shown_mines.any():
        notes.append("The picture shows mines, as a lost game does. They are read as flags.")
    notes += [
        Note(
            f"Another grid, at {other.grid.box}, does not read as a game in play; {{}}.",
            Remedy("to try it alone, choose it with {}", "box", _BOX),
        )
        for other in readings
        if not grid.holds(other.grid) and other.cells.codes.size > cells.codes.size / 2
    ]
    return Screenshot(
        cells=cells.codes,
        walls=cells.walls,
        cut=sides.cut,
        is_partly_framed=sides.is_partly_framed,
        has_sure_size=cells.has_sure_size,
        doubts=_listed(cells.doubtful),
        shown_mines=_listed(cells.shown_mines),
        guesses=cells.guesses,
        looks=cells.looks,
        xs=tuple(grid.columns.lines.round(2).tolist()),
        ys=tuple(grid.rows.lines.round(2).tolist()),
        notes=tuple(notes),
    )


def _listed(marked: Mask) -> tuple[Cell, ...]:
    return tuple((row, column) for row, column in np.argwhere(marked).tolist())
