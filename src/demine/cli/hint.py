"""`demine hint`."""

from functools import partial
from typing import Annotated

import typer

from demine.board import parse_cell
from demine.cli import options
from demine.cli.answer import Destinations, Picture
from demine.errors import ImpossiblePosition
from demine.support.output_kinds import HINT

CellAsked = Annotated[
    str | None,
    typer.Option("--cell", metavar="r3c5", help="Ask why this cell is safe, a mine or uncertain."),
]
Near = Annotated[
    str | None,
    typer.Option("--near", metavar="r3c5", help="Give the easiest safe cell close to this one."),
]
SpoilerFree = Annotated[
    bool,
    typer.Option(
        "--spoiler-free", help="Say only if you must guess, and how hard the easiest move is."
    ),
]


@options.reads_input
def command(
    source: options.InputOptions,
    cell: CellAsked = None,
    near: Near = None,
    spoiler_free: SpoilerFree = False,
    density: options.Density = None,
    trust_flags: options.TrustFlags = False,
    budget: options.Budget = None,
    picture: Picture = None,
    svg: options.Svg = None,
    as_json: options.Json = False,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Prove the easiest safe cell step by step, and point out wrong flags."""
    from demine.position.assumptions import bare
    from demine.proofs.hint import hint
    from demine.report.hint_marks import conflict_drawing, hint_drawing
    from demine.report.json.hint import conflict_record, hint_record
    from demine.report.text.hint import conflict_text, hint_text

    asked, beside = (None if name is None else parse_cell(name) for name in (cell, near))
    destinations = Destinations(output, as_json, svg, picture, force)
    given = destinations.read(source, HINT)
    position = given.position
    with given.noting_on_error():
        try:
            found = hint(
                position,
                asked,
                beside,
                spoiler_free=spoiler_free,
                trust_flags=trust_flags,
                budget=budget,
                density=density,
            )
        except ImpossiblePosition as error:
            conflict = error
            destinations.give(
                given,
                density,
                (),
                drawing=partial(conflict_drawing, position, conflict.clues),
                record=partial(conflict_record, conflict),
                text=lambda terminal, _: conflict_text(position, conflict, terminal),
            )
            raise
    destinations.give(
        given,
        density,
        found.notes,
        drawing=partial(hint_drawing, position, found, bare(found.notes)),
        record=partial(hint_record, found),
        text=partial(hint_text, position, found),
    )
