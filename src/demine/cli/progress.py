"""A progress bar on standard error."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich import progress
from rich.console import Console

Item = TypeVar("Item")

_REDRAW_SECONDS = 0.1


def progress_bar(unit: str, *, wanted: bool = True) -> progress.Progress:
    """Shown only on a terminal, drawn only when told to, and wiped at the end."""
    console = Console(stderr=True)
    console.quiet = not (wanted and console.is_interactive)  # Or some versions print a blank line.
    return progress.Progress(
        progress.BarColumn(),
        progress.TextColumn(f"{{task.completed:,}} of {{task.total:,}} {unit}"),
        progress.TextColumn("{task.description}"),
        progress.TimeRemainingColumn(),
        console=console,
        disable=console.quiet,
        transient=True,
        # A forked worker must inherit neither a drawing thread's locks nor redirected streams.
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )


def tracked(bar: progress.Progress, items: Iterable[Item], total: int) -> Iterator[Item]:
    """`items`, counted on `bar` as they are used."""
    task = bar.add_task("", total=total)
    drawn_at = time.monotonic()
    for item in items:
        yield item
        bar.advance(task)
        if time.monotonic() - drawn_at > _REDRAW_SECONDS:
            bar.refresh()
            drawn_at = time.monotonic()
