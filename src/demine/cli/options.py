"""The arguments and options that commands share, as annotations for their parameters."""

from pathlib import Path
from typing import Annotated

import typer


def _not_an_option(path: Path | None) -> Path | None:
    """In `--svg --json`, the FILE was forgotten: do not write a file called --json."""
    if path is not None and str(path).startswith("--"):
        raise typer.BadParameter(f"it needs a FILE, and {str(path)!r} looks like an option")
    return path


Input = Annotated[
    str,
    typer.Argument(
        metavar="INPUT",
        help="A file with a position or a layout, a link or game ID in quotes, "
        "or - for standard input.",
    ),
]
Mines = Annotated[
    int | None,
    typer.Option(
        "--mines",
        metavar="N",
        min=0,
        help="The mine total, flagged mines included, for a grid with no header.",
    ),
]
Start = Annotated[
    str | None,
    typer.Option("--start", metavar="r3c5", help="The first click, if INPUT is a layout."),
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
        callback=_not_an_option,
        help="Write the result to FILE, not to standard output.",
    ),
]
Svg = Annotated[
    Path | None,
    typer.Option(
        "--svg",
        metavar="FILE",
        readable=False,
        callback=_not_an_option,
        help="Also draw the board in FILE.",
    ),
]
