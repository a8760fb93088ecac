"""The tree that a search grows: clicks, the numbers that they can show, and the clicks after.

A `share` is a part of the layouts at the start, and a `score` is a share times its worth.
"""

import cython


class Continuation:
    """A position, with a `key` for the numbers shown since the start, in whatever order.

    Its `score` starts as its `estimate`, and is revised if any of its `clicks` is tried.
    """

    def __init__(self, key: cython.ulonglong, share: cython.double) -> None:
        self.key, self.share = key, share
        self.has_safe_cell = False
        self.estimate = self.score = 0.0
        self.clicks: list[Click] = []


class Click:
    """Its share is the layouts that survive it. Until it is tried, it has only a `promise`."""

    def __init__(self, cell: cython.int, safety: cython.double, after: Continuation) -> None:
        self.cell, self.safety = cell, safety
        self.share, self.key = safety * after.share, after.key
        self.promise = 1.0  # Its rough score, as a part of that of the best click beside it.
        self.score = self.progress = 0.0
        self.numbers: list[int] = []
        self.outcomes: list[Continuation] = []

    def rescore(self) -> cython.void:
        """From its outcomes, which stand for the rare ones that were not tried too."""
        outcome: Continuation
        score = covered = 0.0
        for outcome in self.outcomes:
            score += outcome.score
            covered += outcome.share
        self.score = score * self.share / covered if covered > 0 else 0
