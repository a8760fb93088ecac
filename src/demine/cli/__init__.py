"""The `demine` command.

Each command is a module with a `command` function, listed below. A module imports NumPy,
Rich and whatever needs them inside that function, so that `demine judge` starts fast.
"""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from demine import __version__
from demine.cli.exits import ReportingGroup
from demine.cli.streams import prepare_streams, write_result
from demine.cli.values import QuickCommand

COMMANDS = (
    "analyze",
    "move",
    "hint",
    "convert",
    "review",
    "judge",
    "generate",
    "simulate",
    "serve",
)
# These run none of the user's code, and leave nothing open for the collector to close.
_BRIEF_COMMANDS = frozenset({"analyze", "move", "hint", "convert", "judge"})


def _show_version(wanted: bool) -> None:
    if wanted:
        from demine.rules import knowledge

        interpreted = knowledge.__file__.endswith((".py", ".pyc"))
        write_result(f"demine {__version__} ({'pure Python' if interpreted else 'compiled'})\n")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the version, and whether the engine runs compiled.",
        ),
    ] = False,
) -> None:
    """A Minesweeper reasoning engine: safe cells, exact odds and the best guess."""


def make_app(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        cls=ReportingGroup,
        callback=_root,
        add_completion=False,
        # After a command's name, --help is the command's. Even unused, this one loads pydantic.
        add_help_option=len(commands) > 1,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in commands:
        app.command(name, cls=QuickCommand)(import_module(f"demine.cli.{name}").command)
    return app


def main() -> None:
    prepare_streams()
    # Typer takes longer to build the other commands' options than most answers take.
    named = [name for name in sys.argv[1:2] if name in COMMANDS]
    if _BRIEF_COMMANDS.intersection(named):
        atexit.register(gc.freeze)  # Or Python searches all that it loaded for garbage as it ends.
    make_app(named or COMMANDS)(prog_name="demine")
