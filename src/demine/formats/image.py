"""A screenshot: an image file, or an array of pixels."""

import numpy as np

from demine.formats.contents import Contents, Source, annotated


def recognises(source: Source) -> bool:
    """The reader is slow to load, so it is not asked about text."""
    if not isinstance(source.data, bytes) or not source.is_binary:
        return source.is_array
    from demine.formats.screenshots import is_image

    return is_image(source.data)


def read(source: Source) -> Contents:
    from demine.formats.screenshots import decode, read_screenshot

    pixels = decode(source.data) if isinstance(source.data, bytes) else np.asarray(source.data)
    screenshot = read_screenshot(pixels, source.box)
    total = source.total(screenshot.cells)
    position = annotated(screenshot.position(total, source.walls), doubts=screenshot.doubts)
    notes = screenshot.notes
    if total is None and (offer := screenshot.usual_total) is not None:
        notes += (offer,)
    return Contents(position, notes, screenshot=screenshot, pixels=pixels)
