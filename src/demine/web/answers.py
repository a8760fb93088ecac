"""The work behind each route. It runs in a child process, and gives JSON text."""

import numpy as np

from demine.analysis import analyze
from demine.board import COVERED, parse_cell
from demine.errors import FormatError
from demine.formats.reading import Contents, MissingTotal, read
from demine.layout import Layout
from demine.play.move import best_move
from demine.position import Position
from demine.proofs.hint import find_hint
from demine.replays.reviewing import review
from demine.report.export import FORMATS, Export, export, find_format
from demine.report.hint_json import hint_record
from demine.report.json import analysis_record, json_line
from demine.report.move import move_record
from demine.report.odds import wrong_flags
from demine.report.review import review_record
from demine.report.svg import heat_map
from demine.web.questions import HEAT_MAP, AboutPosition, ExportQuestion, HintQuestion, MoveQuestion


def analysis(question: AboutPosition, budget: int) -> str:
    position, notes = _contents(question).as_position()
    return json_line(analysis_record(analyze(position, question.trust_flags, budget), notes))


def odds(question: AboutPosition, budget: int) -> str:
    position, notes = _contents(question).as_position()
    found = analyze(position, question.trust_flags, budget)
    return json_line(
        {
            "safe": sorted(found.safe),
            "mines": sorted(found.mines),
            "wrong_flags": wrong_flags(found),
            "probabilities": found.probabilities.tolist(),
            "notes": notes,
        }
    )


def move(question: MoveQuestion, budget: int) -> str:
    position, notes = _contents(question).as_position()
    best = best_move(
        position,
        question.policy,
        question.first_click,
        trust_flags=question.trust_flags,
        budget=budget,
    )
    return json_line(move_record(best, notes))


def hint(question: HintQuestion, budget: int) -> str:
    position, notes = _contents(question).as_position()
    found = find_hint(
        position,
        question.cell,
        spoiler_free=question.spoiler_free,
        trust_flags=question.trust_flags,
        budget=budget,
    )
    return json_line(hint_record(found, notes))


def reading(data: bytes, name: str, mines: int | None, start: str | None) -> str:
    """The position in a file. Where the command would ask for an option, this says which."""
    try:
        contents = read(data, name, mines=mines, start=None if start is None else parse_cell(start))
    except MissingTotal:
        return json_line({"position": None, "needs": "mines", "notes": []})
    layout = contents.subject
    if isinstance(layout, Layout) and layout.start is None:
        untouched = Position(np.full((layout.height, layout.width), COVERED), len(layout.mines))
        return json_line({"position": str(untouched), "needs": "start", "notes": contents.notes})
    position, notes = contents.as_position()
    return json_line({"position": str(position), "needs": None, "notes": notes})


def exported(question: ExportQuestion, budget: int) -> str:
    contents = _contents(question)
    if question.format == HEAT_MAP:
        picture = heat_map(analyze(contents.as_position()[0], question.trust_flags, budget))
        file = Export(picture.encode(), FORMATS["svg"].suffix, FORMATS["svg"].media_type, ())
    elif find_format(question.format).is_binary:
        raise FormatError(f"{question.format} is binary: write it with demine convert")
    else:
        file = export(contents.subject, question.format)
    return json_line(
        {
            "content": file.content.decode(),
            "suffix": file.suffix,
            "media_type": file.media_type,
            "notes": contents.notes + file.notes,
        }
    )


def reviewed(data: bytes, name: str, budget: int) -> str:
    return json_line(review_record(review(data, name=name, budget=budget)))


def _contents(question: AboutPosition) -> Contents:
    return read(question.position, mines=question.mines, start=question.start)
