"""What the lines round a grid say of its size, its mine total and its walls.

A total closes all four sides, so only a header or a label gives one. A counter, or a number in a
sentence, may be of a larger board or of something else, and is only offered.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from demine.errors import Note, Remedy
from demine.formats.text.known import has_size
from demine.formats.text.lines import TextLine
from demine.formats.text.marks import FLAGS, NUMBERS
from demine.position.walls import check_walls

_LONGEST_STATEMENT = 300  # Characters.
_NUMBER = "(?:0|[1-9][0-9]{0,5})"
_BARE_NUMBERS = re.compile(rf"{_NUMBER}(?:[\s,;xX\u00d7]{{1,5}}+{_NUMBER}){{0,2}}")
_COUNT = r"(?<![\w.,/-])([0-9]{1,3},[0-9]{3}|[0-9]{1,6})(?![\w/%-]|[.,:][0-9])"
_MINES = r"(?:mines?|bombs?)"
_LEFT = r"(?:left|remain\w*|unflagged|more|to go|to find)"
_SIZE = r"(?<![0-9])([0-9]{1,3}) ?(?:[x\u00d7]|by) ?([0-9]{1,3})(?![0-9])"
# A field starts and ends with its line, with punctuation, with a wide gap or with another field.
_FIELD_START = r"(?:^\s*|[^\w\s]\s*|[0-9]s?\s+|\s\s|\t)"
_FIELD_END = rf"(?=\s*$|\s*[^\w\s]|\s\s|\t| \w+ ?[:=])(?!\W*{_LEFT}\b(?!\W*[0-9]))"

# As in "Mines: 4" and "mine_count = 4". The field may stand among others.
_LABEL = re.compile(
    rf"{_FIELD_START}(?:(?:total )?(?:number of|# of|num|n|total)[ _-]?)?{_MINES}"
    rf"(?:[ _-]?(?:total|count))? ?[:=] *+{_COUNT}{_FIELD_END}"
)
# As in "9x9x10" and "9x9 board with 10 mines".
_SIZE_AND_TOTAL = re.compile(
    rf"{_SIZE}(?:[x\u00d7/]([0-9]{{1,6}})\b|(?: board| grid| field)?(?:,? with|,| -|:)? \(?"
    rf"{_COUNT} {_MINES}{_FIELD_END})"
)
# As in "Flagged 0 of 4 mines" and "Mines: 0/4", as the whole of a line.
_PART_AND_TOTAL = re.compile(
    rf"(?=.*{_MINES})\W*+(?:(?:flagged|marked|found|{_MINES}|{_LEFT}):? )*+([0-9]{{1,6}})"
    rf"(?: of | ?/ ?)([0-9]{{1,6}})(?: (?:flagged|marked|found|{_MINES}|{_LEFT}))*+\W*+"
)
_COUNTER = re.compile(
    rf"{_COUNT} (?:{_LEFT} {_MINES}|{_MINES} (?:are |is |still )?{_LEFT})\b"
    rf"|(?:{_LEFT}[ _-]?{_MINES}|{_MINES}[ _-]?(?:{_LEFT}|counter)|\U0001f4a3)\W*?x? ?{_COUNT}"
    rf"|\U0001f4a3 ?x([0-9]{{1,6}})"
)
_MENTION = re.compile(rf"{_COUNT} (?:\w+ )?{_MINES}\b|(?:{_MINES}|total)\W*?(?: is )?{_COUNT}")
_SIDE = re.compile(r"\b(?:rows|cols|columns|width|height) ?[:=] *+([0-9]{1,3})\b")
_TIMER = re.compile(r"\btimer?\b")
_WALLS = re.compile(r"no mine total, walls: ((?:all|none|top|bottom|left|right|[ ,])++)")


@dataclass(frozen=True, slots=True)
class Statement:
    """A `count` of mines on a line of the post, and the size and walls that the post gives."""

    line_number: int = 0
    count: int | None = None
    is_total: bool = False  # Whether it is stated as the total, and not merely likely to be.
    is_counter: bool = False  # Whether it leaves out the flags.
    flags: tuple[int, ...] = ()  # It is the total only if the grid has one of these many flags.
    size: tuple[int, ...] = ()  # Either way round.
    walls: frozenset[str] | None = None

    def fits(self, cells: list[str]) -> bool:
        return not self.size or has_size(cells, self.size)

    def total_of(self, cells: list[str]) -> tuple[int | None, list[str]]:
        """The total, if the post states it of just this grid. Otherwise a note offers the count."""
        if self.count is None:
            return None, []
        marks, where = "".join(cells), f"line {self.line_number}"
        is_bitmap = set(marks) <= set("01")
        may_be_mines = [mark for mark in marks if is_bitmap or mark not in NUMBERS]
        if self.count > len(may_be_mines):
            return None, [f"Left out the {self.count} of {where}: it needs a larger board."]
        flags = [mark for mark in marks if mark in FLAGS]
        if self.is_total and self.fits(cells) and (not self.flags or len(flags) in self.flags):
            return self.count, [f"Took the mine total, {self.count}, from {where}."]
        cause = f"The {self.count} of {where} may not be the total of just this grid."
        setting = "mines_left" if self.is_counter else "mines"
        remedy = Remedy("If the grid is the whole board, give {}", setting, self.count)
        return None, [Note(f"{cause} {{}}.", remedy)]


def in_numbers(lines: list[TextLine], start: int) -> Iterator[tuple[int, Statement]]:
    """Where bare numbers from `start` on may stop, and what they then say: a total or a size.

    They take one line or two, as in `10`, `9 9`, `9 9 10` and `9 9 / 10`. The longer comes first.
    """
    numbers = []
    for line in lines[start : start + 2]:
        if line.is_enclosed or not _BARE_NUMBERS.fullmatch(text := line.text.strip(' \t,;"')):
            break
        numbers.append([int(number) for number in re.findall("[0-9]+", text)])
    for count in range(len(numbers), 0, -1):
        parts = sorted(numbers[:count], key=len, reverse=True)
        if count == 2 and [len(part) for part in parts] not in ([2, 1], [1, 1]):
            continue
        values = [value for part in parts for value in part]
        total = values.pop() if len(values) % 2 == 1 else None  # A size is a pair.
        # A lone number just under words, as in "Score" and then "12", belongs to them.
        is_under_words = start > 0 and lines[start - 1].number + 1 == lines[start].number
        is_total = total is not None and (bool(values) or not is_under_words)
        number = lines[start + count - 1].number
        yield start + count, Statement(number, total, is_total, size=tuple(values))


def in_words(lines: list[TextLine]) -> Statement:
    """The surest thing that the prose says of the mines, with the first size that it names."""
    prose = {
        line.number: line.text.lower().replace("**", "")
        for line in lines
        if len(line.text) <= _LONGEST_STATEMENT and (line.has_word or _is_counter(line))
    }
    sizes = (found for text in prose.values() if (found := re.search(_SIZE, text)))
    size = next((tuple(map(int, found.groups())) for found in sizes), ())
    if len(sides := _SIDE.findall("\n".join(prose.values()))) == 2:
        size = tuple(map(int, sides))
    for text in prose.values():
        if walls := _WALLS.search(text):
            return Statement(size=size, walls=check_walls(walls[1]))
    said = [one for number, text in prose.items() if (one := _said(number, text))]
    surest = max(said, key=lambda one: (one.is_total, one.is_counter), default=Statement())
    agree = all(one.count == surest.count for one in said if one.is_total)
    return replace(surest, size=surest.size or size, is_total=surest.is_total and agree)


def _is_counter(line: TextLine) -> bool:
    return _COUNTER.match(line.text.strip()) is not None and len(line.tokens) < len(line.marks)


def _said(number: int, text: str) -> Statement | None:
    if found := _PART_AND_TOTAL.fullmatch(text):
        part, total = map(int, found.groups())
        return Statement(number, total, is_total=True, flags=(part, total - part))
    if (found := _LABEL.search(text)) and not re.search(rf"{_LEFT}\W*$", text[: found.start() + 1]):
        # Beside a timer it may be the game's counter, which is the total only before any flag.
        is_status = _TIMER.search(text) is not None and "flag" not in text
        flags = (0,) if is_status else ()
        return Statement(number, _count(found), is_total=True, is_counter=is_status, flags=flags)
    if found := _SIZE_AND_TOTAL.search(text):
        return Statement(number, _count(found), is_total=True, size=(int(found[1]), int(found[2])))
    if found := _COUNTER.search(text):
        return Statement(number, _count(found), is_counter=True)
    found = _MENTION.search(text)
    return Statement(number, _count(found)) if found else None


def _count(found: re.Match[str]) -> int:
    """Each pattern has the count in the last of its groups that matched."""
    return int(found[found.lastindex or 0].replace(",", ""))
