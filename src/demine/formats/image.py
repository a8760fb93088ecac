"""A screenshot: an image file, or an array of pixels."""

from typing import TYPE_CHECKING

import numpy as np

from demine.errors import Note, Remedy
from demine.formats.contents import Contents, Source, annotated
from demine.position import Position

if TYPE_CHECKING:
    from demine.formats.screenshots import Screenshot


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
    position, offers = _position(screenshot, source)
    notes = (*screenshot.notes, *filter(None, offers))
    position = annotated(position, doubts=screenshot.doubts)
    return Contents(position, notes, screenshot=screenshot, pixels=pixels)


def _position(screenshot: "Screenshot", source: Source) -> tuple[Position, list[Note | None]]:
    """What was seen or stated, and an offer of each thing that is only likely."""
    cells, walls = screenshot.cells, source.walls
    total = source.mines if source.mines_left is None else source.total(screenshot.placed_flags())
    if total is None and walls is None:
        offers = [screenshot.walls_question, screenshot.usual_total]
        return Position(cells, None, screenshot.walls), offers
    if total is None:
        return Position(cells, None, walls), [screenshot.usual_total]
    if walls is not None or not (objection := screenshot.objection_to(total)):
        return Position(cells, total, walls), []
    left_out = Note(
        f"The mine total is left out, because {objection}. {{}}",
        Remedy("If this is the whole board, say so with {}.", "walls", "all"),
    )
    return Position(cells, None, screenshot.walls), [left_out]
