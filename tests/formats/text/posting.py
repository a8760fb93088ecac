"""Real positions, written out as people post them. None of this shares code with the reader."""

import json
from itertools import product
from string import ascii_uppercase

import numpy as np

from demine import Game

KEYCAP = "\ufe0f\u20e3"
# Covered, flag and zero.
ALPHABETS = [
    "HF0", "#F.", "?*-", "x!0", "XF_", "-F0", ".P0", "_F.", ".F-", "■⚑0", "◼⚑·", "□F0", "⬛🚩⬜",
    "⬜🚩⬛", "🟦🚩0", "█F░", ["-1", "-2", "0"],
]  # fmt: skip
LETTERS = [*ascii_uppercase, *("A" + letter for letter in ascii_uppercase)]
NUMBERINGS = {
    "from 0": lambda count: [str(at) for at in range(count)],
    "from 1": lambda count: [str(at + 1) for at in range(count)],
    "letters": lambda count: LETTERS[:count],
    "small letters": lambda count: [letter.lower() for letter in LETTERS[:count]],
}


def played(random):
    """A position with clues, zeros, covered cells and flags."""
    while True:
        width, height = random.choice([(random.randint(4, 14), random.randint(4, 12)), (30, 16)])
        size = f"{width}x{height}x{width * height // 6}"
        game = Game(size, seed=random.randrange(10**9), first_click="opening")
        game.open((random.randrange(height), random.randrange(width)))
        if not game.over:
            game.flag(random.choice(sorted(game.layout.mines)))
            if (game.position.cells == -1).sum() > 3:
                return game.position


def spelt(position, alphabet):
    marks = dict(zip((-1, -2, 0), alphabet, strict=True))
    return [[marks.get(code, str(code)) for code in row] for row in position.cells.tolist()]


def labelled(rows, random, corner=""):
    columns = random.choice(list(NUMBERINGS.values()))(len(rows[0]))
    names = random.choice(list(NUMBERINGS.values()))(len(rows))[:: random.choice([1, 1, -1])]
    top, bottom, left, right = random.choice([*product([0, 1], repeat=4), *[(1, 0, 1, 0)] * 8])
    heading = [corner] * left + columns + [corner] * right
    body = [[name] * left + row + [name] * right for name, row in zip(names, rows, strict=True)]
    return [heading] * top + body + [heading] * bottom


def spaced(rows, random):
    rows = labelled(rows, random)
    width = max(len(cell) for row in rows for cell in row) + random.randint(1, 2)
    return ["".join(cell.rjust(width) for cell in row) for row in rows]


def spreadsheet(rows, random):
    delimiter = random.choice(",;\t")
    return [delimiter.join(row) for row in labelled(rows, random)]


def markdown(rows, random):
    rows = labelled(rows, random)
    if random.random() < 0.5:
        rows.insert(0, [""] * len(rows[0]))
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    rule = random.choice([":-:", "---", " --- ", ":---"])
    return [lines[0], "|" + "|".join([rule] * len(rows[0])) + "|", *lines[1:]]


def boxes(rows, random):
    across, down, crossing = random.choice(["-|+", "─│┼", "═║╬", "-|-", "-||"])
    rule = crossing + (across * 4 + crossing) * len(rows[0])
    lines = [down + "".join(f" {cell:>2} {down}" for cell in row) for row in rows]
    margin = ""
    if random.random() < 0.5:
        lines, margin = [f"{at:>2} {line}" for at, line in enumerate(lines, 1)], "   "
    heading = [margin + "".join(f"{name:>4} " for name in LETTERS[: len(rows[0])])]
    ruled = [part for line in lines for part in (line, margin + rule)]
    return [*heading * random.randint(0, 1), margin + rule, *ruled]


def framed(rows, random):
    across, down, corners = random.choice([("-", "|", "++++"), ("─", "│", "┌┐└┘")])
    width = max(len(cell) for row in rows for cell in row)
    gap, padding = random.choice([(" ", " "), ("  ", " "), *[("", ""), ("", " ")] * (width == 1)])
    insides = [padding + gap.join(cell.rjust(width) for cell in row) + padding for row in rows]
    rule = across * len(insides[0])
    lines = [f"{down}{inside}{down}" for inside in insides]
    return [corners[0] + rule + corners[1], *lines, corners[2] + rule + corners[3]]


def bracketed(rows, random):
    return ["".join(f"[{cell}]" for cell in row) for row in rows]


def listed(rows, random):
    if rows[0][0].lstrip("-").isdigit() and all(c.lstrip("-").isdigit() for r in rows for c in r):
        numbers = [[int(cell) for cell in row] for row in rows]
        forms = [str(numbers), str(np.array(numbers)), repr(np.array(numbers, float))]
        forms += [f"board = np.{np.array(numbers, np.int8)!r}", json.dumps(numbers, indent=1)]
        forms += ["int b[][30] = " + str(numbers).replace("[", "{").replace("]", "}") + ";"]
        return random.choice(forms).splitlines()
    strings = ["".join(row) for row in rows]
    forms = [str(rows), "\n".join(map(str, rows)), str(strings), str(tuple(map(tuple, rows)))]
    return random.choice([*forms, json.dumps(strings, indent=2, ensure_ascii=False)]).splitlines()


def keycaps(rows, random):
    gap = " " if "-1" in [cell for row in rows for cell in row] else random.choice(["", " "])
    return [gap.join(cell + KEYCAP * cell.isdigit() for cell in row) for row in rows]


KINDS = [spaced, spreadsheet, markdown, boxes, framed, bracketed, listed, keycaps]
BORDERED = [markdown, boxes, framed, bracketed]
TOTALS = [
    "{mines}",
    "{width} {height}\n{mines}",
    "{height} {width}\n{mines}",
    "{height} {width} {mines}",
    "{width}x{height}\n{mines}",
    "{width}x{height}x{mines}",
    "Mines: {mines}",
    "{width} x {height} board with {mines} bombs",
    "Time: 31   Flags: 1   Mines: {mines}",
    "Flagged 1 of {mines} mines",
]


def post(position, kind, random):
    """The text, and the total to give with it."""
    has_blanks = kind in BORDERED and random.random() < 0.3
    lines = kind(spelt(position, "#F " if has_blanks else random.choice(ALPHABETS)), random)
    total = random.choice([None, random.choice(TOTALS)])
    if total is not None:
        facts = {name: getattr(position, name) for name in ("width", "height", "mines")}
        lines[:0] = total.format(**facts).splitlines()
    if random.random() < 0.3:
        lines = ["Stuck again (second time today), any ideas?", "```", *lines, "```", "Thanks!"]
    if random.random() < 0.2:
        lines = [f"> {line}" for line in lines]
    return random.choice(["\n", "\r\n"]).join(lines), position.mines if total is None else None
