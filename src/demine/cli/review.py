"""`demine review`."""

from typing import Annotated

import typer

from demine.cli import options
from demine.cli.streams import check_destinations, read_bytes, write_result
from demine.errors import DemineError


def command(
    source: Annotated[
        str,
        typer.Argument(
            metavar="REPLAY", help="An AVF, EVF, MVF or RMV file, or - for standard input."
        ),
    ],
    brief: Annotated[
        bool, typer.Option("--brief", help="Leave out the moves that were safe.")
    ] = False,
    move: Annotated[
        int | None,
        typer.Option("--move", metavar="N", min=1, help="Show the board and its odds at move N."),
    ] = None,
    budget: options.Budget = None,
    as_json: options.Json = False,
    output: options.Output = None,
) -> None:
    """Judge each click and chord of a replay by what could be known then."""
    from demine.analysis import analyze
    from demine.cli.screen import terminal_for
    from demine.replays.reading import MAX_REPLAY_SIZE
    from demine.replays.reviewing import review
    from demine.report.json import json_line
    from demine.report.review import moment_text, review_record, review_text

    if brief + (move is not None) + as_json > 1:
        raise DemineError("choose one of --brief, --move and --json")
    check_destinations(source, output)
    game = review(read_bytes(source, MAX_REPLAY_SIZE), name=source, budget=budget)
    if as_json:
        result = json_line(review_record(game))
    elif move is None:
        result = review_text(game, terminal_for(output), brief=brief)
    elif move <= len(game.moves):
        analysis = analyze(game.moves[move - 1].before, budget=budget)
        result = moment_text(game, move, analysis, terminal_for(output))
    else:
        raise DemineError(f"there is no move {move}: the last is {len(game.moves)}")
    write_result(result, output)
