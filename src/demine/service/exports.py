"""The routes that write a board in a format. Docstrings here go into the OpenAPI description."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from demine.analysis import analyze
from demine.formats.table import FORMATS, POSITION, find_format
from demine.formats.writing import Export, export
from demine.report.json.common import VERSION, Answer
from demine.report.pictures.svg import heat_map
from demine.service.positions import contents_of
from demine.service.requests import HEAT_MAP, ExportRequest, Nothing
from demine.support.shapes import TypedDict

_HEAT_MAP = replace(
    FORMATS["svg"], name=HEAT_MAP, summary="SVG picture with the odds", holds=POSITION
)


class FormatJson(TypedDict):
    name: str
    title: str
    holds: Sequence[str]
    suffix: str
    is_binary: bool


class FormatsJson(Answer):
    formats: list[FormatJson]


class ExportJson(Answer):
    content: str
    encoding: Literal["base64"] | None
    suffix: str
    media_type: str


def formats(_: Nothing, __: int) -> FormatsJson:
    """The formats that `export` writes."""
    rows: list[FormatJson] = [
        {
            "name": form.name,
            "title": form.summary,
            "holds": form.holds,
            "suffix": form.suffix,
            "is_binary": form.is_binary,
        }
        for form in (*FORMATS.values(), _HEAT_MAP)
    ]
    return {"version": VERSION, "formats": rows, "notes": ()}


def exported(request: ExportRequest, budget: int) -> ExportJson:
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
        "version": VERSION,
        "content": (base64.b64encode(file.content) if form.is_binary else file.content).decode(),
        "encoding": "base64" if form.is_binary else None,
        "suffix": file.suffix,
        "media_type": file.media_type,
        "notes": contents.notes + file.notes,
    }
