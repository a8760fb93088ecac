"""A crew of worker processes on this machine, which never outlive the run."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait

from demine.errors import DemineError
from demine.simulation.batch import Played, play_batch
from demine.simulation.contestant import describe
from demine.simulation.settings import Settings

# A forked worker needs no set-up: lambdas, notebooks and scripts with no main guard all work.
# Only on Linux is forking safe for the system's own libraries.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"

_worker_settings: Settings  # Set in a worker process only.


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # The most workers that Windows allows.


class _Pool:
    def __init__(self, executor: ProcessPoolExecutor, size: int) -> None:
        self._executor = executor
        self.size = size

    def submit(self, numbers: range) -> Callable[[], Played]:
        with _ctrl_c_deferred():
            return self._executor.submit(_play, numbers).result


@contextmanager
def process_pool(settings: Settings, jobs: int) -> Iterator[_Pool]:
    if START_METHOD == "spawn":
        _check_sendable(settings)
    context = multiprocessing.get_context(START_METHOD)
    dismissal, dismiss = multiprocessing.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, context, _start_worker, (settings, dismissal))
    with dismissal, dismiss, executor:
        try:
            yield _Pool(executor, jobs)
        except BaseException as error:
            dismiss.send_bytes(b"stop")  # The executor would wait for the batches under way.
            if isinstance(error, BrokenProcessPool):
                raise DemineError(_death_notice(settings)) from None
            raise


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Submitting may fork. Ctrl-C in mid-fork is swallowed, or kills a worker before it starts."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Python interrupts the main thread only.
        return
    presses = []
    handler = signal.signal(signal.SIGINT, lambda *_: presses.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if presses:
            signal.raise_signal(signal.SIGINT)


def _check_sendable(settings: Settings) -> None:
    try:
        pickle.dumps(settings)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise DemineError(
            f"the policy cannot be sent to other processes ({describe(error)}): "
            "define it at the top level of a module, or use one job"
        ) from None


def _death_notice(settings: Settings) -> str:
    causes = "it was killed, ran out of memory, or the policy crashed it"
    if START_METHOD == "spawn":
        causes += "; a script must also start the run under `if __name__ == '__main__':`"
    return f"a worker died while playing seed {settings.seed_digits}: {causes}"


def _start_worker(settings: Settings, dismissal: Connection) -> None:
    global _worker_settings
    _worker_settings = settings
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us all; the parent decides.
    threading.Thread(target=_exit_when_unwanted, args=(dismissal,), daemon=True).start()


def _exit_when_unwanted(dismissal: Connection) -> None:
    """End this worker, even in mid-game, once the parent says so or is itself killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([dismissal, parent.sentinel])
    os._exit(1)


def _play(numbers: range) -> Played:
    return play_batch(_worker_settings, numbers)
