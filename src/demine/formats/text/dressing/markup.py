"""What chats, Markdown and terminals do to a board's characters, undone."""

import html
import re
import unicodedata
from collections import Counter

from demine.board import MAX_SIDE
from demine.formats.text.header import is_header
from demine.formats.text.lines import LONGEST_ROW, TextLine
from demine.formats.text.marks import COVERS, KNOWN_MARKS

NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")

_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,60}m"  # A terminal's colours.
    r"|[\ufe0e\ufe0f\u20e3\u200b-\u200d\u2060]"  # What makes a keycap of a digit, and joiners.
    r"|\\(?=[*#_.!?~-])"  # Markdown's escapes.
    r"|(?:\\|<br ?/?>)$"  # And its line breaks.
)
_SHORT_CODE = re.compile(r":([a-z_]{3,30}):")
_NAMED = {
    **{name: str(number) for number, name in enumerate(NUMBER_NAMES)},
    "boom": "\N{COLLISION SYMBOL}",
    "question": "\N{BLACK QUESTION MARK ORNAMENT}",
    "grey_question": "\N{WHITE QUESTION MARK ORNAMENT}",
    "flag": "F",
    "triangular_flag": "F",
    **{
        unicodedata.name(mark).lower().replace(" ", "_"): mark for mark in KNOWN_MARKS if mark > "~"
    },
}
_NARROW = {
    **{0xFF01 + at: 0x21 + at for at in range(94)},  # Full-width forms, which keep columns even.
    **{0x1F1E6 + at: ord("A") + at for at in range(26)},  # Letters as emoji.
    ord("\N{IDEOGRAPHIC SPACE}"): ord(" "),
    ord("\N{NO-BREAK SPACE}"): ord(" "),
    **str.maketrans("\u2018\u2019\u201c\u201d", "''\"\""),  # Curly quotes.
    ord("\N{MINUS SIGN}"): ord("-"),
}
_QUOTE_MARKS = re.compile(r"^[ \t]*+(?:(?:>[ \t]?)++|// )")
_TAG = re.compile(r"</?(?:pre|code|p|b|tt|strong|em)>|\[/?code\]")
_QUOTED_MARK = re.compile(r"`(.)'")
_ROW_NAME = re.compile(r"^ *+row ([0-9]{1,3})\b", re.IGNORECASE)
_TENTH_LABEL = re.compile(r"(^ *+|9 ?)\N{KEYCAP TEN}")  # A label in one digit goes from 9 to 0.
# Before cells that stand apart, a bullet could be one of them: `edges` looks into that.
_BULLET = re.compile(r" *+(?:1\.(?= )|(?:[-*+\u2022]|#++)(?= ++(?:(?!-[0-9])\S\S|[|\[])))")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|~~)(?![\s,;|*_~])(.{1,600}?)(?<![\s,;|*_~])\1")
_TITLE = re.compile(r" *+(?:\*\*([^*]++)\*\* *+|#++ (\S\S.*+))")
_LONGEST_MARKED_ROW = 40 * MAX_SIDE  # Characters. An emoji's name or a colour takes up to 40.
_PIECE = re.compile(r"[^\s,;|\[\]]+")


def plain_characters(text: str) -> str:
    def mark(code: re.Match[str]) -> str:
        return _NAMED.get(code[1]) or _NAMED.get(f"large_{code[1]}", code[0])

    return _SHORT_CODE.sub(mark, _INVISIBLE.sub("", text)).translate(_NARROW)


def without_markup(lines: list[TextLine]) -> list[TextLine]:
    plain = (_plain(line) if len(line.marks) <= _LONGEST_MARKED_ROW else line for line in lines)
    lines = [line for line in plain if line.marks]
    fences = [line for line in lines if line.marks == "~~~"]
    if len(fences) == 2:
        lines = [line for line in lines if line not in fences]
    return _without_bullets(_without_emphasis(lines))


def _plain(line: TextLine) -> TextLine:
    text = plain_characters(html.unescape(_TAG.sub("", line.text)))
    text = _QUOTE_MARKS.sub("", text)
    if line.rewritten(text).is_fence:
        return line.rewritten("")
    text = _QUOTED_MARK.sub(r"\1", text).replace("`", "")
    if title := _TITLE.fullmatch(text):  # As in `**9x9x10**`.
        header = line.rewritten(title[1] or title[2])
        if is_header(header):
            return header
    # `Row 3` before a row becomes `r3`, in as many characters.
    if name := _ROW_NAME.match(text):
        rest = line.rewritten(text[name.end() :])
        if rest.marks.strip(":") and not rest.has_word:
            text = f"r{name[1]}".rjust(name.end()) + rest.text
    return line.rewritten(_TENTH_LABEL.sub(r"\g<1>0", text))


def _without_bullets(lines: list[TextLine]) -> list[TextLine]:
    """A bullet comes before every row. One that comes before only some of them is a cell."""
    rows = [line for line in lines if line.is_mostly_cells and line.is_spaced]
    bullets = {row: bullet[0] for row in rows if (bullet := _BULLET.match(row.text))}
    is_one_list = len({bullet.strip() for bullet in bullets.values()}) == 1
    if not is_one_list or 2 * len(bullets) <= len(rows):
        return lines
    items = {row: TextLine.of(row.number, row.text[len(bullets[row]) :], True) for row in bullets}
    return [items.get(line, line) for line in lines]


def _without_emphasis(lines: list[TextLine]) -> list[TextLine]:
    """Stars and underscores are emphasis if the rows are more regular without them.

    Where every row is wrapped whole, they are as regular either way: `edges` looks into that.
    """
    rows = [line for line in lines if len(line.marks) <= LONGEST_ROW and not line.has_word]
    if sum(len(row.marks) for row in rows) > MAX_SIDE**2:
        return lines  # Nobody writes so much by hand.
    bare = {row: row.rewritten(_EMPHASIS.sub(r"\2", row.text)) for row in rows}
    stars = "".join(row.marks for row in rows)
    if stars.count("*") == 4 and stars[:2] == stars[-2:] == "**":  # One bold span round all rows.
        bare = {row: row.rewritten(row.text.replace("*", "")) for row in rows}
        is_better = not set(stars).isdisjoint(COVERS)
    else:
        is_better = _irregularity(list(bare.values())) < _irregularity(rows)
    lines = [bare.get(line, line) if is_better else line for line in lines]
    return [line for line in lines if line.marks]


def _irregularity(rows: list[TextLine]) -> int:
    """How many rows have an odd width, and how many have stars or underscores glued to a cell."""
    widths = Counter(len(row.marks) for row in rows)
    pieces = (_PIECE.findall(row.text) for row in rows)
    glued = sum(
        len(row) > 1 and any(len(piece) > 1 and piece[0] in "*_~" for piece in row)
        for row in pieces
    )
    return len(rows) - max(widths.values(), default=0) + glued * len(rows)
