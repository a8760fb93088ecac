"""What the place that a result goes to can show."""

import os
import shutil
import sys
from pathlib import Path

from demine.cli.streams import is_stdout
from demine.report.text.terminal import Terminal

_FORCING = ("FORCE_COLOR", "TTY_COMPATIBLE")  # What can make Rich take a pipe for a terminal.


def terminal_for(output: Path | None) -> Terminal:
    """The width and colours of standard output, or plain text for a file."""
    if not is_stdout(output):
        return Terminal()
    columns = shutil.get_terminal_size().columns
    if not sys.stdout.isatty() and os.environ.keys().isdisjoint(_FORCING):
        return Terminal(columns)
    from rich.console import COLOR_SYSTEMS, Console

    console = Console()
    plain = console.no_color or console.legacy_windows
    colours = None if plain else COLOR_SYSTEMS.get(console.color_system or "")
    return Terminal(columns, colours)
