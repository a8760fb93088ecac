"""Shares worker processes among requests, so that slow work holds up nothing and can be stopped.

Nothing tells in advance which jobs are slow. So every job starts in a quick place, and one that
outstays `QUICK_SECONDS` must move to a slow place. If those are full it is stopped, which frees its
memory, and starts again when its turn comes. Time decides only where a job runs, never its answer.
"""

import asyncio
import multiprocessing
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from demine.errors import LimitExceeded, WorkerDied
from demine.service.messages import Busy
from demine.support.pool import Pool, Result

QUICK_SECONDS = 0.4
QUICK_PLACES = 8
SLOW_PLACES = 2
MOST_WAITING = 16

_START_METHOD = "spawn" if sys.platform == "win32" else "forkserver"  # A server has threads.
_STOPPING = "the server is stopping"


class Places:
    """Each job has a pool of one worker to itself, so that stopping it harms no other.

    `preload` names the modules that the jobs need.
    """

    def __init__(self, preload: list[str], quick_seconds: float = QUICK_SECONDS) -> None:
        multiprocessing.set_forkserver_preload([Pool.__module__, *preload])
        self._quick_seconds = quick_seconds
        self._quick = asyncio.Semaphore(QUICK_PLACES)
        self._slow = asyncio.Semaphore(SLOW_PLACES)
        self._slow_jobs = 0
        self._idle: list[Pool] = []
        self._alive: set[Pool] = set()
        self._closed = False

    async def run(self, job: Callable[[], Result]) -> Result:
        """What `job` returns or raises. Cancelling this stops the work."""
        async with self._quick:
            worker = self._take_idle() or self._hire()
            try:
                await _wait_for(worker.started)
                outcome = self._begin(worker, job)
                await _wait_for(outcome, self._quick_seconds)
            except BaseException:
                self._dismiss(worker)
                raise
            if outcome.done():
                self._idle.append(worker)
                return self._result(worker, outcome)
        return await self._run_slowly(job, worker, outcome)

    def close(self) -> None:
        """Stop all work. Jobs that are running or waiting end with an error."""
        self._closed = True
        for worker in list(self._alive):
            self._dismiss(worker)

    async def _run_slowly(
        self, job: Callable[[], Result], worker: Pool, outcome: Future[Result]
    ) -> Result:
        self._slow_jobs += 1
        try:
            if self._slow_jobs > SLOW_PLACES + MOST_WAITING:
                raise Busy("too many slow requests are waiting: try again shortly")
            if must_wait := self._slow.locked():
                self._dismiss(worker)
            async with self._slow:
                if must_wait:
                    worker = self._hire()
                    outcome = self._begin(worker, job)
                await _wait_for(outcome)
                return self._result(worker, outcome)
        finally:
            self._slow_jobs -= 1
            self._dismiss(worker)  # Slow work can leave a process holding much memory.

    def _begin(self, worker: Pool, job: Callable[[], Result]) -> Future[Result]:
        self._check_open()
        return worker.submit(job)

    def _result(self, worker: Pool, outcome: Future[Result]) -> Result:
        self._check_open()
        try:
            return worker.result(outcome)
        except WorkerDied:
            raise LimitExceeded("the work was stopped, perhaps for lack of memory") from None

    def _take_idle(self) -> Pool | None:
        """One may have been killed since its last job, which is no fault of the next."""
        while self._idle and not self._closed:
            if not (worker := self._idle.pop()).has_lost_a_worker:
                return worker
            self._dismiss(worker)
        return None

    def _hire(self) -> Pool:
        self._check_open()
        worker = Pool(1, _START_METHOD)
        self._alive.add(worker)
        return worker

    def _dismiss(self, worker: Pool) -> None:
        with suppress(KeyError):
            self._alive.remove(worker)
            worker.kill()

    def _check_open(self) -> None:
        if self._closed:
            raise Busy(_STOPPING)


async def _wait_for(job: Future[Result], seconds: float | None = None) -> None:
    """Wait until the job is done or the time is up. Its result or error is left in it."""
    loop, done = asyncio.get_running_loop(), asyncio.Event()
    job.add_done_callback(lambda _: loop.is_closed() or loop.call_soon_threadsafe(done.set))
    with suppress(TimeoutError):
        await asyncio.wait_for(done.wait(), seconds)
