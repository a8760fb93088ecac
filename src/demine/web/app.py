"""The application: the page's files and the API, behind the guards."""

from collections.abc import Awaitable, Callable
from pathlib import Path

import fastapi_swagger
from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from demine import __version__
from demine.service import Service
from demine.web.api import add_routes
from demine.web.error_responses import http_error
from demine.web.guards import Access, BodyCap, Gate
from demine.web.places import Places

STATIC = Path(__file__).with_name("static")

_SWAGGER_UI = Path(fastapi_swagger.__path__[0], "resources")
_PAGES = {"index.html": "/", "api.html": "/docs"}
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(service: Service, places: Places, access: Access) -> ASGIApp:
    app = FastAPI(
        title="demine",
        version=__version__,
        description="A cell is `[row, column]`, from 0. Each request stands on its own.",
        # FastAPI's own documentation pages load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers={HTTPException: http_error},
    )
    add_routes(app, service, places)
    _add_files(app)
    return Gate(BodyCap(app), access)


def _add_files(app: FastAPI) -> None:
    """Each file is read now and has a route of its own, so no request ever names a path."""
    for folder in (STATIC, _SWAGGER_UI):
        for file in folder.rglob("*"):
            if media_type := _MEDIA_TYPES.get(file.suffix):
                path = _PAGES.get(file.name, f"/static/{file.relative_to(folder).as_posix()}")
                app.add_route(path, _sender(file.read_bytes(), media_type), include_in_schema=False)


def _sender(content: bytes, media_type: str) -> Callable[[Request], Awaitable[Response]]:
    async def send(_: Request) -> Response:
        return Response(content, media_type=media_type)

    return send
