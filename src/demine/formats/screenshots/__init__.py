"""Reads a board from a picture. docs/architecture.md says how."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from demine.formats.screenshots.decoding import MAX_PIXELS, check_pixels, decode, is_image

if TYPE_CHECKING:
    from demine.formats.screenshots.screenshot import Screenshot

__all__ = ["MAX_PIXELS", "check_pixels", "decode", "is_image", "read_screenshot"]


def read_screenshot(pixels: ArrayLike, box: Sequence[int] | None = None) -> "Screenshot":
    """Read the board in a height x width x 3 or 4 array, or in its `box` (x0, y0, x1, y1)."""
    # Every input is asked whether it is an image, and few are, so the reader loads late.
    from demine.formats.screenshots.reader import read_board

    return read_board(pixels, box)
