"""The routes that take or give a file. Docstrings here go into the OpenAPI description."""

import base64
from dataclasses import replace
from functools import partial

from demine.analysis import analyze
from demine.board import parse_cell
from demine.coach.reviewing import review
from demine.errors import DemineError, Note
from demine.formats import replays, screenshots
from demine.formats.contents import Contents, Source
from demine.formats.reading import read_contents
from demine.formats.table import FORMATS, LAYOUT, NOTHING_ELSE, POSITION, READABLE, find_format
from demine.formats.writing import Export, export
from demine.game import Game
from demine.layout import Layout
from demine.position.walls import listed
from demine.report.json.review import review_record
from demine.report.pictures.svg import heat_map
from demine.report.text.overview import overview_answer
from demine.service.answers import Record, contents_of
from demine.service.requests import (
    HEAT_MAP,
    ExportRequest,
    Nothing,
    OverviewRequest,
    ReadRequest,
    ReviewRequest,
)

_HEAT_MAP = replace(
    FORMATS["svg"], name=HEAT_MAP, summary="SVG picture with the odds", holds=POSITION
)
_UNKNOWN = "this is not a position, a layout, a replay or a picture: "


def reading(request: ReadRequest, _: int) -> Record:
    """What a file, a picture, a text or a link holds. A layout stands as after its start click."""
    is_replay = isinstance(request.content, bytes) and replays.recognises(request.content)
    record: Record = dict.fromkeys(["position", "needs", "layout", "screenshot", "offer"])
    if is_replay and request.move is None:  # Reviewing it will read it.
        return record | {"kind": "replay", "notes": ()}
    contents = _uploaded(request)
    layout = contents.subject_for(LAYOUT)
    if isinstance(layout, Layout):
        record["layout"] = str(layout)
    if contents.screenshot:
        record |= {"kind": "screenshot", "screenshot": _screenshot_record(contents.screenshot)}
    else:
        is_layout = isinstance(contents.subject, Layout)
        record["kind"] = "replay" if is_replay else "layout" if is_layout else "position"
    if isinstance(contents.subject, Layout) and contents.subject.start is None:
        untouched = Game.from_layout(contents.subject).position
        return record | {"position": str(untouched), "needs": "start", "notes": contents.notes}
    position, notes = contents.as_position()
    if shot := contents.screenshot:  # Its record has these two offers.
        notes = tuple(note for note in notes if note not in (shot.usual_total, shot.walls_question))
    return record | {"position": str(position), "offer": _offer(notes), "notes": notes}


def _offer(notes: tuple[str, ...]) -> Record | None:
    """The number of mines that a note offers, for the page to put on a button."""
    for remedy in (note.remedy for note in notes if isinstance(note, Note)):
        if remedy.setting in ("mines", "mines_left") and isinstance(remedy.value, int):
            return {"setting": remedy.setting, "value": remedy.value}
    return None


def _uploaded(request: ReadRequest) -> Contents:
    """The content decides. A replay's name only explains why content of no known kind failed."""
    read = partial(
        read_contents,
        request.content,
        mines=request.mines,
        mines_left=request.mines_left,
        walls=request.walls,
        symbols=request.symbols,
        start=None if request.start is None else parse_cell(request.start),
        box=request.box,
        move=request.move,
    )
    is_named_replay = request.name.lower().endswith(replays.SUFFIXES)
    name = "" if is_named_replay else request.name
    try:
        return read(name)
    except DemineError as error:
        if _looks_like_a_board(Source(request.content, name.lower(), symbols=request.symbols)):
            raise
        if not is_named_replay:
            raise error.within(_UNKNOWN) from None
    return read(request.name)


def _looks_like_a_board(source: Source) -> bool:
    try:
        if any(form.module.recognises(source) for form in READABLE if form.sign != NOTHING_ELSE):
            return True
        return bool(source.link.text) or any(line.is_mostly_cells for line in source.lines)
    except DemineError:  # It is not even text.
        return False


def _screenshot_record(shot: screenshots.Screenshot) -> Record:
    usual = shot.usual_total
    return {
        "doubts": shot.doubts,
        "guesses": shot.guesses.tolist(),
        "looks": shot.looks.tolist(),
        "xs": shot.xs,
        "ys": shot.ys,
        "box": shot.box,
        "cut": listed(shot.cut),
        "offered_walls": listed(shot.offered_walls),
        "shown_mines": shot.shown_mines,
        "usual_total": usual and usual.remedy.value,
    }


def formats(_: Nothing, __: int) -> Record:
    """The formats that `export` writes."""
    rows = [
        {
            "name": form.name,
            "title": form.summary,
            "holds": form.holds,
            "suffix": form.suffix,
            "is_binary": form.is_binary,
        }
        for form in (*FORMATS.values(), _HEAT_MAP)
    ]
    return {"formats": rows, "notes": ()}


def exported(request: ExportRequest, budget: int) -> Record:
    """A position or a layout in another format."""
    contents = contents_of(request)
    if request.format.lower() == HEAT_MAP:
        form, position = _HEAT_MAP, contents.as_position()[0]
        picture = heat_map(analyze(position, request.trust_flags, budget, density=request.density))
        file = Export(picture.encode(), form.suffix, form.media_type, ())
    else:
        form = find_format(request.format)
        file = export(contents.subject_for(form.holds), form.name)
    return {
        "content": (base64.b64encode(file.content) if form.is_binary else file.content).decode(),
        "encoding": "base64" if form.is_binary else None,
        "suffix": file.suffix,
        "media_type": file.media_type,
        "notes": contents.notes + file.notes,
    }


def reviewed(request: ReviewRequest, budget: int) -> Record:
    """Each move of a replay, judged by what could be known then."""
    found = review(request.content, name=request.name, budget=budget)
    return review_record(found, compact=request.compact)


def overview(request: OverviewRequest, _: int) -> Record:
    """Totals by level, the costliest habits and the trend, over games that have been reviewed."""
    return overview_answer(list(request.games)) | {"notes": ()}
