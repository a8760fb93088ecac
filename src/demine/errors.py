"""The errors, sorted by what the caller must fix."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, NamedTuple, Self, TypeAlias

MAX_DIGITS = 18  # The longest number that is read from text, or repeated in a message.


def short_number(number: int) -> str:
    """A caller's number for a message. It may be pages long, or too long for `str`."""
    return str(number) if abs(number) < 10**MAX_DIGITS else f"{Decimal(int(number)):.1e}"


class Remedy(NamedTuple):
    """What the caller can do: `words`, with {} where a front end names the `setting`.

    The setting goes by its keyword in Python. Its `value` is an example, a placeholder such as
    "N", True for a switch, or None to name the setting alone.
    """

    words: str
    setting: str
    value: object = None


Spelling: TypeAlias = Callable[[str, object], str]
"""How a front end names a setting with a value: as a flag, a keyword, a field or a button."""


def as_keyword(setting: str, value: object) -> str:
    is_bare = not isinstance(value, str) or value.isupper()
    return f"{setting}={'' if value is None else value if is_bare else repr(value)}"


class Note(str):
    """A sentence, with {} where its `remedy` goes. As a string it is worded for Python."""

    template: str
    remedy: Remedy

    def __new__(cls, template: str, remedy: Remedy) -> Self:
        note = super().__new__(cls, _filled(template, remedy, as_keyword))
        note.template, note.remedy = template, remedy
        return note

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.template, self.remedy


class DemineError(Exception):
    """The base of every error that demine raises on purpose."""

    def __init__(self, cause: str = "", *, remedy: Remedy | None = None) -> None:
        super().__init__(cause if remedy is None else Note(f"{cause}: {{}}", remedy))
        self.cause, self.remedy = cause, remedy

    def within(self, context: str) -> Self:
        """The same error, with `context` in front of its message."""
        message = self.args[0]
        self.cause = context + self.cause
        self.args = (
            Note(context + message.template, self.remedy) if self.remedy else context + message,
        )
        return self


def worded(message: str | DemineError, spell: Spelling) -> str:
    """A note or an error, with its remedy in a front end's terms."""
    text = message.args[0] if isinstance(message, DemineError) else message
    return _filled(text.template, text.remedy, spell) if isinstance(text, Note) else str(text)


def _filled(template: str, remedy: Remedy, spell: Spelling) -> str:
    before, _, after = template.rpartition("{}")  # A user's text, further up, may hold braces.
    return before + remedy.words.replace("{}", spell(remedy.setting, remedy.value)) + after


class FormatError(DemineError, ValueError):
    """The input is malformed or ambiguous. `line` and `column` count from 1, where known."""

    def __init__(
        self,
        cause: str,
        *,
        line: int | None = None,
        column: int | None = None,
        remedy: Remedy | None = None,
    ) -> None:
        places = [f"{name} {at}" for name, at in (("line", line), ("column", column)) if at]
        super().__init__(f"{', '.join(places)}: {cause}" if places else cause, remedy=remedy)
        self.cause, self.line, self.column = cause, line, column


class ImpossiblePosition(DemineError):
    """No layout fits the position.

    Either `clues` holds the cells in conflict, or the clues agree with each other and `totals`
    holds every mine total that they allow, in order.
    """

    def __init__(
        self, message: str, *, clues: Iterable[Any] = (), totals: Iterable[int] = ()
    ) -> None:
        super().__init__(message)
        self.clues = frozenset(clues)
        self.totals = tuple(totals)


class LimitExceeded(DemineError):
    """The input is past a size limit, or the work is past its budget."""


class WorkerDied(DemineError):
    """A worker process ended before its job did. The cause says how, as in "exit code 9"."""
