"""The three problems, word for word from their statements. Slow, and shares no code with demine."""

from itertools import combinations


def cells_of(rows):
    return {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}


def around(cell, cells):
    r, c = cell
    return {(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc} & cells.keys()


def oyster(rows):
    cells = cells_of(rows)
    mines = {cell for cell in cells if cells[cell] == "*"}
    near = {cell: around(cell, cells) for cell in cells}
    number = {cell: len(near[cell] & mines) for cell in cells}
    opened = {cell for cell in cells if cells[cell].isdigit()}
    flags = set()
    before = None
    while before != len(opened | flags):
        before = len(opened | flags)
        for clue in sorted(opened):
            covered = near[clue] - opened - flags
            lack = number[clue] - len(near[clue] & flags)
            if lack == len(covered):
                flags |= covered
            elif lack == 0:
                opened |= covered
            elif lack == 1:
                opened |= {
                    supposed
                    for supposed in covered
                    if any(
                        len(near[other] - opened - (covered - {supposed})) < number[other]
                        for other in opened
                    )
                }
        covered = cells.keys() - opened - flags
        if len(flags) == len(mines):
            opened |= covered
        elif len(covered) == len(mines) - len(flags):
            flags |= covered
    cells |= {cell: str(number[cell]) for cell in opened} | dict.fromkeys(flags, "F")
    return ["".join(cells[r, c] for c in range(len(row))) for r, row in enumerate(rows)]


def doge(rows):
    cells = cells_of([row.replace("_", "0") for row in rows])
    before = None
    while before != cells:
        before = dict(cells)
        for clue in [cell for cell in cells if cells[cell].isdigit()]:
            unknown = [cell for cell in around(clue, cells) if cells[cell] == "#"]
            known = sum(cells[cell] == "P" for cell in around(clue, cells))
            if known == int(cells[clue]):
                cells |= dict.fromkeys(unknown, "safe")
            elif known + len(unknown) == int(cells[clue]):
                cells |= dict.fromkeys(unknown, "P")
    return list(cells.values()).count("safe")


def count(rows, total):
    cells = cells_of(rows)
    clues = [(around(cell, cells), int(cells[cell])) for cell in cells if cells[cell].isdigit()]
    return sum(
        all(len(near.intersection(mines)) == number for near, number in clues)
        for mines in combinations([cell for cell in cells if cells[cell] == "_"], total)
    )


def deal(rng, height, width):
    """A true `oyster` board, with a random density of mines and of open cells."""
    density, openness = rng.uniform(0.05, 0.35), rng.uniform(0.05, 0.7)
    cells = cells_of([["_*"[rng.random() < density] for _ in range(width)] for _ in range(height)])
    for cell in cells:
        if cells[cell] == "_" and rng.random() < openness:
            cells[cell] = str(sum(cells[near] == "*" for near in around(cell, cells)))
    return ["".join(cells[r, c] for c in range(width)) for r in range(height)]
