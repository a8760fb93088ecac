"""The marks whose meaning the caller or the post has stated, and how they are spelt in ours."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self, TypeAlias

from demine.errors import FormatError
from demine.formats.text.lines import LONGEST_ROW, TOKEN, TextLine
from demine.formats.text.marks import BOMBS, EMPTY

Symbols: TypeAlias = str | Mapping[str, str | int]
"""A writer's own marks: "x=flag .=covered", or the same as a mapping."""

_MEANINGS = {
    **{str(clue): str(clue) for clue in range(9)},
    **dict.fromkeys(("zero", "open", "empty", "blank", "safe"), "0"),
    **{"covered": "H", "flag": "F", "mine": BOMBS[0], "hole": "~"},
}
_PAIR = re.compile(r"[\s,]*+(\S+?)=([^\s,=]++)")
_LONGEST_SYMBOLS = 1000
# A post's "empty" or "safe" may be an open cell or a covered one, so only these are believed.
_LEGEND = re.compile(
    r"(?<![^\s,;(])['\"]?([^\s\d])['\"]? ?(?:=|means) ?(?:an? )?"
    r"(?:(covered|hidden|unknown|unopened|unrevealed)|(flag)|mine\b(?!\?))",
    re.IGNORECASE,
)
_NUMBER_CODES = {"-1": "H", "-2": "F", "-3": "~"}
_POINT = re.compile(r"(?<=[0-9])(?:\.0++)?(?:[eE]\+?0++)?$")  # As an array of floats is saved.


@dataclass(frozen=True, slots=True)
class Alphabet:
    """For each of a writer's `own` marks, the one of ours that means the same."""

    own: dict[str, str]

    @classmethod
    def parse(cls, symbols: Symbols | None) -> Self:
        if isinstance(symbols, str):
            if len(symbols) > _LONGEST_SYMBOLS or _PAIR.sub("", symbols).strip(", \t\r\n"):
                example = "'x=flag .=covered'"
                raise FormatError(f"symbols are given as in {example}, not {symbols[:40]!r}")
            symbols = dict(_PAIR.findall(symbols))
        if not isinstance(symbols, Mapping | None):
            raise FormatError(f"symbols are text or a mapping, not {type(symbols).__name__}")
        if not symbols:
            return cls({})
        from demine.formats.text.dressing.markup import plain_characters  # Slow to load.

        own = {}
        for mark, meaning in symbols.items():
            if str(meaning).lower() not in _MEANINGS:
                raise FormatError(
                    f"{meaning!r} is not a meaning for a symbol: "
                    "choose from covered, flag, mine, hole, and 0 to 8"
                )
            name = EMPTY if mark in ("blank", "space", " ", "") else plain_characters(str(mark))
            own[name] = _MEANINGS[str(meaning).lower()]
        return cls(own)

    def with_legend(self, lines: list[TextLine]) -> Self:
        """With what the post itself says, as in `. = unopened`. The caller's word counts first."""
        legend = {
            mark: _MEANINGS["covered" if covered else "flag" if flag else "mine"]
            for line in lines
            for mark, covered, flag in _LEGEND.findall(line.text)
        }
        return type(self)(legend | self.own)

    def spell(self, line: TextLine) -> TextLine:
        """The line in our marks. Where its cells stand apart, a mark may be longer, as -1 is."""
        may_change = self.own or "-" in line.marks or ".0" in line.text
        if len(line.marks) > LONGEST_ROW or not may_change:
            return line
        is_spaced = line.is_spaced
        words = _NUMBER_CODES | self.own if is_spaced else self.own
        letters = {ord(mark): ours for mark, ours in self.own.items() if len(mark) == 1}

        def ours(token: re.Match[str]) -> str:
            word = _POINT.sub("", token[0]) if is_spaced else token[0]
            return words.get(word, word.translate(letters)).rjust(len(token[0]))

        return line.rewritten(TOKEN.sub(ours, line.text))

    def is_gridlike(self, line: TextLine) -> bool:
        """Whether a line may be a row, with its labels, in any writer's marks."""
        return 0 < len(line.marks) <= LONGEST_ROW and not self.spell(line).has_word
