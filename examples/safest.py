"""A policy to start from: always open the cell that is least likely to hold a mine.

From the top of the checkout:

    demine simulate beginner --seed 1 --policy examples.safest:choose --against best
"""

import numpy as np

import demine


def choose(position: demine.Position) -> tuple[int, int]:
    """A covered cell, as (row, column) from 0. On an untouched board this is the top left."""
    risk = np.where(position.cells < 0, demine.analyze(position).probabilities, np.inf)
    return divmod(int(risk.argmin()), position.width)
