"""`demine simulate`."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from demine.cli import options
from demine.cli.streams import STANDARD_OUTPUT, as_flag, is_stdout, tell, write_result
from demine.errors import DemineError
from demine.support.output_kinds import SIMULATION
from demine.support.outputs import Output

if TYPE_CHECKING:
    from demine.simulation.run import Run
    from demine.simulation.totals import Totals


BoardName = Annotated[
    str,
    typer.Argument(metavar="BOARD", help="beginner, intermediate, expert or WIDTHxHEIGHTxMINES."),
]


def _policy_name(text: str) -> str:
    return text if ":" in text else text.lower()


def command(
    board: BoardName,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many games to play.")] = 1000,
    seed: Annotated[
        int | None,
        typer.Option(metavar="S", help="Any integer. By default the checkpoint's, or a new one."),
    ] = None,
    policy: Annotated[
        str,
        typer.Option(
            metavar="P",
            parser=_policy_name,
            help="best, fast, deep, or your own as module:function. deep has no gain over best: "
            "it plays the same games, and differs only in demine move.",
        ),
    ] = "best",
    against: Annotated[
        str | None,
        typer.Option(
            metavar="P",
            parser=_policy_name,
            help="Play this policy on the same games too, and compare.",
        ),
    ] = None,
    first_click: options.FirstClick = "safe",
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Processes to play in. By default, one a core."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="URL", help="Play on the workers of this Dask scheduler.")
    ] = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the totals in FILE, and resume from it."),
    ] = None,
    log: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            callback=options.not_an_option,
            help="Write a line of JSON for each game to FILE, with an address that replays it.",
        ),
    ] = None,
    as_json: options.Json = False,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Play many games, and give a policy's win rate."""
    from demine.cli.stopping import exiting_on_signals
    from demine.simulation.files import Files
    from demine.simulation.run import MAX_JOBS, Run
    from demine.support.batches import usable_cores
    from demine.support.signals import STOPS, handling

    if log is not None and is_stdout(log):
        log = STANDARD_OUTPUT
    result = None
    if output is not None and not is_stdout(output):
        _check_writable(output)
        output = output.absolute()  # A user's policy may change the current folder.
        result = Output(output, "output", SIMULATION)
    files = Files(checkpoint, log, force, result, as_flag)
    policies = [policy] if against is None else [policy, against]
    if jobs is None and scheduler is None:
        jobs = min(usable_cores(), MAX_JOBS)
    if any(":" in name for name in policies):
        sys.path.insert(0, str(Path.cwd()))  # As `python -m` does, to find the user's module.
    # If a user's module hangs, there is nothing to save.
    with _printing_aside(), handling(STOPS, None):
        run = Run(board, games, seed, policies, first_click, jobs, scheduler, files)

    def report_interruption() -> None:
        write_result(_report(run, as_json), output)
        tell("interrupted" + ("; the same command resumes the run" if checkpoint else ""))

    with exiting_on_signals(), closing(run), _telling_notes(hush_others=scheduler is not None):
        if run.played:
            tell(f"resuming from {checkpoint}, after {run.played:,} of {games:,} games")
        try:
            _play(run, report_interruption)
        except KeyboardInterrupt:
            report_interruption()
            raise
        except DemineError:
            if run.played:  # Hours of games may lie behind a lost worker or one tangled position.
                print(_report(run, as_json=False), end="", file=sys.stderr)
            raise
        write_result(_report(run, as_json), output)


def _play(run: "Run", report_interruption: Callable[[], None]) -> None:
    from demine.cli.progress import progress_bar
    from demine.cli.stopping import watchdog

    bar = progress_bar("games")
    task = bar.add_task("", total=run.games, completed=run.played)

    def last_words(totals: "Totals | None") -> None:
        bar.stop()
        run.totals = totals or run.totals
        run.save()
        report_interruption()

    def on_batch() -> None:
        keep(run.totals)
        results = map(run.simulation, range(len(run.settings.policies)))
        rates = (f"{(result, *result.revisions)[-1].win_rate:.2%}" for result in results)
        description = f"won {' against '.join(rates)}"
        bar.update(task, completed=run.played, description=description, refresh=True)

    run.open_files()  # While standard output, where the log may go, is still itself.
    with bar, watchdog(last_words, wanted=run.hosts_user_code) as keep, _printing_aside():
        run.play(on_batch)


@contextmanager
def _printing_aside() -> Iterator[None]:
    """What a policy prints is no part of the result, even from C or from another program."""
    import ctypes

    result = os.dup(1)
    try:
        os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        if sys.platform != "win32":
            ctypes.CDLL(None).fflush(None)  # C has a buffer of its own.
        os.dup2(result, 1)
        os.close(result)


def _check_writable(output: Path) -> None:
    """Find out before a long run, not after it, that its result has nowhere to go."""
    if output.exists():
        writable = not output.is_dir() and os.access(output, os.W_OK)
    else:
        writable = output.parent.is_dir() and os.access(output.parent, os.W_OK)
    if not writable:
        raise DemineError(f"{output}: a file cannot be written there")


@contextmanager
def _telling_notes(*, hush_others: bool) -> Iterator[None]:
    """A lost scheduler is reported in a sentence, which Dask would bury under its tracebacks."""
    handler = logging.StreamHandler()
    handler.addFilter(logging.Filter("demine"))
    handler.setFormatter(logging.Formatter("demine: %(message)s"))
    logger = logging.getLogger(None if hush_others else "demine")
    logger.addHandler(handler)
    try:
        yield
    finally:
        if not hush_others:  # Dask's threads may go on complaining until Python exits.
            logger.removeHandler(handler)


def _report(run: "Run", as_json: bool) -> str:
    from demine.report.json.encoding import json_line
    from demine.report.text import simulation as report

    if len(run.settings.policies) == 1:
        if as_json:
            return json_line(report.simulation_record(run.simulation(), run.games))
        return report.simulation_text(run.simulation(), run.games)
    if as_json:
        return json_line(report.comparison_record(run.comparison(), run.games))
    return report.comparison_text(run.comparison(), run.games)
