"""Small positions for the tests of the rules, as {cell: code}."""

from itertools import product

from hypothesis import strategies as st

from demine.board import COVERED, FLAG
from demine.rules.knowledge import Knowledge

DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


def near(cell, cells):
    return {(cell[0] + down, cell[1] + right) for down, right in DIRECTIONS} & cells.keys()


@st.composite
def positions(draw):
    """Any flags, and clues that come from one layout, but for at most one."""
    grid = list(product(range(draw(st.integers(1, 5))), range(draw(st.integers(1, 5)))))
    kinds = {cell: draw(st.sampled_from("ooo__**F")) for cell in grid}
    cells = {cell: FLAG if kinds[cell] == "F" else COVERED for cell in grid}
    for cell in grid:
        if kinds[cell] == "o":
            cells[cell] = sum(kinds[other] == "*" for other in near(cell, kinds))
    return cells | draw(st.dictionaries(st.sampled_from(grid), st.integers(0, 8), max_size=1))


def parse(*rows):
    return {
        (r, c): COVERED if symbol == "H" else int(symbol)
        for r, row in enumerate(rows)
        for c, symbol in enumerate(row)
    }


def load(cells, knowledge=None, trust_flags=False):
    knowledge = knowledge or Knowledge()
    last_row, last_column = max(cells)
    packed = bytes(cells[cell] % 256 for cell in sorted(cells))
    knowledge.load(packed, last_column + 1, last_row + 1, trust_flags)
    return knowledge


def decided(knowledge):
    """{cell: 1 for a mine or 0}, for what has been decided since loading."""
    trail = list(knowledge.trail)[: knowledge.trail_length]
    return {knowledge.cell(at): knowledge.mine[at] for at in trail if at >= 0}
