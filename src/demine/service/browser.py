"""What the site's web worker calls. It passes JavaScript's objects, as Pyodide's proxies."""

import json
import sys
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from demine.errors import DemineError, FormatError, as_keyword
from demine.formats.screenshots import MAX_PIXELS, check_pixels
from demine.service import ROUTES, Service
from demine.service.messages import refusal
from demine.support.budget import DEFAULT_BUDGET

__all__ = ["MAX_PIXELS", "import_more", "respond"]

_SERVICE = Service(DEFAULT_BUDGET, "the installed demine command and its --budget")


def import_more() -> bool:
    """Import one route that is not yet loaded, and say whether there was one."""
    missing = [route.module for route in ROUTES.values() if route.module not in sys.modules]
    return bool(missing and import_module(missing[0]))


def respond(route: str, body: Any, query: str, picture: Any = None) -> str:
    """JSON text. `picture` is what the browser made of `body`, since there is no Pillow here."""
    content = body.encode(errors="replace") if isinstance(body, str) else body.to_bytes()
    if route == "read" and picture is not None:
        try:
            content = _pixels(content, picture)
        except DemineError as error:
            return json.dumps(refusal(error, as_keyword))
    # The work is done in place, so nothing is waited for. An event loop would hide an interrupt.
    try:
        _SERVICE.respond(route, content, dict(parse_qsl(query))).send(None)
    except StopIteration as done:
        return str(done.value[1])
    raise AssertionError("the service waited for something")


def _pixels(file: bytes, picture: Any) -> Any:
    if _is_cut_short(file):
        raise FormatError("the picture is cut short or damaged")
    check_pixels(picture.width, picture.height)
    rgba = np.frombuffer(picture.rgba.to_bytes(), np.uint8)
    return rgba.reshape(picture.height, picture.width, 4)


def _is_cut_short(file: bytes) -> bool:
    """Firefox shows as much of a picture as there is, with no complaint."""
    if file.startswith(b"\xff\xd8"):  # A JPEG's end marker follows the start of its scan.
        return file.rfind(b"\xff\xd9") < file.find(b"\xff\xda")
    return file.startswith(b"\x89PNG") and b"IEND" not in file
