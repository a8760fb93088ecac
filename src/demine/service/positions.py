"""The routes that reason about a position. Docstrings here go into the OpenAPI description."""

from demine.analysis import analyze
from demine.board import COVERED, HOLE, cell_name, check_cell
from demine.errors import FormatError, Remedy
from demine.formats.contents import Contents, annotated
from demine.formats.reading import read_contents
from demine.layout import Layout
from demine.play.move import best_move
from demine.position import Position
from demine.position.assumptions import assumptions
from demine.proofs.hint import hint
from demine.report.json.analysis import AnalysisJson, OddsJson, analysis_json, odds_json
from demine.report.json.hint import HintJson, SpoilerFreeJson, hint_json
from demine.report.json.move import MoveJson, move_json
from demine.service.requests import AboutPosition, HintRequest, MoveRequest


def analysis(request: AboutPosition, budget: int) -> AnalysisJson:
    """The safe cells, the mines, the odds of every cell and the number of layouts."""
    position, notes = _position(request)
    found = analyze(position, request.trust_flags, budget, density=request.density)
    return analysis_json(found, notes)


def odds(request: AboutPosition, budget: int) -> OddsJson:
    """The analysis without the exact number of layouts, which can cost far more than the rest."""
    position, notes = _position(request)
    found = analyze(position, request.trust_flags, budget, density=request.density)
    return odds_json(found, notes)


def move(request: MoveRequest, budget: int) -> MoveJson:
    """The best cell to open, with the reason and the alternatives."""
    position, notes = _position(request)
    best = best_move(
        position,
        request.policy,
        request.first_click,
        trust_flags=request.trust_flags,
        density=request.density,
        budget=budget,
    )
    return move_json(position, request.density, best, notes)


def hinted(request: HintRequest, budget: int) -> HintJson | SpoilerFreeJson:
    """Whether a guess is needed, and the proof for the easiest safe cell or the cell given."""
    position, notes = contents_of(request).as_position()
    found = hint(
        position,
        request.cell,
        request.near,
        spoiler_free=request.spoiler_free,
        trust_flags=request.trust_flags,
        density=request.density,
        budget=budget,
    )
    return hint_json(position, request.density, found, [*notes, *found.notes])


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


def _position(request: AboutPosition) -> tuple[Position, list[str]]:
    position, notes = contents_of(request).as_position()
    return position, [*notes, *assumptions(position, request.density)]
