"""`demine judge`: a contest judge's input in, and its exact output out."""

from enum import StrEnum
from typing import Annotated

import typer

from demine.cli.options import Budget
from demine.cli.streams import STANDARD_STREAM, read_bytes, write_result


class Problem(StrEnum):
    OYSTER = "oyster"
    DOGE = "doge"
    COUNT = "count"


def command(
    problem: Annotated[Problem, typer.Argument(metavar="PROBLEM", help="oyster, doge or count.")],
    source: Annotated[
        str, typer.Argument(metavar="FILE", help="The judge's input, or - for standard input.")
    ] = STANDARD_STREAM,
    budget: Budget = None,
) -> None:
    """Solve a contest problem, with the output that its judge wants.

    \b
    oyster  How far do four strategies get?
    doge    How many safe cells does a beginner find?
    count   How many layouts fit? --budget applies to each of its boards.
    """
    from demine import judge
    from demine.judge.reader import MAX_INPUT_BYTES

    text = read_bytes(source, MAX_INPUT_BYTES).decode(errors="replace")
    match problem:
        case Problem.OYSTER:
            write_result(judge.oyster(text))
        case Problem.DOGE:
            write_result(judge.doge(text))
        case Problem.COUNT:
            write_result(judge.count(text, budget=budget))
