"""Checks a digit by its colour, which most skins give to one number alone.

The networks read a digit by its shape, and a stroke that hides a part of it can leave another's.
"""

import numpy as np
from numpy.typing import NDArray

from demine.formats.screenshots.grid import Floats, Mask

_SAME_HUE, _OTHER_HUE = 0.97, 0.9  # As the cosine between two differences from a cell's face.
_FAINTEST = 0.3  # As a share of how far the number's colour usually stands out from the face.


def colour_checks(
    thumbnails: Floats, faces: Floats, codes: NDArray[np.int8], is_clean: Mask
) -> tuple[Mask, Mask]:
    """The numbers that have the colour of the clean cells with that number, and those that lack it.

    A cell is in neither if no clean cell has its number, or if all numbers have one colour.
    """
    marks = thumbnails.reshape(*codes.shape, 3, -1).swapaxes(-1, -2) - faces[..., None, :]
    strengths = np.linalg.norm(marks, axis=-1)
    boldest = np.take_along_axis(marks, strengths.argmax(axis=-1)[..., None, None], -2)[..., 0, :]
    numbers = np.unique(codes[is_clean & (codes > 0)])
    colours = [np.median(boldest[is_clean & (codes == number)], axis=0) for number in numbers]
    hues = [colour / max(np.linalg.norm(colour), 1) for colour in colours]
    has, lacks = np.zeros_like(is_clean), np.zeros_like(is_clean)
    if any(hue @ hues[0] < _OTHER_HUE for hue in hues):
        for number, colour, hue in zip(numbers, colours, hues, strict=True):
            is_found = marks @ hue > np.maximum(_SAME_HUE * strengths, _FAINTEST * colour @ hue)
            has |= (codes == number) & is_found.any(axis=-1)
            lacks |= (codes == number) & ~is_found.any(axis=-1)
    return has, lacks
