"""What HTTP itself refuses, in the same form as the service's refusals."""

import json
from collections.abc import Mapping

from fastapi import Request, Response
from starlette.exceptions import HTTPException

from demine.service.messages import Refusal, RefusalKind

_SENTENCES = {
    404: "there is nothing at this address: /docs lists the routes",
    405: "this route does not take that method: /docs lists the routes",
}
_KINDS: dict[int, RefusalKind] = {401: "forbidden", 403: "forbidden", 413: "limit", 429: "busy"}


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    record: Refusal = {"error": _KINDS.get(status, "bad_input"), "message": message}
    return Response(json.dumps(record), status, headers, "application/json")


async def http_error(_: Request, error: HTTPException) -> Response:
    message = _SENTENCES.get(error.status_code, error.detail)
    return refusal(error.status_code, message, error.headers)
