"""Each problem, from its input to its output. docs/contest-problems.md has the statements."""

import io

from demine.board import COVERED, FLAG, cell_name
from demine.errors import ImpossiblePosition, LimitExceeded
from demine.judge import players
from demine.judge.reader import Case, Dialect, read_grids
from demine.rules.knowledge import Knowledge
from demine.support.wording import all_digits


def _packing(meanings: dict[str, int]) -> bytes:
    """The table that translates a problem's symbols into the cells that the kernels read."""
    codes = {str(clue): clue for clue in range(9)} | meanings
    return bytes.maketrans("".join(codes).encode(), bytes(code % 256 for code in codes.values()))


def oyster(text: str) -> str:
    """How far do four strategies get? Gives each board as their player leaves it."""
    packing = _packing({"_": COVERED, "*": COVERED})
    knowledge = Knowledge()
    output = io.StringIO()
    for grid in read_grids(text, Dialect(("height", "width"), "_*")):
        knowledge.load(grid.symbols.translate(packing), grid.width, grid.height, False)
        numbers = players.true_numbers(knowledge, grid.symbols)
        clue = players.wrong_clue(knowledge, numbers)
        if clue >= 0:
            raise _impossible(grid, knowledge, clue, f"but the * around it number {numbers[clue]}")
        players.play_oyster(knowledge, numbers, grid.symbols.count(b"*"))
        output.write(players.final_board(knowledge, grid.symbols))
    return output.getvalue()


def doge(text: str) -> str:
    """How many safe cells does a beginner find? Gives `Case #x: y` for each board."""
    packing = _packing({"#": COVERED, "P": FLAG, "_": 0})
    knowledge = Knowledge()
    output = io.StringIO()
    for grid in read_grids(text, Dialect(("size",), "#P_")):
        knowledge.load(grid.symbols.translate(packing), grid.width, grid.height, True)
        safe = players.play_doge(knowledge)
        if knowledge.conflict >= 0:
            cause = "which the flags and clues around it rule out"
            raise _impossible(grid, knowledge, knowledge.conflict, cause)
        output.write(f"Case #{grid.number}: {safe}\n")
    return output.getvalue()


def count(text: str, *, budget: int | None = None) -> str:
    """How many layouts fit? Gives the exact number for each board. `budget` is for each, too."""
    from demine.grid.lending import borrow, give_back  # The other two start sooner without it.

    packing = _packing({"_": COVERED})
    dialect = Dialect(("height", "width", "mines"), "_")
    for _ in read_grids(text, dialect):
        pass  # A count can be long, so find any fault in the input first.
    output = io.StringIO()
    for grid in read_grids(text, dialect):
        counter = borrow(budget)
        counter.knowledge.load(grid.symbols.translate(packing), grid.width, grid.height, False)
        try:
            layouts = counter.exact_count(grid.mines) if grid.mines <= len(grid.symbols) else 0
        except LimitExceeded as error:
            raise error.within(f"{_place(grid)}: ") from None
        give_back(counter)
        output.write(f"{all_digits(layouts)}\n")
    return output.getvalue()


def _impossible(grid: Case, knowledge: Knowledge, clue: int, cause: str) -> ImpossiblePosition:
    cell = knowledge.cell(clue)
    return ImpossiblePosition(
        f"{_place(grid)}: {cell_name(cell)} shows {knowledge.number[clue]}, {cause}", clues=[cell]
    )


def _place(grid: Case) -> str:
    return f"board {grid.number} (line {grid.line})"
