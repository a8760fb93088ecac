"""Made-up games, at any stage, as rows of the symbols that a skin draws."""

from itertools import product
from random import Random

from demine.board import Cell, neighbours


def played(rng: Random, width: int, height: int) -> tuple[list[str], list[list[bool]]]:
    """A game with flags or none, untouched, under way, won or lost; and where its mines are."""
    cells = list(product(range(height), range(width)))
    near = {cell: neighbours(cell, width, height) for cell in cells}
    density = rng.uniform(*rng.choice([(0.1, 0.22)] * 5 + [(0.01, 0.1), (0.2, 0.4), (0.3, 0.8)]))
    mines = set(rng.sample(cells, int(len(cells) * density)))
    clues = {cell: len(mines.intersection(near[cell])) for cell in cells if cell not in mines}
    start = min(clues, key=lambda cell: (clues[cell], rng.random()))
    reach = max(width, height) * rng.choice([0, 2, *(rng.uniform(0.1, 0.9) for _ in range(6))])
    reached = [cell for cell in cells if _apart(cell, start) < reach * rng.uniform(0.7, 1)]
    guessed = rng.sample(cells, round(len(cells) * rng.choice([0, 0, 0, 0.02, 0.05, 0.25])))
    waiting = [cell for cell in [start, *reached, *guessed] if cell in clues]
    if rng.random() < 0.03:
        waiting = []
    shown = dict.fromkeys(cells, "H")
    while waiting:
        cell = waiting.pop()
        if shown[cell] == "H":
            shown[cell] = str(clues[cell])
            waiting += near[cell] * (clues[cell] == 0)
    flagging = rng.choice([0, 0.4, 0.9, 1])
    for cell in sorted(mines):
        if any(shown[other].isdigit() for other in near[cell]) and rng.random() < flagging:
            shown[cell] = "F"
    if rng.random() < 0.12:
        shown |= {cell: "*" for cell in mines if shown[cell] == "H"}
    rows = ["".join(shown[row, column] for column in range(width)) for row in range(height)]
    return rows, [[(row, column) in mines for column in range(width)] for row in range(height)]


def with_oddities(rng: Random, rows: list[str]) -> list[str]:
    """Now and then a game has question marks, a solver's marks, or a zero that opened nothing."""
    symbols = list("".join(rows))

    def swap(olds: str, news: str, share: float) -> None:
        for at, symbol in enumerate(symbols):
            if symbol in olds and rng.random() < share:
                symbols[at] = rng.choice(news)

    if rng.random() < 0.1:
        swap("H", "?", rng.choice([0.02, 0.06]))
    if rng.random() < 0.08:
        swap("H", "%", rng.choice([0.05, 0.3, 1]))
    if rng.random() < 0.025:
        swap("H*?%", "g", 1)
    if "*" in symbols and rng.random() < 0.3:
        swap("F", "x", 0.1)
    if rng.random() < 0.02:  # A hint that shows one mine.
        swap("F", "*", 0.2)
    if rng.random() < 0.04:
        swap("12", "H", 0.05)
    width = len(rows[0])
    return ["".join(symbols[at : at + width]) for at in range(0, len(symbols), width)]


def _apart(cell: Cell, other: Cell) -> float:
    return abs(complex(*cell) - complex(*other))
