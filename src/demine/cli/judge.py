"""`demine judge`: a contest judge's input in, and its exact output out."""

from functools import partial

import click

from demine import judge
from demine.cli import options
from demine.cli.streams import STANDARD_STREAM, read_bytes, write_result
from demine.judge.reader import MAX_INPUT_BYTES


@click.command("judge", epilog="FILE is the judge's input. By default, standard input is read.")
@click.argument("problem", metavar="PROBLEM", type=click.Choice(["oyster", "doge", "count"]))
@click.argument("source", metavar="[FILE]", default=STANDARD_STREAM)
@options.budget
def command(problem: str, source: str, budget: int | None) -> None:
    """Solve a contest problem, with the output that its judge wants.

    \b
    oyster  How far do four strategies get?
    doge    How many safe cells does a beginner find?
    count   How many layouts fit? --budget applies to each of its boards.
    """
    solve = partial(judge.count, budget=budget) if problem == "count" else getattr(judge, problem)
    write_result(solve(read_bytes(source, MAX_INPUT_BYTES).decode(errors="replace")))
