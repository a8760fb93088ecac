"""`demine move`."""

from functools import partial
from typing import Annotated

import typer

from demine.cli import options
from demine.cli.answer import Destinations, Picture
from demine.support.output_kinds import MOVE


@options.reads_input
def command(
    source: options.InputOptions,
    policy: Annotated[
        str,
        typer.Option(
            "--policy",
            metavar="P",
            parser=str.lower,
            help="How to choose: fast, best or deep. deep solves larger endgames exactly, but wins "
            "no more games than best.",
        ),
    ] = "best",
    first_click: options.FirstClick = "safe",
    density: options.Density = None,
    trust_flags: options.TrustFlags = False,
    budget: options.Budget = None,
    picture: Picture = None,
    svg: options.Svg = None,
    as_json: options.Json = False,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Say which cell to open next, and why."""
    from demine.play.move import best_move
    from demine.position.assumptions import assumptions
    from demine.report.text.move import move_drawing, move_record, move_text

    destinations = Destinations(output, as_json, svg, picture, force)
    given = destinations.read(source, MOVE)
    position = given.position
    with given.noting_on_error():
        move = best_move(
            position, policy, first_click, trust_flags=trust_flags, budget=budget, density=density
        )
    destinations.give(
        given,
        density,
        assumptions(position, density),
        drawing=partial(move_drawing, position, move),
        record=partial(move_record, move),
        text=partial(move_text, position, move),
    )
