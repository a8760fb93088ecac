"""Finds pen strokes by where they cross the lines between cells, which no game's glyph does.

The network misses a stroke that covers a faint digit, since it takes the stroke for the glyph.
"""

import numpy as np

from demine.formats.screenshots.grid import Floats, Mask

_STANDS_OUT = 36  # In levels of colour: more than shading or JPEG varies along a cell's side.
_CORNER = 7  # The samples at each end of a side that a rounded or bevelled corner may take up.


def rims_of(patches: Floats) -> Floats:
    """The outermost samples of rows x columns of patches: rows x columns x 4 sides x length x 3."""
    sides = patches[..., 0, :], patches[..., -1, :], patches[..., 0], patches[..., -1]
    return np.stack(sides, axis=2).swapaxes(-1, -2)


def crossed(rims: Floats) -> Mask:
    """The cells with a blot on one side, or with a colour there that no side has all along."""
    red, green, blue = np.moveaxis(rims, -1, 0)
    colours = np.stack([(red + green + blue) / 3, red - green, blue - green], axis=-1)
    middles = colours[..., _CORNER:-_CORNER, :]
    usual = np.sort(middles, axis=-2)[..., [middles.shape[-2] // 2], :]
    is_blot = np.abs(middles - usual) > _STANDS_OUT
    palette = usual.reshape(-1, 3)
    is_foreign = np.abs(colours - colours.clip(palette.min(0), palette.max(0))) > _STANDS_OUT
    return np.asarray(is_blot.any(axis=(2, 3, 4)) | is_foreign.any(axis=(2, 3, 4)))
