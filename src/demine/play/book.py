"""The guesses in Expert's common early positions, from `fitting.play.make_book`."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import product

import numpy as np
from numpy.typing import NDArray

from demine.board import cell_name, parse_cell
from demine.rules.knowledge import Knowledge

HEIGHT, WIDTH, MINES = 16, 30, 99
MOST_DECIDED = 24

Book = dict[str, str]
"""From the key of a position to the name of a cell."""


@cache
def shipped_book() -> Book:
    book: Book = json.loads(files("demine.play").joinpath("book.json").read_text())
    return book


def book_guess(knowledge: Knowledge, mines: int, book: Book) -> int:
    """The cell, or -1 if the position is not in the book."""
    for key, places in views(knowledge, mines):
        if key in book:
            return int(places[parse_cell(book[key])])
    return -1


def views(knowledge: Knowledge, mines: int) -> Iterator[tuple[str, NDArray[np.intp]]]:
    """The key of an early Expert position under each mirroring, and the index of each cell then.

    A key such as "r1c1=1 r16c1=2, 478 uncertain" counts the uncertain cells, since holes and
    trusted flags make another position of the same clues.
    """
    width, height, uncertain = knowledge.width, knowledge.height, knowledge.undecided_count
    is_expert = (*sorted((width, height)), mines) == (HEIGHT, WIDTH, MINES)
    if not is_expert or width * height - uncertain > MOST_DECIDED:
        return
    upright = np.arange(knowledge.size).reshape(-1, knowledge.stride)[1:-1, 1:-1]
    upright = upright if height == HEIGHT else upright.T
    numbers = np.frombuffer(knowledge.number, np.intc)
    for down, right in product((1, -1), repeat=2):
        places = upright[::down, ::right]
        shown = numbers[places]
        cells = np.argwhere(shown >= 0).tolist()
        clues = [f"{cell_name((row, column))}={shown[row, column]}" for row, column in cells]
        yield f"{' '.join(clues)}, {uncertain} uncertain", places
