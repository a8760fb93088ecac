"""Lends out counters, so that calls reuse scratch space and threads never share it."""

from demine.budget import Meter
from demine.count.counter import Counter
from demine.rules.knowledge import Knowledge

MOST_STEPS_KEPT = 50_000_000  # A counter that did more may hold a lot of memory.

_idle: list[Counter] = []


def borrow(budget: int | None) -> Counter:
    """A counter with a fresh budget. One that is never given back is simply freed."""
    try:
        counter = _idle.pop()
    except IndexError:
        return Counter(Knowledge(), Meter(budget))
    counter.meter.start(budget)
    return counter


def give_back(counter: Counter) -> None:
    if counter.meter.spent <= MOST_STEPS_KEPT:
        _idle.append(counter)
