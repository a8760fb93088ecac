"""The arguments and options that commands share, as annotations for their parameters."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from demine.cli.streams import check_picture_name


def not_an_option(path: Path | None) -> Path | None:
    """In `--svg --json`, the FILE was forgotten: do not write a file called --json."""
    if path is not None and str(path).startswith("--"):
        raise typer.BadParameter(f"it needs a FILE, and {str(path)!r} looks like an option")
    return path


def _for_svg(path: Path | None) -> Path | None:
    check_picture_name(path)
    return not_an_option(path)


Input = Annotated[
    str,
    typer.Argument(
        metavar="INPUT",
        help="A file with a position, a layout, a screenshot or a replay; "
        "a link or game ID in quotes; or - for standard input.",
    ),
]
Mines = Annotated[
    int | None,
    typer.Option(
        "--mines",
        metavar="N",
        min=0,
        help="The mine total, flagged mines included. With none, INPUT is a fragment.",
    ),
]
MinesLeft = Annotated[
    int | None,
    typer.Option(
        "--mines-left",
        metavar="N",
        help="The number on the game's counter. With the flags on the board, it makes the total.",
    ),
]
Start = Annotated[
    str | None,
    typer.Option("--start", metavar="r3c5", help="The first click, if INPUT is a layout."),
]
Walls = Annotated[
    str | None,
    typer.Option(
        "--walls",
        metavar="SIDES",
        help="The sides of a fragment that are the board's edge: all, none, or such as top,left.",
    ),
]
Symbols = Annotated[
    str | None,
    typer.Option(
        "--symbols",
        metavar="'x=flag'",
        help="What the grid's marks mean: covered, flag, mine, hole or 0 to 8, "
        "as in 'x=flag .=covered'.",
    ),
]
Box = Annotated[
    str | None,
    typer.Option("--box", metavar="X0,Y0,X1,Y1", help="Where to look in a screenshot, in pixels."),
]
Move = Annotated[
    int | None,
    typer.Option("--move", metavar="N", min=1, help="In a replay, the position before this move."),
]
Density = Annotated[
    float | None,
    typer.Option(
        "--density",
        metavar="P",
        help="With no total, a cell's chance of a mine before any clue. By default 99/480.",
    ),
]
TrustFlags = Annotated[
    bool,
    typer.Option("--trust-flags", help="Take every flag for a mine, not for a covered cell."),
]
Budget = Annotated[
    int | None,
    typer.Option("--budget", metavar="N", min=1, help="Give up after this many steps of work."),
]
FirstClick = Annotated[
    str,
    typer.Option(
        "--first-click",
        metavar="R",
        parser=str.lower,
        help="safe: the first cell has no mine. opening: nor have its neighbours.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Give the result as JSON, for programs.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        readable=False,
        callback=not_an_option,
        help="Write the result to FILE, not to standard output.",
    ),
]
Force = Annotated[
    bool,
    typer.Option(
        "--force", help="Replace a file that holds something else. An input is never replaced."
    ),
]
Svg = Annotated[
    Path | None,
    typer.Option(
        "--svg",
        metavar="FILE",
        readable=False,
        callback=_for_svg,
        help="Also draw the board in FILE.",
    ),
]


class InputOptions(NamedTuple):
    """INPUT, and the options on how to read it."""

    source: Input
    mines: Mines = None
    mines_left: MinesLeft = None
    walls: Walls = None
    symbols: Symbols = None
    start: Start = None
    box: Box = None
    move: Move = None


def reads_input(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each field of `InputOptions`, in place of the command's first parameter."""
    shared = inspect.signature(InputOptions).parameters
    _, *own = inspect.signature(command).parameters.values()

    @functools.wraps(command)
    def with_input(**arguments: Any) -> None:
        command(InputOptions(*(arguments.pop(name) for name in shared)), **arguments)

    signature = inspect.Signature([*shared.values(), *own])
    with_input.__signature__ = signature  # type: ignore[attr-defined]
    with_input.__annotations__ = {name: at.annotation for name, at in signature.parameters.items()}
    return with_input
