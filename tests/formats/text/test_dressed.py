"""A fragment in any dressing gives the clean position or a refusal, and never another position."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demine import FormatError, Position, read
from tests.formats.text import posting

# Covered, flag and zero. None of them is also a bullet or a rule, which no reader could tell apart.
ALPHABETS = ["HF0", "#F0", "?F0", "#F.", "■⚑0"]
PROSE = [
    "Is there a safe move here?",
    "I have played this since 2019, and my best is 87 seconds.",
    "2024 was my best year",
    "Score total: 5",
    "Score: 1200",
    "3 mines left",
    "Mines remaining: 2",
    "There are 4 mines in total.",
    "I lost 3 games on 30x16 with 99 mines",
    "I think that 2 of 3 mines are on the left",
    "Time: 1:23",
    "**Update 2:** still stuck at r2c3",
    "# Game 3",
    "- tried the 1-2-1 pattern",
    "Thanks!",
]
STRAYS = ["2024", "2024-01-05", "12:30", "Hmm?", "!!!", "----", "***", "3/10"]
LABELS = [lambda at: str(at), lambda at: str(at + 1), lambda at: chr(ord("A") + at)]


def crop(random):
    """A part of a real position, with a clue and a covered cell."""
    cells = posting.played(random).cells
    while True:
        height, width = (random.randint(3, min(side, 9)) for side in cells.shape)
        top, left = (
            random.randint(0, spare) for spare in (len(cells) - height, len(cells.T) - width)
        )
        part = cells[top : top + height, left : left + width]
        if (part == -1).any() and (part > 0).any():
            return Position(part)


def bare(rows, random):
    gap = random.choice(["", " "])
    return [gap.join(row) for row in rows]


def row_labels(rows, random):
    label, form = random.choice(LABELS), random.choice(["|", " | ", ": ", ") ", ". ", "   "])
    return [label(at) + form + line for at, line in enumerate(bare(rows, random))]


def heading_over_a_rule(rows, random):
    label = random.choice(LABELS)
    heading, *lines = bare([[label(at) for at in range(len(rows[0]))], *rows], random)
    return [heading, random.choice("-=_") * len(heading), *lines]


def both_labels(rows, random):
    across, down = random.choice(LABELS), random.choice(LABELS)
    bar = random.choice([" ", "|", " | "])
    heading, *lines = bare([[across(at) for at in range(len(rows[0]))], *rows], random)
    rule = random.choice([[], ["-" * (1 + len(bar) + len(heading))]])
    lines = [down(at) + bar + line for at, line in enumerate(lines)]
    return [" " * (1 + len(bar)) + heading, *rule, *lines]


def unmarked_labels(rows, random):
    """Labels on one side, written just as clues are."""
    label = random.choice(LABELS)
    if random.random() < 0.5:
        return bare([[label(at) for at in range(len(rows[0]))], *rows], random)
    return [" ".join([label(at), *row]) for at, row in enumerate(rows)]


def table(rows, random):
    if random.random() < 0.5:
        label = random.choice(LABELS)
        rows = [[label(at), *row] for at, row in enumerate(rows)]
        rows.insert(0, ["", *map(random.choice(LABELS), range(len(rows[0]) - 1))])
    elif random.random() < 0.5:
        rows = [[""] * len(rows[0]), *rows]
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return [lines[0], "|" + f"{random.choice(['---', ':-:'])}|" * len(rows[0]), *lines[1:]]


def marked_cells(rows, random):
    wrapper = random.choice(["**", "`", "_"])
    rows = [[f"{wrapper}{cell}{wrapper}" if cell in "12" else cell for cell in row] for row in rows]
    return [" ".join(row) for row in rows]


def marked_rows(rows, random):
    wrapper = random.choice(["**", "*", "__", "_", "`", "***", ""])
    bullet = random.choice(["", "", "- ", "* ", "+ ", "1. ", "{}. "])
    lines = (wrapper + line + wrapper for line in bare(rows, random))
    return [bullet.format(at) + line for at, line in enumerate(lines, 1)]


GRIDS = [bare, row_labels, heading_over_a_rule, both_labels, unmarked_labels, table]
GRIDS += [marked_cells, marked_rows, posting.framed, posting.boxes]


def posted(lines, random, remarks):
    if random.random() < 0.2:
        lines = [part for line in lines for part in (line, "")][:-1]
    if random.random() < 0.3:
        lines = [random.choice(["```", "```text"]), *lines, "```"]
    gap = [""] * random.randint(0, 1)
    before, after = (random.sample(remarks, random.randint(0, 2)) for _ in range(2))
    quote = random.choice(["", "", "> ", "    "])
    return "\n".join(quote + line for line in [*before, *gap, *lines, *gap, *after])


def dressed(random, grid, remarks):
    position = crop(random)
    rows = posting.spelt(position, random.choice(ALPHABETS))
    return position, posted(grid(rows, random), random, remarks)


@given(st.integers(0, 2**32), st.sampled_from(GRIDS))
def test_a_dressed_fragment_is_the_clean_one_or_is_refused(seed, grid):
    position, text = dressed(Random(seed), grid, PROSE + STRAYS)
    try:
        found = read(text)
    except FormatError:
        return
    assert found == position, text


@pytest.mark.parametrize("grid", [grid for grid in GRIDS if grid is not unmarked_labels])
def test_an_ordinary_dressing_is_read(grid):
    """The one refusal allowed is of what could be read in two ways, and it is rare."""
    refusals = []
    for seed in range(40):
        position, text = dressed(Random(seed), grid, PROSE)
        try:
            assert read(text) == position, text
        except FormatError as error:
            refusals.append(str(error))
    assert len(refusals) <= 2
    assert all(" may be " in refusal for refusal in refusals)
