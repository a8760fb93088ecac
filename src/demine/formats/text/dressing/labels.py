"""Row and column labels, in digits or letters, on any sides.

A *heading* is a line of column labels, and a *margin* is the first or last item of every row.
Labels count up or down. Most also show what they are, by their spelling or by where they stand.
Those that are written just as clues are must be told from clues by the game's rules.
"""

import re
from collections import Counter
from itertools import pairwise

from demine.board import MAX_SIDE
from demine.formats.text.dressing.blanks import filled
from demine.formats.text.known import Known
from demine.formats.text.lines import DELIMITER, TOKEN, Line, marks_in
from demine.formats.text.marks import CLUES, EMPTY, KNOWN_MARKS, cell_names
from demine.formats.text.meanings import oddities

_NUMBER = re.compile(r"(?:[rcxy]|row|col)?([0-9]{1,3})(?:\.0++|[:.)])?", re.IGNORECASE)
_LETTERS = re.compile(r"([a-z]{1,2})[:.)]?", re.IGNORECASE)
_DIGITS = frozenset(f"0{CLUES}")
_LONGEST_RUN = 5  # Real clues hardly ever count up further along a whole side.
_AMBIGUOUS = "these numbers may be {} labels or clues: remove them, or add a header"


def without_labels(lines: list[Line], known: Known) -> tuple[list[Line], list[str]]:
    """The rows, and the sides that had labels."""
    rows = _filled_under_heading(lines)
    for side in ("top", "bottom"):
        line, others = (rows[0], rows[1:]) if side == "top" else (rows[-1], rows[:-1])
        if not (labels := heading(line)) or not others:
            continue
        is_repeated = side == "top" and len(others) > 1 and others[-1].marks == line.marks
        body = others[:-1] if is_repeated else others
        if not (margins := _crossing(line, labels, body, known)):
            if not _is_heading(line, labels, body, rows, side, known):
                continue
            if is_repeated and not _is_repeat(labels, others, body, "bottom", known):
                body = others
            margins = ["left"] * _has_numbered_corner(labels, body, known)
        return _peeled(body, margins), [side, *margins] + ["bottom"] * (body is not others)
    return _without_margins(rows, known)


def _without_margins(rows: list[Line], known: Known) -> tuple[list[Line], list[str]]:
    labels = _margin(rows, "left")
    if not _is_margin(rows, "left", known):
        has_right = _is_margin(rows, "right", known)
        return (_peeled(rows, ["right"]), ["right"]) if has_right else (rows, [])
    rows = _peeled(rows, ["left"])
    if rows[0].is_spaced and len(rows) > 1 and _margin(rows, "right") == labels:
        body = _peeled(rows, ["right"])
        if _is_repeat(labels, rows, body, "right", known):
            return body, ["left", "right"]
    elif _is_margin(rows, "right", known):
        return _peeled(rows, ["right"]), ["left", "right"]
    return rows, ["left"]


def _is_repeat(
    labels: list[str], rows: list[Line], body: list[Line], side: str, known: Known
) -> bool:
    """Whether a side that is just like the labels opposite is labels too. It may be clues."""
    if len(labels) > _LONGEST_RUN or not set(labels) <= _DIGITS:
        return True
    return _rules_choose(rows, body, side, known)


