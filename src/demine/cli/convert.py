"""`demine convert`."""

import sys
from pathlib import Path

import click

from demine.cli import options
from demine.cli.inputs import INPUT_HELP, Input, input_options
from demine.cli.streams import check_destinations, check_picture_name, is_stdout, tell, write_result
from demine.errors import DemineError
from demine.formats.table import LAYOUT_FORMATS, POSITION_FORMATS, find_format
from demine.formats.writing import export
from demine.layout import Layout
from demine.support.output_kinds import BOARDS

_TO_HELP = f"A position: {', '.join(POSITION_FORMATS)}. A layout: {', '.join(LAYOUT_FORMATS)}."


@click.command("convert", epilog=INPUT_HELP)
@click.option("--to", metavar="FORMAT", help=_TO_HELP)
@input_options
@options.density
@options.trust_flags
@options.budget
@options.as_json
@options.output
@options.force
def command(
    given: Input, to: str | None, as_json: bool, output: Path | None, force: bool, **_: object
) -> None:
    """Write a position or a layout in another format.

    With no --to, a position is written as mine, and a layout as text.
    In a position's format, a layout stands as it does after its start click.
    Nothing is counted, so --density, --trust-flags and --budget change nothing here.
    """
    format_name = options.chosen_format(to, as_json)
    form = find_format(format_name or "mine")
    if form.is_binary and is_stdout(output) and sys.stdout.isatty():
        raise DemineError(f"{to} is binary, and would garble the terminal: give --output FILE")
    if form.name == "svg":
        check_picture_name(output)
    contents = given.read()
    if format_name is None and isinstance(contents.subject, Layout):
        form = find_format("text")
    # Only the input tells which format is meant, so the check has to wait until it is read.
    check_destinations([given.name], [(output, "output", BOARDS[form.name])], force)
    exported = export(contents.subject_for(form.holds), form.name)
    for note in contents.notes + exported.notes:
        tell(note)
    write_result(exported.content, output)
