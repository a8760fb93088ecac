"""Finding what counts along the sides of a grid. `labels` decides whether it is labels or cells.

A *heading* is a line that counts the columns. A *margin* is the first or the last item of every
row. A *corner* is what a heading has above a margin. Here they are `A B C`, `1 2` and `+`:

    + A B C
    1 0 1 H
    2 1 2 H
"""

import re
from itertools import pairwise
from string import ascii_uppercase

from demine.board import MAX_SIDE
from demine.formats.text.dressing.blanks import filled
from demine.formats.text.lines import DELIMITER, TOKEN, TextLine
from demine.formats.text.marks import EMPTY

SURE_COUNT = 3  # Labels. Two neighbours often count up by chance.

_NUMBER = re.compile(r"(?:[rcxy]|row|col)?([0-9]{1,3})(?:\.0++|[:.)])?", re.IGNORECASE)
_LETTERS = re.compile(r"([a-z]{1,2})[:.)]?", re.IGNORECASE)
_LONGEST_HEADING = 4 * MAX_SIDE  # Marks. A label such as `c100` has four.


def heading(line: TextLine) -> list[str]:
    """The labels of a line that counts up, as `+ A B C` does. Any other line has none."""
    if len(line.marks) > _LONGEST_HEADING:
        return []
    items = items_of(line)
    for before, after in ((0, 0), (1, 0), (0, 1), (1, 1)):  # The corners at the two ends.
        labels = items[before : len(items) - after]
        corners = {*items[:before], *items[len(items) - after :]}
        is_enough = len(labels) >= SURE_COUNT if corners - {EMPTY} else len(labels) > 1
        if is_enough and counts(labels) and not any(map(str.isdigit, corners)):
            first, second, *_ = _values(labels)
            return labels if first < second and not _is_labelled_row(labels) else []
    return []


def _is_labelled_row(items: list[str]) -> bool:
    """Whether this is a row whose label and cells happen to count, as in `0) 1 2` or `0 001`."""
    only_some_have_suffix = len(set(map(has_suffix, items))) > 1
    ends_in_cells = items[-1].startswith("0") and len(items[-1]) > len(items[0])
    return only_some_have_suffix or ends_in_cells


def margin(rows: list[TextLine], side: str) -> list[str]:
    """The first or the last item of each row. There is no margin if a row has only one item."""
    items = [items_of(row) for row in rows]
    return [row[0 if side == "left" else -1] for row in items] if min(map(len, items)) > 1 else []


def without_margins(rows: list[TextLine], sides: list[str]) -> list[TextLine]:
    """A label on the left becomes spaces, so that an error still names the right column."""
    inner = []
    for row in rows:
        first, *_, last = items_of(row)
        text = row.text
        if "right" in sides:
            text = re.sub(r'[,;\t]"?$', "", text[: text.rindex(last)])
        if "left" in sides:
            label = rf'^.*?{re.escape(first)}"?[,;\t]?'
            text = re.sub(label, lambda found: " " * len(found[0]), text, count=1)
        inner.append(row.rewritten(text))
    return inner


def without_tens(lines: list[TextLine]) -> list[TextLine]:
    """Drop the upper line of a heading that takes two, as in `000000000111 / 123456789012`."""
    for at, (tens, units) in enumerate(pairwise(lines)):
        if 10 <= len(units.marks) <= MAX_SIDE and units.marks.isdigit() and counts([*units.marks]):
            first = int(units.marks[0])
            columns = range(first, first + len(units.marks))
            each = "".join(str(column // 10 % 10) for column in columns)
            once = "".join(dict.fromkeys(each))  # Some write a ten only where it changes.
            if tens.marks in (each, each.lstrip("0"), once, once.lstrip("0")):
                return lines[:at] + lines[at + 1 :]
    return lines


def filled_under_heading(lines: list[TextLine]) -> list[TextLine]:
    """Mark the cells that were left blank, since the heading shows where the columns are.

    Both cells of column A are blank here:

        A B C
          1 H
          1 H
    """
    top, *rows = lines
    labels = heading(top)
    columns = [token.end() - 1 for token in TOKEN.finditer(top.text)][-len(labels) :]
    if len(labels) < SURE_COUNT or len(columns) != len(labels) or DELIMITER.search(top.text):
        return lines
    texts = filled([row.text for row in rows], columns)
    cells = "".join(text[at] for text in texts for at in columns)
    are_aligned = cells == "".join(text[columns[0] :] for text in texts).replace(" ", "")
    # A single blank may be a slip, and a writer who types 0 does not leave the zeros blank.
    if are_aligned and cells.count(EMPTY) > 1 and "0" not in cells:
        return [top, *(row.rewritten(text) for row, text in zip(rows, texts, strict=True))]
    return lines


def items_of(line: TextLine) -> list[str]:
    """What the separators divide a line into or, if it has none, its characters."""
    tokens = line.tokens
    return tokens if len(tokens) > 1 else list(line.marks)


def has_suffix(label: str) -> bool:
    return label.endswith((":", ".", ")"))


def are_numbers(labels: list[str]) -> bool:
    """Whether each is a number, in a form such as `3`, `3:` or `r3`."""
    return all(map(_NUMBER.fullmatch, labels))


def are_of_one_kind(labels: list[str]) -> bool:
    """Whether there are some, and they are all numbers or all letters."""
    return bool(_values(labels))


def counts(labels: list[str]) -> bool:
    """Whether they count up or down. Single digits may go on from 9 to 0."""
    values = _values(labels)
    steps = {1 if (one, other) == (9, 0) else other - one for one, other in pairwise(values)}
    return bool(values) and steps in (set(), {1}, {-1})


def counts_from_start(labels: list[str]) -> bool:
    """Whether the label at one end is 0, 1 or A."""
    values = _values(labels)
    return min(values[0], values[-1]) <= 1


def _values(labels: list[str]) -> list[int]:
    if all(numbers := [_NUMBER.fullmatch(label) for label in labels]):
        return [int(number[1]) for number in numbers if number]
    if all(words := [_LETTERS.fullmatch(label) for label in labels]):
        return [_column_number(word[1]) for word in words if word]
    return []


def _column_number(letters: str) -> int:
    """Count as a spreadsheet does: A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters.upper():
        number = number * len(ascii_uppercase) + ord(letter) - ord("A") + 1
    return number
