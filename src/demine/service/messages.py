"""Errors as the API gives them, with remedies worded as a request's field or the page's control."""

import json
from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypeAlias

from demine.board import Cell
from demine.errors import DemineError, ImpossiblePosition, LimitExceeded, Spelling, worded
from demine.report.json.common import About
from demine.support.shapes import TypedDict

_CONTROLS = {
    "mines": "the “in all” field",
    "mines_left": "the “Mines left” field",
    "walls": "a click on a side of the board",
    "density": "the Density field",
    "symbols": "the Symbols field",
    "box": "a box dragged around the board",
    "start": "a click on the first cell",
    "trust_flags": "Trust flags",
}


RefusalKind: TypeAlias = Literal["bad_input", "impossible", "limit", "busy", "forbidden"]


class Refusal(TypedDict):
    error: RefusalKind
    message: Annotated[str, About("The cause, in a sentence.")]
    setting: NotRequired[Annotated[str | None, About("The field that the message says to change.")]]
    clues: NotRequired[Annotated[list[Cell], About("The clues that are in conflict.")]]
    totals: NotRequired[Annotated[Sequence[int], About("If the clues agree, the totals allowed.")]]


class Busy(DemineError):
    """The request cannot be taken now. The same request may succeed later."""


def spelling(is_for_page: bool, more_budget: str, setting: str, value: object) -> str:
    if setting == "budget":
        return more_budget
    is_example = value is not None and not str(value).isupper()
    if is_for_page and setting in _CONTROLS:
        is_typed = is_example and _CONTROLS[setting].endswith("field")
        return f"{value} in {_CONTROLS[setting]}" if is_typed else _CONTROLS[setting]
    return f'"{setting}": {json.dumps(value)}' if is_example else f'the field "{setting}"'


def refusal(error: DemineError, spell: Spelling) -> Refusal:
    setting = error.remedy.setting if error.remedy else None
    said: Refusal = {"error": "bad_input", "message": worded(error, spell), "setting": setting}
    if isinstance(error, ImpossiblePosition):
        said |= {"error": "impossible", "clues": sorted(error.clues), "totals": error.totals}
    elif isinstance(error, LimitExceeded | Busy):
        said["error"] = "busy" if isinstance(error, Busy) else "limit"
    return said
