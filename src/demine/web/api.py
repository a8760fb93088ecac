"""The service's routes over HTTP, and their OpenAPI description."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect

from demine.errors import DemineError
from demine.service import ROUTES, Service
from demine.service.messages import Refusal
from demine.service.parsing import NOT_JSON
from demine.service.requests import Upload
from demine.support.pool import Result
from demine.web.places import QUICK_SECONDS, Places

_STATUSES = {None: 200, "bad_input": 400, "impossible": 422, "limit": 422, "busy": 429}


def add_routes(app: FastAPI, service: Service, places: Places) -> None:
    for route, found in ROUTES.items():
        answer = found.load()
        app.post(
            f"/api/{route}",
            name=route,
            operation_id=route,
            description=answer.__doc__,
            response_model=answer.__annotations__["return"],
            responses={"4XX": {"model": Refusal, "description": "A refusal, with its cause."}},
            openapi_extra=_described(found.request),
        )(_endpoint(route, service, places))


def _endpoint(route: str, service: Service, places: Places) -> Callable[..., Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            body = await request.body()
        except ClientDisconnect:
            raise HTTPException(400, "the upload was cut short") from None
        is_json = "json" in request.headers.get("content-type", "").partition(";")[0].lower()
        if not is_json and not issubclass(ROUTES[route].request, Upload):
            raise HTTPException(400, NOT_JSON)
        run = partial(run_while_awaited, places, request)
        refused, text = await service.respond(route, body, request.query_params, run)
        return Response(text, _STATUSES[refused], media_type="application/json")

    return endpoint


async def run_while_awaited(places: Places, request: Request, job: Callable[[], Result]) -> Result:
    """The result of `job`, which is stopped if the client stops waiting."""
    work = asyncio.ensure_future(places.run(job))
    # The body has been read, so the only message still to come is the disconnection.
    gone = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            # Painting drops many quick requests, and stopping one costs its process.
            await asyncio.wait([work], timeout=QUICK_SECONDS)
        if not work.done():
            raise DemineError("the client stopped waiting")
        return work.result()
    finally:
        work.cancel()
        gone.cancel()


def _described(kind: type) -> dict[str, Any]:
    """A request's part of the OpenAPI description."""
    schema = TypeAdapter(kind).json_schema()
    media_type, query = "application/json", {}
    if issubclass(kind, Upload):
        media_type, query = "application/octet-stream", schema["properties"]
        schema = query.pop("content")
    body = {"schema": schema} | ({"example": kind.EXAMPLE} if hasattr(kind, "EXAMPLE") else {})
    parameters = [
        {"name": name, "in": "query", "explode": False, "schema": part}
        | {"description": part["description"]}
        for name, part in query.items()
    ]
    return {
        "requestBody": {"required": True, "content": {media_type: body}},
        "parameters": parameters,
    }
