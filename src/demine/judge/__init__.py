"""The three contest problems. Each takes a judge's input and gives its exact output."""

from demine.judge.problems import count, doge, oyster

__all__ = ["count", "doge", "oyster"]
