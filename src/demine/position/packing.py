"""Checks the cells that a caller gives, and packs them at a signed byte each."""

from typing import Any

import cython
import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike, NDArray

from demine.board import COVERED, FLAG, HOLE, cell_name, check_size
from demine.errors import FormatError

_CODES = bytes(code % 256 for code in range(HOLE, 9))
_LEAST_CODE = cython.declare(cython.int, HOLE)
_NARROW, _WIDE = np.dtype(np.int8), np.dtype(np.int64)


def pack(cells: ArrayLike) -> tuple[int, int, bytes]:
    """The width, the height and the cells by rows."""
    grid = _integer_grid(cells)
    height, width = grid.shape
    dtype = grid.dtype
    packed: bytes | None
    # Each is several times quicker than NumPy's min and max, on a board of ordinary size.
    if dtype is _NARROW:
        packed = grid.tobytes()
        if not packed.translate(None, _CODES):
            return width, height, packed
    elif dtype.kind == "i":
        packed = _narrowed((grid if dtype is _WIDE else grid.astype(_WIDE)).ravel())
        if packed is not None:
            return width, height, packed
    for row, column in np.argwhere((grid < HOLE) | (grid > 8)):
        raise FormatError(
            f"{cell_name((row, column))} is {grid[row, column]}: "
            f"a cell is 0 to 8 (open), {COVERED} (covered), {FLAG} (flag) or {HOLE} (hole)"
        )
    return width, height, grid.astype(_NARROW).tobytes()


def _integer_grid(cells: ArrayLike) -> NDArray[np.integer]:
    try:
        grid = cells if type(cells) is ndarray else np.asarray(cells)
    except ValueError:
        raise FormatError("the rows of a position must all have the same length") from None
    dtype = grid.dtype
    kind, shape = dtype.kind, grid.shape
    if kind == "U":
        raise FormatError("these cells are text, not integers: read them with Position.parse(text)")
    if grid is not cells and isinstance(cells, ndarray) and np.ma.is_masked(cells):
        raise FormatError(f"a masked cell is ambiguous: use cells.filled({COVERED}) to cover it")
    if len(shape) != 2:
        raise FormatError("the cells of a position must be rows of integers, in two dimensions")
    check_size(shape[1], shape[0])
    if kind not in ("i", "u"):
        raise FormatError(f"the cells of a position must be integers, not {dtype}")
    return grid


def _narrowed(cells: Any) -> bytes | None:
    """None if any cell is not a code."""
    packed = bytearray(len(cells))
    target: cython.p_uchar = packed
    least = _LEAST_CODE
    strays: cython.longlong = 0
    for cell in range(len(cells)):
        code: cython.longlong = int(cells[cell])
        strays |= code - least | 8 - code  # Both are from 0 to 15 only for a code.
        target[cell] = code & 255
    return bytes(packed) if 0 <= strays < 16 else None
