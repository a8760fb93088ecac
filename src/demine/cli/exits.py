"""The one place where an error becomes a sentence and an exit code."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import NoReturn

import click

from demine.cli.streams import tell
from demine.errors import DemineError, ImpossiblePosition, LimitExceeded
from demine.support.signals import Stopped


class ExitCode(IntEnum):
    DONE = 0
    IMPOSSIBLE = 1
    BAD_INPUT = 2
    LIMIT = 3


@contextmanager
def reporting_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        _leave(ExitCode.DONE)  # The reader has all that it wanted.
    except KeyboardInterrupt as stop:  # The code is the one that a shell reports for the signal.
        _leave(128 + (stop.number if isinstance(stop, Stopped) else signal.SIGINT))
    except ImpossiblePosition as error:
        _leave(ExitCode.IMPOSSIBLE, error)
    except LimitExceeded as error:
        _leave(ExitCode.LIMIT, error)
    except MemoryError:
        _leave(ExitCode.LIMIT, "the machine ran out of memory")
    except DemineError as error:
        _leave(ExitCode.BAD_INPUT, error)
    except OSError as error:
        cause = error.strerror or str(error)
        _leave(ExitCode.BAD_INPUT, f"{error.filename}: {cause}" if error.filename else cause)


def _leave(code: int, sentence: str | DemineError = "") -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again as it ends, and would complain there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if sentence:
        with suppress(OSError):
            tell(sentence)
    raise click.exceptions.Exit(int(code))
