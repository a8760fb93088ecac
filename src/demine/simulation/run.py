"""A simulation from start to end: `simulate`, `compare`, and the `Run` behind both."""

import logging
import multiprocessing
import pickle
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from demine.board import Board
from demine.errors import DemineError, FormatError, LimitExceeded, Remedy
from demine.game import check_board
from demine.simulation.batch import Tally, play_batch
from demine.simulation.checkpoint import read_checkpoint, resume, write_checkpoint
from demine.simulation.cluster import dask_cluster
from demine.simulation.files import File, Files, loaded_modules
from demine.simulation.locking import claiming
from demine.simulation.log import Log
from demine.simulation.policy import Policy, VersionedPolicy, describe, identify
from demine.simulation.results import Comparison, Simulation
from demine.simulation.settings import Settings
from demine.simulation.totals import Results, Totals
from demine.support import batches
from demine.support.seeds import check_seed
from demine.support.signals import cleaning_up_before_termination

if TYPE_CHECKING:
    from demine.support.pool import Pool

DEFAULT_GAMES = 1000
MAX_GAMES = 10**18
MAX_JOBS = 512
_SECONDS_BETWEEN_SAVES = 1.0

_Result = TypeVar("_Result")
_notes = logging.getLogger(__name__)


def simulate(
    board: Board | str,
    games: int = DEFAULT_GAMES,
    *,
    seed: int | None = None,
    policy: Policy = "best",
    first_click: str = "safe",
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: File = None,
    log: File = None,
    force: bool = False,
    progress: Callable[[Simulation], object] | None = None,
) -> Simulation:
    """Play `games` games, and give the win rate.

    `policy` is "best", "fast", "deep", "module:function", or a callable from a `Position` to a
    cell or a list of cells. The games are shared among `jobs` processes, or the workers of a Dask
    `scheduler`; the totals are the same either way. A `checkpoint` file is kept up to date, and
    resumed if it exists. A `log` file gets a line of JSON for each game. With `force`, these two
    may replace files of another kind. `progress` is handed the result so far, a few times a second.
    """
    files = Files(checkpoint, log, force)
    run = Run(board, games, seed, [policy], first_click, jobs, scheduler, files)
    return _play_out(run, run.simulation, progress)


