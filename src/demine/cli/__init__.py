"""The `demine` command.

Each command is a module with a `command` function, registered below. A module imports NumPy,
Rich and whatever needs them inside that function, so that `demine judge` starts fast.
"""

from typing import Annotated

import typer

from demine import __version__
from demine.cli import analyze, convert, generate, hint, judge, move, review, serve, simulate
from demine.cli.exits import ReportingGroup
from demine.cli.streams import prepare_streams, write_result

app = typer.Typer(
    cls=ReportingGroup,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from demine.rules import knowledge

        interpreted = knowledge.__file__.endswith((".py", ".pyc"))
        write_result(f"demine {__version__} ({'pure Python' if interpreted else 'compiled'})\n")
        raise typer.Exit


@app.callback()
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


app.command("analyze")(analyze.command)
app.command("move")(move.command)
app.command("hint")(hint.command)
app.command("convert")(convert.command)
app.command("review")(review.command)
app.command("judge")(judge.command)
app.command("generate")(generate.command)
app.command("simulate")(simulate.command)
app.command("serve")(serve.command)


def main() -> None:
    prepare_streams()
    app(prog_name="demine")
