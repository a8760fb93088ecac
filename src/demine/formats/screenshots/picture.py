"""A picture's pixels, and the small squares of samples that the networks look at."""

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from demine.formats.screenshots.grid import Axis, Box, Floats, Grid
from demine.formats.screenshots.networks import Layers, shipped

PATCH = 32
"""The side of a patch, in samples."""
# The patches that a network takes at once: few enough to stay in the processor's cache.
_BATCH = 64


class Picture:
    def __init__(self, planes: NDArray[np.uint8]) -> None:
        """`planes` is 3 x height x width: NumPy is several times quicker with the colours apart."""
        self.box = Box(0, 0, planes.shape[2], planes.shape[1])
        self._levels = [planes]  # Each is half the size of the one before.

    def cells(self, grid: Grid) -> Floats:
        """A patch for each site: rows x columns x 3 x PATCH x PATCH."""
        return self.patches(grid, PATCH, PATCH)

    def patches(self, grid: Grid, samples: int, stride: int) -> Floats:
        """The grid at so many samples to a site, as patches that lie `stride` samples apart."""
        sampled = self._sampled(grid, samples)
        rows, columns = ((length - PATCH) // stride + 1 for length in sampled.shape[1:])
        _, down, across = sampled.strides
        # `sliding_window_view` would first view a patch at every sample. In a browser NumPy has 32
        # bits, and refuses a view that large.
        strides = (down * stride, across * stride, *sampled.strides)
        return as_strided(sampled, (rows, columns, 3, PATCH, PATCH), strides, writeable=False)

    def overhangs(self, grid: Grid) -> Floats:
        """The share of each site that lies past each edge of the picture: rows x columns x 4."""
        shares = np.empty((*grid.shape, 4), np.float32)
        ys, xs = grid.rows.lines[:, None], grid.columns.lines
        shares[..., 0] = -ys[:-1] / grid.rows.pitch
        shares[..., 1] = (ys[1:] - self.box.bottom) / grid.rows.pitch
        shares[..., 2] = -xs[:-1] / grid.columns.pitch
        shares[..., 3] = (xs[1:] - self.box.right) / grid.columns.pitch
        return shares.clip(0, 1)

    def _sampled(self, grid: Grid, samples: int) -> Floats:
        """3 x height x width. Past the picture's edge, its last pixels are repeated."""
        depth = max(math.floor(math.log2(grid.pitch / samples)), 0)
        while len(self._levels) <= depth:
            self._levels.append(_halved(self._levels[-1]))
        planes, scale = self._levels[depth], 2**depth
        rows, columns = (
            Axis(axis.start / scale, axis.pitch / scale / samples, axis.count * samples)
            for axis in (grid.rows, grid.columns)
        )
        left = min(max(int(columns.start) - 1, 0), planes.shape[2] - 1)
        strip = _resampled(planes[:, :, left : max(math.ceil(columns.end), left) + 1], rows)
        columns = Axis(columns.start - left, columns.pitch, columns.count)
        return _resampled(np.ascontiguousarray(strip.swapaxes(1, 2)), columns).swapaxes(1, 2)


def in_batches(
    network: Callable[[Layers, Floats], Iterable[Floats]], patches: Floats
) -> list[Floats]:
    """A network's answers for rows x columns of patches. Each starts with those two axes."""
    shape = patches.shape[:2]
    rows, columns = np.indices(shape).reshape(2, -1)
    answers = [
        network(shipped(), patches[rows[at : at + _BATCH], columns[at : at + _BATCH]])
        for at in range(0, len(rows), _BATCH)
    ]
    joined = map(np.concatenate, zip(*answers, strict=True))
    return [answer.reshape(shape + answer.shape[1:]) for answer in joined]


def _halved(planes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    if planes.shape[1] % 2 or planes.shape[2] % 2:
        planes = np.pad(planes, [(0, 0), *((0, side % 2) for side in planes.shape[1:])], "edge")
    pairs = np.add(planes[:, ::2], planes[:, 1::2], dtype=np.uint16)
    return np.asarray((pairs[:, :, ::2] + pairs[:, :, 1::2] + 2) >> 2, np.uint8)


def _resampled(planes: NDArray[np.uint8] | Floats, samples: Axis) -> Floats:
    """A row for each of the samples, which is the mean of the pixel rows that it spans."""
    span = max(samples.pitch, 1)  # A span of one pixel interpolates, where a cell is enlarged.
    starts = samples.lines[:-1] + (samples.pitch - span) / 2
    result = np.zeros((len(planes), len(starts), planes.shape[2]), np.float32)
    for offset in range(math.ceil(span) + 1):
        rows = np.floor(starts) + offset
        weight = (np.minimum(rows + 1, starts + span) - np.maximum(rows, starts)).clip(0) / span
        taken = planes.take(rows.astype(np.intp), axis=1, mode="clip")
        result += taken * weight.astype(np.float32)[:, None]
    return result
