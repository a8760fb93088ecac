"""Dealing batches out to whoever plays them, and taking the results back in order."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from demine.simulation.batch import Played, play_batch
from demine.simulation.settings import Settings
from demine.simulation.tally import Tally

# Long enough to dwarf the cost of sending a batch, and short enough to lose with no regret.
_BATCH_SECONDS = 0.2
_MOST_BATCHES_A_SECOND = 100  # Over all workers, so that a big cluster's scheduler keeps up.
_BATCHES_AHEAD = 4  # For each worker, so that one slow batch leaves the others something to do.


class Crew(Protocol):
    @property
    def size(self) -> int:
        """How many batches can be played at once, at least 1."""

    def submit(self, numbers: range) -> Callable[[], Played]:
        """Start a batch. Calling the answer waits for it."""


class Solo:
    """The crew that is this process alone."""

    size = 1

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def submit(self, numbers: range) -> Callable[[], Played]:
        return partial(play_batch, self._settings, numbers)


def play_in_order(crew: Crew, numbers: range) -> Iterator[Tally]:
    """The tally of each batch of `numbers`, in order.

    So the games counted at any moment are the first ones, not the quickest, and the first failure
    is the same on every run. The clock decides where batches end, which no total depends on.
    """
    waiting: deque[Callable[[], Played]] = deque()
    length = 1
    while numbers or waiting:
        workers = crew.size
        while numbers and len(waiting) < workers * _BATCHES_AHEAD:
            fair_share = max(1, len(numbers) // workers)  # The workers should end together.
            batch = numbers[: min(length, fair_share)]
            waiting.append(crew.submit(batch))
            numbers = numbers[len(batch) :]
        played = waiting.popleft()()
        yield played.tally
        length = _next_length(played, max(_BATCH_SECONDS, workers / _MOST_BATCHES_A_SECOND))


def _next_length(played: Played, wanted_seconds: float) -> int:
    growth = wanted_seconds / max(played.seconds, wanted_seconds / 4)  # A few games say little.
    return max(1, round(played.tally.games * growth))
