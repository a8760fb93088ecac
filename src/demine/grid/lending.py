"""Lends out counters, so that calls reuse scratch space and threads never share it."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from demine.grid.counter import GridCounter
from demine.rules.knowledge import Knowledge
from demine.support.budget import Meter

_MOST_STEPS_KEPT = 50_000_000  # A counter that did more may hold a lot of memory.


class _Metered(Protocol):
    meter: Meter


Tool = TypeVar("Tool", bound=_Metered)


class Lender(Generic[Tool]):
    """Of counters, or of what is built round one. What is never given back is simply freed."""

    def __init__(self, build: Callable[[GridCounter], Tool]) -> None:
        self._build = build
        self._idle: list[Tool] = []

    def borrow(self, budget: int | None) -> Tool:
        """With a fresh budget."""
        try:
            tool = self._idle.pop()
        except IndexError:
            return self._build(GridCounter(Knowledge(), Meter(budget)))
        tool.meter.start(budget)
        return tool

    def give_back(self, tool: Tool) -> None:
        if tool.meter.spent <= _MOST_STEPS_KEPT:
            self._idle.append(tool)


_counters = Lender(lambda counter: counter)
borrow, give_back = _counters.borrow, _counters.give_back
