"""What the place that a result goes to can show."""

import shutil
from pathlib import Path

from rich.console import COLOR_SYSTEMS, Console

from demine.cli.streams import is_stdout
from demine.report.terminal import Terminal


def terminal_for(output: Path | None) -> Terminal:
    """The width and colours of standard output, or plain text for a file."""
    if not is_stdout(output):
        return Terminal()
    console = Console()
    plain = console.no_color or console.legacy_windows
    colours = None if plain else COLOR_SYSTEMS.get(console.color_system or "")
    return Terminal(shutil.get_terminal_size().columns, colours)