def without_tens(lines: list[Line]) -> list[Line]:
    """Past ten columns, a heading may have its tens on a line above its units."""
    for tens, units in pairwise(lines):
        if 10 <= len(units.marks) <= MAX_SIDE and units.marks.isdigit() and _counts([*units.marks]):
            first = int(units.marks[0])
            digits = [str(column // 10 % 10) for column in range(first, first + len(units.marks))]
            each = "".join(digits)
            once = "".join(dict.fromkeys(each))
            if tens.marks in (each, each.lstrip("0"), once, once.lstrip("0")):
                return [line for line in lines if line is not tens]
    return lines


def heading(line: Line) -> list[str]:
    """The labels on a line that counts the columns. It may have a corner at each end."""
    if len(line.marks) > 4 * MAX_SIDE:
        return []
    items = _items(line)
    for before, after in ((0, 0), (1, 0), (0, 1), (1, 1)):
        labels = items[before : len(items) - after]
        corners = {*items[:before], *items[len(items) - after :]}
        is_enough = len(labels) > (2 if corners - {EMPTY} else 1)
        if is_enough and _counts(labels) and not any(map(str.isdigit, corners)):
            # In `0) 1 2` and `0 001`, a row's label and its cells happen to count.
            is_row = len({label[-1] in ":.)" for label in labels}) > 1
            is_row |= labels[-1][0] == "0" and len(labels[-1]) > len(labels[0])
            return labels if _values(labels)[0] < _values(labels)[1] and not is_row else []
    return []


def _crossing(line: Line, labels: list[str], body: list[Line], known: Known) -> list[str]:
    """The margins that a heading leaves room for, if they hold labels."""
    has_empty_field = DELIMITER.match(line.text) and not DELIMITER.match(body[0].text)
    for sides in (["left", "right"], ["left"], ["right"]):
        margins = [_margin(body, side) for side in sides]
        are_labels = all(_counts(one) and (len(one) > 1 or _starts_at_one(one)) for one in margins)
        if are_labels and min(len(_items(row)) for row in body) > len(sides):
            inner = _peeled(body, sides)
            # A spreadsheet's heading may also label columns that are empty.
            if _width(inner, known) == len(labels) or (has_empty_field and sides == ["left"]):
                return sides if _has_corner(line, labels, body, sides, known) else []
    return []


def _has_corner(
    line: Line, labels: list[str], body: list[Line], sides: list[str], known: Known
) -> bool:
    """Whether the place where a heading meets a margin shows that both are labels."""
    margin, corners = _margin(body, sides[0]), set(_items(line)) - set(labels)
    if not corners:  # With nothing to set them apart, the heading may be a row cut short.
        return body[0].is_spaced or not line.text[0].isdigit() or not margin[0].isdigit()
    if any(_counts(_margin(rows, sides[0])) for rows in ([line, *body], [*body, line])):
        return False  # The corner is this row's own label.
    if EMPTY in corners or not corners <= KNOWN_MARKS or not set(labels + margin) <= _DIGITS:
        return True
    # The corner could be a cell, and all the rest could be clues.
    is_top_left = line.number < body[0].number and _items(line)[0] in corners and "left" in sides
    if not (is_top_left and _starts_at_one(labels) and _starts_at_one(margin)):
        return False
    inner = _peeled(body, sides)
    return len(labels) > _LONGEST_RUN or _rules_choose([line, *body], inner, "top", known)


def _is_heading(
    line: Line, labels: list[str], body: list[Line], rows: list[Line], side: str, known: Known
) -> bool:
    """Whether a line that counts, over rows with no labels of their own, is a heading."""
    has_cell_corner = (set(_items(line)) - set(labels)) & KNOWN_MARKS - {EMPTY}
    if has_cell_corner or _are_names(labels, rows, body):
        return False
    is_spelt_apart = _are_no_clues(labels) or line.is_enclosed != body[0].is_enclosed
    if (width := _width(body, known)) != len(labels):
        if not is_spelt_apart or line.has_word or side == "bottom":
            return False
        if width == len(labels) + 1 and all(map(_NUMBER.fullmatch, _margin(body, "left"))):
            raise line.error("these are column labels, but the rows' labels do not count up")
        for row in body:  # A mark that is no cell may be what is wrong.
            known.alphabet.spell(row).check_cells(set())
        raise line.error(f"there are {len(labels)} column labels, but the rows have {width} cells")
    nearest = body[0] if side == "top" else body[-1]
    steps = [below.number - above.number for above, below in pairwise(body)]
    is_ruled_off = abs(nearest.number - line.number) > max(steps, default=1)
    # A Markdown table has a rule under its first row, whether that holds labels or clues.
    is_set_apart = (
        is_ruled_off and _starts_at_one(labels) and (not line.is_enclosed or len(labels) > 3)
    )
    if is_spelt_apart or (is_set_apart and (steps or _has_clue(body))):
        return True
    if line.is_spaced != nearest.is_spaced:
        return _starts_at_one(labels)
    return _is_run_of_labels(labels, rows, body, side, known, least=2 if is_ruled_off else 3)


def _has_numbered_corner(labels: list[str], body: list[Line], known: Known) -> bool:
    """Whether a heading's 0 stands above the rows' labels, which go on from 1."""
    margin = _margin(body, "left")
    if labels[0] != "0" or margin != [str(at + 1) for at in range(len(body))]:
        return False
    return _is_run_of_labels(margin, body, _peeled(body, ["left"]), "left", known, least=2)


def _is_margin(rows: list[Line], side: str, known: Known) -> bool:
    labels = _margin(rows, side)
    if not _values(labels):
        return False
    has_suffix = all(label[-1] in ":.)" for label in labels) and rows[0].is_spaced
    is_numbered = all(map(_NUMBER.fullmatch, labels))
    is_set_apart = has_suffix or (is_numbered and _stands_apart(rows, side, known))
    if not _counts(labels):
        if is_set_apart:
            raise rows[0].error("the rows' labels do not count up: a row may be lost or repeated")
        return False
    body = _peeled(rows, [side])
    if is_set_apart:
        return True
    if not set(labels) <= _DIGITS:
        is_telling = len(labels) > 2 or (len(labels) == 2 and _starts_at_one(labels))
        return is_telling and _are_no_clues(labels) and not _are_names(labels, rows, body)
    return _is_run_of_labels(labels, rows, body, side, known)


def _is_run_of_labels(
    labels: list[str], rows: list[Line], body: list[Line], side: str, known: Known, least: int = 3
) -> bool:
    """Whether digits that count along a side, and are written just as clues are, are labels."""
    if known.size:
        return not known.is_size_of(known.cells(rows))
    # Labels at the bottom or the right, or glued to the rows, are rarer than short runs of clues.
    is_usual = side == "top" or (side == "left" and rows[0].is_spaced and labels[0] < labels[-1])
    if not is_usual:
        least = _LONGEST_RUN - rows[0].is_spaced
    if len(labels) < least or not _starts_at_one(labels):
        return False
    if len(labels) > _LONGEST_RUN:
        return True
    if not _has_clue(body) or marks_in(body) <= _DIGITS:  # Without them there is nothing to solve.
        return len(labels) == _LONGEST_RUN
    return _rules_choose(rows, body, side, known)


def _rules_choose(rows: list[Line], body: list[Line], side: str, known: Known) -> bool:
    """True if the rows make more sense without this side. If they do not, both readings remain."""
    cells = known.cells(rows)
    if known.size or len(set(map(len, cells))) > 1:
        return bool(known.size) and not known.is_size_of(cells)
    if oddities(cells, known.walls) > oddities(known.cells(body), known.walls):
        return True
    kind = "column" if side in ("top", "bottom") else "row"
    raise rows[-1 if side == "bottom" else 0].error(_AMBIGUOUS.format(kind))


def _are_no_clues(labels: list[str]) -> bool:
    """Whether their spelling shows it. In a short run of digits, a 9 may be a slip."""
    return not set(labels) <= (_DIGITS if len(labels) > 3 else _DIGITS | {"9"})


def _has_clue(rows: list[Line]) -> bool:
    return not marks_in(rows).isdisjoint(CLUES)


def _are_names(labels: list[str], rows: list[Line], body: list[Line]) -> bool:
    """Letters name covered cells if they go on inside the grid, or if no other cell is covered."""
    names, inside = cell_names("".join(row.marks for row in rows)), marks_in(body)
    return set(labels) <= names and bool(names & inside - KNOWN_MARKS or inside <= _DIGITS)


def _stands_apart(rows: list[Line], side: str, known: Known) -> bool:
    """Whether every row has a wider gap beside this side's item than between its cells."""
    for row in map(known.alphabet.spell, rows):
        gaps = [len(gap.expandtabs()) for gap in re.findall(r"(?<=\S)\s++(?=\S)", row.text)]
        if not gaps or "," in row.text:
            return False
        gap = gaps.pop(0 if side == "left" else -1)
        has_bare_cells = len(row.tokens[-1 if side == "left" else 0]) > 1
        if gap <= max(gaps, default=0 if has_bare_cells else gap):
            return False
    return True


def _filled_under_heading(lines: list[Line]) -> list[Line]:
    """A heading marks out the columns, so a cell may be left blank even with no borders."""
    top, *rows = lines
    labels = heading(top)
    columns = [token.end() - 1 for token in TOKEN.finditer(top.text)][-len(labels) :]
    if len(labels) < 3 or len(columns) != len(labels) or DELIMITER.search(top.text):
        return lines
    texts = filled([row.text for row in rows], columns)
    cells = "".join(text[at] for text in texts for at in columns)
    in_grid = "".join(text[columns[0] :] for text in texts).replace(" ", "")
    if cells.count(EMPTY) < 2 or "0" in cells or cells != in_grid:
        return lines
    return [top, *(row.rewritten(text) for row, text in zip(rows, texts, strict=True))]


def _items(line: Line) -> list[str]:
    tokens = line.tokens
    return tokens if len(tokens) > 1 else list(line.marks)


def _width(rows: list[Line], known: Known) -> int:
    return Counter(map(len, known.cells(rows))).most_common(1)[0][0]


def _margin(rows: list[Line], side: str) -> list[str]:
    """The first or the last item of each row, if every row has more."""
    items = [_items(row) for row in rows]
    return [row[0 if side == "left" else -1] for row in items] if min(map(len, items)) > 1 else []


def _values(labels: list[str]) -> list[int]:
    """Letters count from 1, with AA after Z. Empty unless the labels are all of one kind."""
    if all(numbers := [_NUMBER.fullmatch(label) for label in labels]):
        return [int(number[1]) for number in numbers if number]
    if all(words := [_LETTERS.fullmatch(label) for label in labels]):
        digits = [[int(letter, 36) - 9 for letter in word[1]] for word in words if word]
        return [26 * sum(word[:-1]) + word[-1] for word in digits]
    return []


def _counts(labels: list[str]) -> bool:
    """Whether they count up or down. Single digits may go on from 9 to 0."""
    values = _values(labels)
    steps = {1 if (one, other) == (9, 0) else other - one for one, other in pairwise(values)}
    return bool(values) and steps in (set(), {1}, {-1})


def _starts_at_one(labels: list[str]) -> bool:
    """Or at 0, or at A, from either end."""
    values = _values(labels)
    return min(values[0], values[-1]) <= 1


def _peeled(rows: list[Line], sides: list[str]) -> list[Line]:
    """A label on the left becomes spaces, so that an error still has the right column."""
    peeled = []
    for row in rows:
        first, *_, last = _items(row)
        text = row.text
        if "right" in sides:
            text = re.sub(r'[,;\t]"?$', "", text[: text.rindex(last)])
        if "left" in sides:
            label = rf'^.*?{re.escape(first)}"?[,;\t]?'
            text = re.sub(label, lambda found: " " * len(found[0]), text, count=1)
        peeled.append(row.rewritten(text))
    return peeled
