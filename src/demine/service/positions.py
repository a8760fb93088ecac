"""Reads the position that a request is about."""

from demine.board import COVERED, HOLE, cell_name, check_cell
from demine.errors import FormatError, Remedy
from demine.formats.contents import Contents, annotated
from demine.formats.reading import read_contents
from demine.layout import Layout
from demine.position import Position
from demine.position.assumptions import assumptions
from demine.service.requests import AboutPosition


def contents_of(request: AboutPosition) -> Contents:
    contents = read_contents(
        request.position,
        mines=request.mines,
        mines_left=request.mines_left,
        walls=request.walls,
        symbols=request.symbols,
        start=request.start,
    )
    if request.doubts:
        _add_doubts(contents.subject, request)
    return contents


def _add_doubts(subject: Position | Layout, request: AboutPosition) -> None:
    """A position's text does not mark the cells that its picture left in doubt."""
    if not isinstance(subject, Position):
        remedy = Remedy("leave out {}", "doubts")
        raise FormatError("doubts are for a position, and this is a layout", remedy=remedy)
    doubts = {check_cell(cell, subject.width, subject.height) for cell in request.doubts}
    for cell in sorted(doubts):
        if subject.cells[cell] not in (COVERED, HOLE):
            raise FormatError(f"{cell_name(cell)} is in doubt, so it must be covered or ~")
        if request.mines_left is not None and subject.cells[cell] == COVERED:
            raise FormatError(
                f"{cell_name(cell)} may be a flag, so the counter does not give the total",
                remedy=Remedy("settle that cell, or give the total with {}", "mines", "N"),
            )
    annotated(subject, doubts=tuple(sorted(doubts.union(subject.doubts))))


def position_of(request: AboutPosition) -> tuple[Position, list[str]]:
    position, notes = contents_of(request).as_position()
    return position, [*notes, *assumptions(position, request.density)]
