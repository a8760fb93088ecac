"""Brute force, sharing no code with demine. A grid is rows of 0-8, -1 (covered) or -2 (flag)."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product


def cells_of(grid):
    return list(product(range(len(grid)), range(len(grid[0]))))


def number_at(cell, layout):
    return sum(max(abs(cell[0] - row), abs(cell[1] - column)) == 1 for row, column in layout)


def layouts(grid, mines, trust_flags=False, clues=None):
    """Every set of `mines` cells that fits the grid, or just the given clues of it."""
    covered = [(row, column) for row, column in cells_of(grid) if grid[row][column] < 0]
    if clues is None:
        clues = [cell for cell in cells_of(grid) if cell not in covered]
    flags = {(row, column) for row, column in covered if trust_flags and grid[row][column] == -2}
    return [
        frozenset(layout)
        for layout in combinations(covered, mines)
        if flags.issubset(layout)
        and all(number_at((row, column), layout) == grid[row][column] for row, column in clues)
    ]


def totals(grid, trust_flags=False, clues=None):
    """The mine totals for which some layout fits."""
    covered = sum(code < 0 for row in grid for code in row)
    return [mines for mines in range(covered + 1) if layouts(grid, mines, trust_flags, clues)]


def win_chances(grid, mines):
    """By covered cell, the chance to win by opening it and then playing perfectly."""
    covered = frozenset((row, column) for row, column in cells_of(grid) if grid[row][column] < 0)

    def wins_after(cell, possible, closed):
        by_number = {}
        for layout in possible:
            if cell not in layout:
                by_number.setdefault(number_at(cell, layout), set()).add(layout)
        return sum(wins(frozenset(part), closed - {cell}) for part in by_number.values())

    @cache
    def wins(possible, closed):
        if len(possible) == 1:
            return 1
        return max(wins_after(cell, possible, closed) for cell in closed)

    possible = layouts(grid, mines)
    return {cell: Fraction(wins_after(cell, possible, covered), len(possible)) for cell in covered}
