"""The characters that stand for cells."""

import re
from collections import Counter
from itertools import takewhile
from string import ascii_lowercase

from demine.board import COVERED, FLAG, HOLE

CLUES = "12345678"
NUMBERS = frozenset(f"0{CLUES}")  # What an open cell may show.
EMPTY = "␣"  # Put in for a cell that was left blank.
FAINT = f"._-{EMPTY}·•∙⋅‧◦"
SQUARES = "■□▢▣▦▧▨▩▪▫◻◼◽◾⬛⬜🔲🔳█▓▒░☐🟥🟦🟧🟨🟩🟪🟫⏹"
BLANKS = FAINT + SQUARES  # Covered cells to some writers, open zeros to others.
BOMBS = "💣💥✹✱✸☀¤"
COVERS = "Hh?#XxUum❓❔"
FLAGS = f"FfPp*M!⚑⚐🚩🏁🏳🏴⛳▶►{BOMBS}"
CODES = {
    **{str(clue): clue for clue in range(9)},
    **dict.fromkeys(COVERS, COVERED),
    **dict.fromkeys(FLAGS, FLAG),
    "~": HOLE,
}
KNOWN_MARKS = frozenset("".join(CODES) + BLANKS)

# Other punctuation divides cells or rows, and never stands for one.
_MAY_BE_MARK = re.compile(r"[A-Za-z9+@$%&^\u2190-\u24ff\u2580-\u2bff\U0001f000-\U0001faff]")
_NEVER_NAMES = "ilo"  # Writers pass over these, which look like digits.


def foreign_marks(cells: str) -> set[str]:
    """The unknown marks that may be a writer's own. One that is used only once may be a slip."""
    counts = Counter(cells)
    unknown = counts.keys() - KNOWN_MARKS
    return {mark for mark in unknown if counts[mark] > 1 and _MAY_BE_MARK.fullmatch(mark)}


def cell_names(cells: str) -> set[str]:
    """The letters that name covered cells, if there are any: a, b, c and so on, once each."""
    counts = Counter(cells)
    unknown = counts.keys() - KNOWN_MARKS
    for letters in (ascii_lowercase, ascii_lowercase.upper()):
        if unknown and unknown <= set(letters):
            last = letters.index(max(unknown))
            run = letters[:last] + "".join(takewhile(lambda one: counts[one] == 1, letters[last:]))
            needed = {one for one in run if one not in CODES and one.lower() not in _NEVER_NAMES}
            if all(counts[one] == 1 for one in needed | unknown):
                return {one for one in run if counts[one] == 1}
    return set()
