"""Errors as the API gives them, with remedies worded as a request's field or the page's control."""

import json
from typing import Any

from demine.errors import DemineError, ImpossiblePosition, LimitExceeded, Spelling, worded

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


def refusal(error: DemineError, spell: Spelling) -> dict[str, Any]:
    said = {"message": worded(error, spell), "setting": error.remedy and error.remedy.setting}
    if isinstance(error, ImpossiblePosition):
        return {"error": "impossible", **said, "clues": sorted(error.clues), "totals": error.totals}
    if isinstance(error, LimitExceeded):
        return {"error": "limit", **said}
    return {"error": "busy" if isinstance(error, Busy) else "bad_input", **said}
