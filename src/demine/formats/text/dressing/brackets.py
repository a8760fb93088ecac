"""Boards in brackets: lists from a program, or a pair of brackets round each cell."""

import re
from collections.abc import Iterator

from demine.formats.text.alphabet import Alphabet
from demine.formats.text.lines import TextLine
from demine.formats.text.marks import EMPTY

_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_CELL = re.compile(r"[\[(]( *+[^\[\]()\s,]{0,2}+ *+)[\])]")
_STRING = re.compile(r"""'([^'\n]*+)'|"([^"\n]*+)\"""")
_CODE = re.compile(
    r"^[^\n({=]{1,80}+=[^\n\[({]{0,40}+(?=[\[({])"  # board = np.array(
    r"|(?<![\w.])(?:\w{1,9}+\.)?(?:array|tensor|matrix)(?=\()"
    r"|\b(?:dtype=[^\s()]++|shape=\([^()]*+\))",
    re.MULTILINE,
)
_BRACKET = re.compile(r"[\[({]|[\])}](?:[ \t]*+[,;])?")
_WHOLE_FLOAT = re.compile(r"(?<=[0-9])\.0*+(?=[\s,]|$)")
# Many programs have 9 for a mine. ms-toollib has 10 for a covered cell and 11 for a flag, and
# after a loss it has 14 for a wrong flag, and 15 and 16 for the mines that it shows.
_OTHER_CODES = {"None": "H", "null": "H", "nan": "H", "9": "*", "10": "H", "11": "F"}
_OTHER_CODES |= {"True": "*", "true": "*", "False": ".", "false": "."}
_OTHER_CODES |= dict.fromkeys(("14", "15", "16"), "F")
_OTHER_CODE = re.compile(rf"(?<![^\s,])(?:{'|'.join(_OTHER_CODES)})(?![^\s,])")
_ROW_BREAK = "\x1e"  # Between rows that share a line, and so its number.
_MOST_GROUPS = 1000  # Far more than the tallest board has rows.
_MOST_LABELS = 2  # Of a row: one at each end.
_SECOND_ARRAY = re.compile(r"[\])}]\s*+,?\s*+[\])}][^\[({]*+[\[({]\s*+[\[({]")
_COORDINATES = re.compile(r"\s*+[\[(] *+[0-9]++ *+, *+[0-9]++ *+[\])] *+(?::|=|->) *+\S++\s*+")


def without_brackets(lines: list[TextLine], alphabet: Alphabet) -> list[TextLine]:
    """The rows of `[[0, 1], [1, -1]]` or of `[0][1] / [1][H]`, each as a line of its own."""
    listed = [line for line in lines if _COORDINATES.fullmatch(line.text)]
    if len(listed) > len(lines) / 2:
        raise listed[0].error(
            "this lists one cell to a line, and its coordinates may be either way round: "
            "give the board as rows"
        )
    lines = [_cells_unwrapped(line) for line in lines]
    if sum(line.text.count(";") for line in lines) <= _MOST_GROUPS:
        lines = [row for line in lines for row in _split_at_semicolons(line)]
    text = "\n".join(line.text for line in lines)
    if text.count("[") + text.count("(") + text.count("{") > _MOST_GROUPS:
        return lines
    groups = [TextLine.of(0, _items(group, alphabet)) for group in _INNERMOST.findall(text)]
    if not text.lstrip().startswith("[["):  # Else it is a grid, whatever its marks.
        groups = [group for group in groups if alphabet.is_gridlike(group)]
    inside = sum(len(group.marks) for group in groups)
    outside = [TextLine.of(0, rest) for rest in _INNERMOST.sub("[", text).split("\n")]
    if inside <= max(1, sum(len(line.marks) for line in outside if line.is_all_cells)):
        return lines  # The brackets are prose, beside a plain grid.
    if second := _SECOND_ARRAY.search(_CODE.sub("", text)):
        line = lines[second.string.count("\n", 0, second.end())]
        raise line.error("a second grid starts here: give one board at a time")

    def as_rows(group: re.Match[str]) -> str:
        strings = [one or other for one, other in _STRING.findall(group[1])]
        if len(groups) == 1 and len(strings) > 1 and min(map(len, strings)) > 1:
            rows = _ROW_BREAK.join(f"|{string}|" for string in strings)
        elif len(groups) == 1:
            return group[1]
        else:  # NumPy wraps a long row.
            rows = _items(group[1], alphabet).replace("\n", " ").rstrip(", ")
        return f" {rows}{_ROW_BREAK}" + "\n" * group[0].count("\n") + "]"

    text = _BRACKET.sub(" ", _INNERMOST.sub(as_rows, _CODE.sub("", text)))
    return list(_renumbered(lines, text))


def _cells_unwrapped(line: TextLine) -> TextLine:
    if line.text.count("'") > 1:
        row = line.rewritten(line.text.replace("'", " ").rstrip(", "))
        return row if row.is_all_cells else line
    if "," in line.text or len(cells := _CELL.findall(line.text)) < 2:
        return line
    text = _CELL.sub(lambda cell: f" {cell[1] if cell[1].strip() else EMPTY} ", line.text)
    unwrapped = TextLine.of(line.number, text, is_enclosed=True)
    is_a_row = len(unwrapped.tokens) <= len(cells) + _MOST_LABELS and not set("[]()") & set(text)
    return unwrapped if is_a_row else line


def _split_at_semicolons(line: TextLine) -> list[TextLine]:
    """As in `[0 1 -1; 1 2 -1]`. Where semicolons divide the cells themselves, the line stays."""
    parts = [line.rewritten(part) for part in line.text.strip(" []").split(";")]
    rows = [part for part in parts if part.marks]
    are_rows = len(rows) > 1 and all(row.is_spaced and row.is_all_cells for row in rows)
    return rows if are_rows else [line]


def _items(group: str, alphabet: Alphabet) -> str:
    """A list's items as cells: out of their quotes, and with 2.0 as 2."""
    text = _STRING.sub(lambda string: (string[1] or string[2] or "").strip() or EMPTY, group)
    text = _WHOLE_FLOAT.sub("", text) if "," in text or len(text.split()) > 1 else text
    if len(TextLine.of(0, text).tokens) == 1:
        return text
    return _OTHER_CODE.sub(lambda code: alphabet.own.get(code[0], _OTHER_CODES[code[0]]), text)


def _renumbered(lines: list[TextLine], text: str) -> Iterator[TextLine]:
    for line, content in zip(lines, text.split("\n"), strict=False):
        *enclosed, rest = content.split(_ROW_BREAK)
        for row in [
            *(TextLine.of(line.number, part, True) for part in enclosed),
            line.rewritten(rest),
        ]:
            if row.marks:
                yield row
