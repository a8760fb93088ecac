"""Finds the rows and columns at a board's edge that nothing shows to be cells.

A plain margin that is one cell wide looks like a line of covered cells in a flat skin, and the
networks can be sure that it is one. So a line needs evidence of its own: a number, a flag, or
joints between its cells. That is not asked in a skin whose cells, or covered cells, have no joints.
"""

import numpy as np

from demine.formats.screenshots.grid import Floats, Mask

_JOINT = 6  # The samples at each end of a site in which its border with the next one may lie.
_VISIBLE = 6  # In levels of colour: more than JPEG leaves in the mean of a plain area.
_MOST_SEEN = 2 / 3  # As a share of the best line's joints. A pen may cross so many of a margin's.
_LEAST_SEEN = 0.8  # As a share of a board's joints, in a skin that draws them.


def profiles_of(patches: Floats) -> Floats:
    """The colours down and across the middle of each site: rows x columns x 2 x 3 x length."""
    middle = slice(_JOINT, -_JOINT)
    down, across = patches[..., middle].mean(axis=-1), patches[..., middle, :].mean(axis=-2)
    return np.stack([down, across], axis=2)


def may_be_margin(profiles: Floats, has_glyph: Mask, is_cover: Mask) -> Mask:
    in_rows = _seen_joints(profiles[:, :, 1])
    in_columns = _seen_joints(profiles[:, :, 0].swapaxes(0, 1))
    rows, columns = _lines_of_cells(in_rows, has_glyph), _lines_of_cells(in_columns, has_glyph.T)
    is_inner = np.outer(rows, columns)

    def has_joints(sites: Mask) -> bool:
        seen = np.append(_between(in_rows, sites), _between(in_columns, sites.T))
        return bool(seen.sum() >= _LEAST_SEEN * seen.size)

    return np.asarray(~is_inner & has_joints(is_inner) & has_joints(is_inner & is_cover))


def _seen_joints(lines: Floats) -> Mask:
    """For lines x sites of profiles along each line, whether the colour changes between sites."""
    joints = np.concatenate([lines[:, :-1, :, -_JOINT:], lines[:, 1:, :, :_JOINT]], axis=-1)
    return np.asarray(np.ptp(joints, axis=-1).max(axis=-1) >= _VISIBLE)


def _lines_of_cells(seen_joints: Mask, has_glyph: Mask) -> Mask:
    """The lines from the first that has a glyph or joints to the last."""
    counts = seen_joints.sum(axis=1)
    chosen = has_glyph.any(axis=1) | (counts > _MOST_SEEN * counts.max())
    return np.logical_or.accumulate(chosen) & np.logical_or.accumulate(chosen[::-1])[::-1]


def _between(seen_joints: Mask, sites: Mask) -> Mask:
    return seen_joints[sites[:, :-1] & sites[:, 1:]]
