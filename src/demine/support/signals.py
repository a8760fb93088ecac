"""Ctrl-C, and the signals by which a batch system or a closed terminal ends a run."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType

TERMINATIONS = tuple(each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP"))
STOPS = (signal.SIGINT, *TERMINATIONS)

_SECONDS_TO_WIND_UP = 2.0


class Stopped(KeyboardInterrupt):
    """One of the `STOPS`, raised so that whatever cleans up after Ctrl-C does so after it too."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


def stopping(numbers: Iterable[int] = STOPS) -> AbstractContextManager[None]:
    """These signals raise `Stopped`. A quick repeat is ignored, so as not to spoil a save."""
    deaf_until = 0.0

    def stop(number: int) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _SECONDS_TO_WIND_UP
            raise Stopped(number)

    return handling(numbers, stop)


@contextmanager
def cleaning_up_before_termination() -> Iterator[None]:
    """A signal that would have ended the process still does, but after the block has unwound."""
    fatal = [number for number in TERMINATIONS if signal.getsignal(number) == signal.SIG_DFL]
    try:
        with stopping(fatal):
            yield
    except Stopped as stop:
        if stop.number in fatal:
            signal.raise_signal(stop.number)
        raise


@contextmanager
def deferring_stops() -> Iterator[None]:
    """Hold the signals back until the block ends. During a fork, one would be lost or misrouted."""
    arrived: list[int] = []
    try:
        with handling(STOPS, arrived.append):
            yield
    finally:
        for number in arrived[:1]:
            signal.raise_signal(number)


@contextmanager
def handling(numbers: Iterable[int], action: Callable[[int], object] | None) -> Iterator[None]:
    """Call `action` on these signals, or with None let them end the process at once.

    A signal that is ignored, as under `nohup`, stays so. Only the main thread can handle any.
    """
    owner = os.getpid()

    def handler(number: int, _: FrameType | None) -> None:
        if os.getpid() == owner and action is not None:
            action(number)
        else:  # A process that a user's code forked, and now wants to end.
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    is_main = threading.current_thread() is threading.main_thread()
    before = {
        number: signal.signal(number, handler if action else signal.SIG_DFL)
        for number in numbers
        if is_main and signal.getsignal(number) not in (signal.SIG_IGN, None)
    }
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)
