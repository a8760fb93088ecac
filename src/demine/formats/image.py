"""A screenshot: an image file, or an array of pixels."""

from typing import TYPE_CHECKING

import numpy as np

from demine.board import cell_name
from demine.errors import Note, Remedy
from demine.formats import replays
from demine.formats.contents import Contents, Source, annotated
from demine.formats.screenshots import decode, is_image, read_screenshot
from demine.position import Position

if TYPE_CHECKING:
    from demine.formats.screenshots.screenshot import Screenshot


def recognises(source: Source) -> bool:
    if not isinstance(source.data, bytes) or not source.is_binary:
        return source.is_array
    # A few of Pillow's formats have no signature, so a replay could pass for one.
    return not replays.recognises(source.data) and is_image(source.data)


def read(source: Source) -> Contents:
    pixels = decode(source.data) if isinstance(source.data, bytes) else np.asarray(source.data)
    screenshot = read_screenshot(pixels, source.box)
    position, offers = _position(screenshot, source)
    notes = (*screenshot.notes, *filter(None, offers))
    position = annotated(position, doubts=screenshot.doubts)
    return Contents(position, notes, screenshot=screenshot, pixels=pixels)


def _position(screenshot: "Screenshot", source: Source) -> tuple[Position, list[Note | None]]:
    """What was seen or stated, and an offer of each thing that is only likely."""
    cells, walls, total = screenshot.cells, source.walls, source.mines
    fragment = Position(cells, None, screenshot.walls if walls is None else walls)
    if source.mines_left is not None and not screenshot.possible_flags:
        total = source.total(screenshot.placed_flags())
    elif source.mines_left is not None and total is None:
        unsure = cell_name(screenshot.possible_flags[0])
        cause = (
            f"The counter is left out, because {unsure} was not read for sure and may be a flag."
        )
        return fragment, [Note(f"{cause} {{}}", Remedy("Give the total with {}.", "mines", "N"))]
    if total is None:
        question = screenshot.walls_question if walls is None else None
        return fragment, [question, screenshot.usual_total]
    if walls is not None or not (objection := screenshot.objection_to(total)):
        return Position(cells, total, walls), []
    remedy = Remedy("If this is the whole board, say so with {}.", "walls", "all")
    return fragment, [Note(f"The mine total is left out, because {objection}. {{}}", remedy)]
