"""The one way to work in parallel: deal out numbered work in batches, and take it back in order."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

from demine.errors import DemineError, FormatError, WorkerDied

if TYPE_CHECKING:
    from demine.support.pool import Pool

Item = TypeVar("Item")
Result = TypeVar("Result")

Task: TypeAlias = Callable[[range], Iterable[Result]]
"""Gives the results for some consecutive numbers. They must not depend on where batches end."""
Doing: TypeAlias = Callable[[range], str]

# A forked worker needs no set-up: lambdas, notebooks and scripts with no main guard all work.
# Only on Linux is forking safe for the system's own libraries.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"

# Sending a batch costs little beside this, and so does losing one when a run is stopped.
_BATCH_SECONDS = 0.2
_MOST_BATCHES_A_SECOND = 100  # Over all workers, so that a big cluster's scheduler keeps up.
_BATCHES_AHEAD = 4  # For each worker, so that one slow batch leaves the others something to do.


@dataclass(frozen=True)
class Batch:
    """What a task gave for some numbers, up to its `failure` if it had one."""

    results: list[Any]
    failure: DemineError | None
    seconds: float


class Workers(Protocol):
    size: int
    """How many batches can run at once, at least 1."""

    def submit(self, numbers: range) -> Callable[[], Batch]:
        """Start a batch. Calling the answer waits for it."""


@dataclass
class ThisProcess:
    task: Task[Any]
    size: int = 1

    def submit(self, numbers: range) -> Callable[[], Batch]:
        return partial(run_batch, self.task, numbers)


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # The most workers that Windows allows.


def check_count(count: object, noun: str, least: int = 1) -> int:
    if not isinstance(count, Integral) or count < least:
        raise FormatError(
            f"the number of {noun} is a whole number, at least {least}, not {count!r}"
        )
    return int(count)


def map_in_order(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int | None, doing: str
) -> Generator[Result, None, None]:
    """Like `map`, in up to `jobs` processes: None is one a core. Close it to stop them early."""
    jobs = min(usable_cores() if jobs is None else check_count(jobs, "jobs"), len(items))
    workers = local_workers(partial(_each, function, items), jobs, lambda _: doing)
    return in_order(workers, range(len(items)))


def _each(function: Callable[[Item], Result], items: Sequence[Item], at: range) -> Iterable[Result]:
    return map(function, items[at.start : at.stop])


class Processes:
    """The workers of a pool. `doing` a batch follows "a worker died while" in an error."""

    def __init__(self, pool: "Pool", run: Callable[[range], Batch], doing: Doing) -> None:
        self.size, self._pool, self._run, self._doing = pool.size, pool, run, doing
        self._dealt_until = 0

    def submit(self, numbers: range) -> Callable[[], Batch]:
        self._dealt_until, job = numbers.stop, partial(self._run, numbers)
        if self.size == 1:  # Nothing runs ahead, so that a debugger stays quit after a failure.
            return lambda: self._collect(numbers, self._pool.submit(job))
        return partial(self._collect, numbers, self._pool.submit(job))

    def _collect(self, numbers: range, future: Future[Batch]) -> Batch:
        try:
            return self._pool.result(future)
        except WorkerDied as death:
            # With several workers, any batch that is still under way may be the one at fault.
            suspects = numbers if self.size == 1 else range(numbers.start, self._dealt_until)
            notice = (
                f"a worker died while {self._doing(suspects)} ({death}): "
                "that crashed it, or it was killed or ran out of memory"
            )
            if START_METHOD == "spawn":
                notice += "; a script must also start under `if __name__ == '__main__':`"
            raise DemineError(notice) from None


@contextmanager
def local_workers(task: Task[Any], jobs: int, doing: Doing) -> Iterator[Workers]:
    """One job stays in this process."""
    if jobs <= 1:
        yield ThisProcess(task)
        return
    from demine.support.pool import Pool, run_task  # A browser has no processes.

    with Pool(jobs, START_METHOD, partial(run_batch, task)) as pool:
        yield Processes(pool, run_task, doing)


def in_order(
    started: AbstractContextManager[Workers], numbers: range
) -> Generator[Any, None, None]:
    """The results for `numbers`, in order. The workers last as long as this generator.

    So the results at any moment are the first ones, not the quickest, and the first failure is the
    same on every run. The clock decides only where batches end.
    """
    waiting: deque[tuple[int, Callable[[], Batch]]] = deque()
    length = 1
    with started as workers:
        while numbers or waiting:
            while numbers and len(waiting) < workers.size * _BATCHES_AHEAD:
                # The workers should end together.
                fair_share = max(1, (numbers.stop - numbers.start) // workers.size)
                dealt = min(length, fair_share)
                waiting.append((dealt, workers.submit(numbers[:dealt])))
                numbers = numbers[dealt:]
            dealt, collect = waiting.popleft()
            batch = collect()
            yield from batch.results
            if batch.failure is not None:
                raise batch.failure
            wanted = max(_BATCH_SECONDS, workers.size / _MOST_BATCHES_A_SECOND)
            growth = wanted / max(batch.seconds, wanted / 4)  # Growth is capped: timing is noisy.
            length = max(1, round(dealt * growth))


def run_batch(task: Task[Any], numbers: range) -> Batch:
    results: list[Any] = []
    failure, began = None, time.perf_counter()
    try:
        results.extend(task(numbers))
    except DemineError as error:
        failure = error
    return Batch(results, failure, time.perf_counter() - began)
