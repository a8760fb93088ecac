"""Checks the facts that a step's sentences state, against the board and the earlier steps."""

import re

CELL = r"r\d+c\d+"
CELLS = rf"{CELL}(?:(?:, | and | or ){CELL})*"
COUNT = r"(?:[Oo]ne|\d[\d,]*)"


def cells_in(words):
    return {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", words)}


def count_in(word):
    return 1 if word.lower() == "one" else int(word.replace(",", ""))


def check_claims(checker, steps):
    known = dict(checker.given)
    for step in steps:
        # Past a supposition the words describe another board.
        words = re.split(r"Suppose |If r\d", " ".join([step.text, *step.details]))[0]
        check_clues(checker, known, words)
        check_total(checker, known, words)
        known |= dict.fromkeys(step.cells, int(step.verdict == "mine"))


def check_clues(checker, known, words):
    demand = rf"at ({CELL}) needs ({COUNT}) (more )?mines?,? (?:in|among) ({CELLS})"
    listed, needed, spare = [], 0, 0
    for name, need, more, cells, safe in re.findall(rf"{demand}(?:, leaving ({COUNT}))?", words):
        (clue,) = cells_in(name)
        found = sum(known.get(cell, 0) for cell in checker.around[clue])
        assert (count_in(need), bool(more)) == (checker.numbers[clue] - found, found > 0)
        assert cells_in(cells) == checker.around[clue] - known.keys()
        assert not safe or count_in(safe) == len(cells_in(cells)) - count_in(need)
        listed += cells_in(cells)
        needed += count_in(need)
        spare += len(cells_in(cells)) - count_in(need)
    for cells in re.findall(rf"only ({CELLS}) (?:is|are) listed twice", words):
        assert cells_in(cells) == {cell for cell in listed if listed.count(cell) > 1}
    for safe in re.findall(rf"(?:makes|leave) ({COUNT}) safe cell", words):
        assert count_in(safe) == spare
    for excess, noun in re.findall(
        rf"is ({COUNT}) too many unless they share \S+ (\w{{4}})", words
    ):
        left = checker.mines - sum(known.values())
        safe_left = len(checker.covered) - len(known) - left
        assert count_in(excess) == (needed - left if noun == "mine" else spare - safe_left)


def check_total(checker, known, words):
    found, places = sum(known.values()), len(checker.covered) - len(known)
    left = checker.mines - found
    for pattern, truth in [
        (rf"({COUNT}) of the \S+ mines (?:is|are) known", found),
        (rf"known, which leaves ({COUNT})", left),
        (rf"({COUNT}) cells? left to choose from", places),
        (rf"only ({COUNT}) can be safe", places - left),
        (rf"it takes at least ({COUNT})", left),
    ]:
        assert all(count_in(word) == truth for word in re.findall(pattern, words))
