"""What the site's web worker calls. It passes JavaScript's objects, as Pyodide's proxies."""

import json
import sys
from importlib import import_module
from typing import Any, NoReturn
from urllib.parse import parse_qsl

import numpy as np

from demine.errors import DemineError, FormatError, as_keyword
from demine.formats.screenshots import MAX_PIXELS, check_pixels
from demine.service import ROUTES, Service
from demine.service.messages import refusal
from demine.support.budget import DEFAULT_BUDGET

__all__ = ["MAX_PIXELS", "expect_files", "import_more", "respond", "take_files"]

_SERVICE = Service(DEFAULT_BUDGET, "the installed demine command and its --budget")


class _FilesMissing(BaseException):
    """It is no `ImportError`, since a library would take that to mean that a module is absent."""


class _NoFiles:
    @staticmethod
    def find_spec(*_: object) -> NoReturn:
        raise _FilesMissing


def expect_files() -> None:
    """The worker starts from a copy of this memory, and fetches the other modules afterwards."""
    sys.meta_path.insert(0, _NoFiles)


def take_files() -> None:
    sys.meta_path.remove(_NoFiles)
    sys.path_importer_cache.clear()  # It remembers what each folder held.


def import_more() -> bool:
    """Import one route that is not yet loaded, and say whether there was one."""
    missing = [route.module for route in ROUTES.values() if route.module not in sys.modules]
    return bool(missing and import_module(missing[0]))


def respond(route: str, body: Any, query: str, picture: Any = None) -> str | None:
    """JSON text, or None if it needs the files that are still to come.

    `picture` is what the browser made of `body`, since there is no Pillow here.
    """
    try:
        return _respond(route, body, query, picture)
    except _FilesMissing:
        return None


def _respond(route: str, body: Any, query: str, picture: Any) -> str:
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