def compare(
    board: Board | str,
    games: int = DEFAULT_GAMES,
    *,
    seed: int | None = None,
    policy: Policy = "best",
    against: Policy = "fast",
    first_click: str = "safe",
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: File = None,
    log: File = None,
    force: bool = False,
    progress: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Like `simulate`, but `policy` and `against` both play every game."""
    files = Files(checkpoint, log, force)
    run = Run(board, games, seed, [policy, against], first_click, jobs, scheduler, files)
    return _play_out(run, run.comparison, progress)


def _play_out(
    run: "Run", so_far: Callable[[], _Result], progress: Callable[[_Result], object] | None
) -> _Result:
    # A handler cannot run while a user's code is stuck in a C call, and the signal would be lost.
    saves_first = run.keeps_files and not run.plays_user_code_here
    with cleaning_up_before_termination() if saves_first else nullcontext(), closing(run):
        if progress is not None and not callable(progress):
            raise FormatError(f"progress is a function of the result so far, not {progress!r}")
        run.open_files()
        run.play(lambda: None if progress is None else progress(so_far()))
    return so_far()


class Run:
    """A simulation under way. Whenever it stops, `totals` are those of its first so many games.

    No other run can use its files until it is closed. With a `host`, a pool of one worker, the
    policies are imported and played there, so that this process can always answer a signal.
    """

    def __init__(
        self,
        board: Board | str,
        games: int,
        seed: int | None,
        policies: Sequence[Policy],
        first_click: str,
        jobs: int | None,
        scheduler: str | None,
        files: Files,
        host: "Pool | None" = None,
    ) -> None:
        board = check_board(board, first_click)
        self.games = _check_count(games, "games", MAX_GAMES)
        self._path, self._log_path, self._force = files.checkpoint, files.log, files.force
        load, self._host = partial(_load, policies), host
        named, modules = host.result(host.submit(load)) if host else load()
        files.check(modules)
        self.keeps_files = bool(self._path or self._log_path)
        self._log: Log | None = None
        with ExitStack() as claims:
            if self._path:
                claims.enter_context(claiming(self._path))
            saved = read_checkpoint(self._path, self._force) if self._path else None
            seed = saved.seed if saved and seed is None else check_seed(seed)
            self.settings = Settings(board, seed, first_click, named, files.log is not None)
            self.totals = Totals(Tally.empty(len(named)), (0,) * len(named))
            if self._path and saved:
                self.totals = resume(self._path, saved, self.settings, self.games)
            self._scheduler, self._jobs = scheduler, self._checked_jobs(jobs, scheduler)
            self._files = claims.pop_all()

    def close(self) -> None:
        self._files.close()

    @property
    def played(self) -> int:
        return self.totals.tally.games

    @property
    def plays_user_code_here(self) -> bool:
        return self._jobs == 1 and not all(policy.is_built_in for policy in self.settings.policies)

    def open_files(self) -> None:
        """Before `play`, so that a file that cannot be written costs no games."""
        if self.played < self.games:
            self.save()
        if self._log_path:
            log = Log(self._log_path, self.settings, self._force)
            self._log = self._files.enter_context(closing(log))
            if log.is_file:
                self._files.enter_context(claiming(self._log_path))

    def play(self, on_batch: Callable[[], object]) -> None:
        """Play the games that are left."""
        if self._log:
            self._fill_in(self._log)
        numbers = range(self.played, self.games)
        if not numbers:
            return
        saved_at = time.perf_counter()
        started_at = saved_at - self.totals.seconds
        with closing(self._results(numbers)) as results:
            try:
                for tally, lines in results:
                    if self._log:
                        self._log.add(self.played, lines)
                    now, tally = time.perf_counter(), self.totals.tally + tally
                    self.totals = replace(self.totals, tally=tally, seconds=now - started_at)
                    if now - saved_at >= _SECONDS_BETWEEN_SAVES:
                        self.save()
                        saved_at = now
                    on_batch()
            finally:
                self.save()
                if self._log:
                    self._log.take_back(self.played)

    def _fill_in(self, log: Log) -> None:
        """Bring the log level with the checkpoint, by playing again the games that it lacks."""
        logged = log.resume(self.played)
        missing = range(max(logged, *self.totals.older_games), self.played)
        if logged < missing.start:
            lacks = "the log lacks games %d to %d, which an earlier revision of the policy played"
            _notes.warning(lacks, logged, missing.start - 1)
        if missing:
            _notes.warning("playing games %d to %d again for the log", missing[0], missing[-1])
            with closing(self._results(missing)) as results:
                for _, lines in results:
                    log.add(missing.start, lines)

    def save(self) -> None:
        if self._path:
            write_checkpoint(self._path, self.settings, self.totals)

    def simulation(self, policy: int = 0) -> Simulation:
        return Results(self.settings, self.totals).simulation(policy)

    def comparison(self) -> Comparison:
        return Results(self.settings, self.totals).comparison()

    def _results(self, numbers: range) -> Generator[tuple[Tally, bytes], None, None]:
        settings, task = self.settings, partial(play_batch, self.settings)
        workers: AbstractContextManager[batches.Workers]
        if self._scheduler is not None:
            workers = dask_cluster(settings, self._scheduler)
        elif self._host:
            run = partial(batches.run_batch, task)
            workers = nullcontext(batches.Processes(self._host, run, settings.playing))
        else:
            workers = batches.local_workers(task, self._jobs, settings.playing)
        return batches.in_order(workers, numbers)

    def _checked_jobs(self, jobs: int | None, scheduler: str | None) -> int:
        """How many processes play on this machine."""
        if scheduler is not None:
            if jobs is not None:
                remedy = Remedy("leave out {}", "jobs")
                raise FormatError("a scheduler has its own workers", remedy=remedy)
            return 0
        jobs = self._default_jobs() if jobs is None else _check_count(jobs, "jobs", MAX_JOBS)
        # Even one game of a user's policy stays out of this process, if several were asked for.
        jobs = min(jobs, max(2, self.games - (0 if self._log_path else self.played)))
        if jobs > 1 and batches.START_METHOD == "spawn":
            _check_sendable(self.settings)
        return jobs

    def _default_jobs(self) -> int:
        """Every core, where the caller cannot tell the difference but for the speed."""
        may_keep_state = any(entry.function is not None for entry in self.settings.policies)
        can_fork = batches.START_METHOD == "fork" and not multiprocessing.current_process().daemon
        return batches.usable_cores() if can_fork and not may_keep_state else 1


def _load(policies: Sequence[Policy]) -> tuple[tuple[VersionedPolicy, ...], list[str]]:
    return tuple(map(identify, policies)), loaded_modules()


def _check_count(count: object, noun: str, limit: int) -> int:
    if (checked := batches.check_count(count, noun)) > limit:
        raise LimitExceeded(f"the number of {noun} is past the fixed limit of {limit:,}")
    return checked


def _check_sendable(settings: Settings) -> None:
    try:
        pickle.dumps(settings)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise DemineError(
            f"the policy cannot be sent to other processes ({describe(error)})",
            remedy=Remedy("define it at the top level of a module, or use {}", "jobs", 1),
        ) from None
