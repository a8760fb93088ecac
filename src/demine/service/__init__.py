"""Answers the page's requests, with no HTTP: for the server, and for the worker in a browser."""

import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias

from demine.errors import DemineError, FormatError, Spelling, worded
from demine.layout import Layout
from demine.report.json.common import Answer, json_line
from demine.service import exports, games, positions, requests, reviews, uploads
from demine.service.messages import refusal, spelling
from demine.service.parsing import parse_request

ROUTES: dict[str, tuple[type, Callable[..., Answer]]] = {
    "analyze": (requests.AboutPosition, positions.analysis),
    "odds": (requests.AboutPosition, positions.odds),
    "move": (requests.MoveRequest, positions.move),
    "hint": (requests.HintRequest, positions.hinted),
    "read": (requests.ReadRequest, uploads.reading),
    "export": (requests.ExportRequest, exports.exported),
    "game": (requests.GameRequest, games.play),
    "review": (requests.Upload, reviews.reviewed),
    "reviews": (requests.OverviewRequest, reviews.overview),
    "formats": (requests.Nothing, exports.formats),
}
"""Each route's request, and its function, whose docstring and return type describe the route."""

Runner: TypeAlias = Callable[[Callable[[], Any]], Awaitable[Any]]

_LAYOUTS_KEPT = 8


async def _run_here(job: Callable[[], Any]) -> Any:
    return job()


@dataclass(frozen=True, slots=True)
class Service:
    """`budget` is for each request. `more_budget` names what raises it, for messages.

    `move_budget` may be lower, for what a player waits on at every turn: the best move, and the
    verdict on a loss. Mines are laid on the whole budget, since less can change them.
    """

    budget: int
    more_budget: str
    move_budget: int | None = None
    _layouts: dict[games.Deal, Layout] = field(default_factory=dict, init=False)

    async def respond(
        self,
        route: str,
        body: bytes,
        query: Mapping[str, str],
        run: Runner = _run_here,
    ) -> tuple[str | None, str]:
        """The kind of refusal, if any, and JSON text. `run` may do the work in another process."""
        spell = partial(spelling, query.get("wording") == "page", self.more_budget)
        try:
            if route not in ROUTES:
                raise FormatError(f"{route!r} is not a route: choose from {', '.join(ROUTES)}")
            kind, answer = ROUTES[route]
            request = parse_request(kind, body, query)
            most = (route in ("move", "game") and self.move_budget) or self.budget
            # A request can lower the budget, but not raise it.
            job = partial(answer, request, min(getattr(request, "budget", None) or most, most))
            if isinstance(request, requests.GameRequest) and (deal := games.Deal.of(request)):
                job = partial(job, await self._layout(deal, run))
            return None, await run(partial(_as_json, job, spell))
        except DemineError as error:
            record = refusal(error, spell)
            return record["error"], json.dumps(record)

    async def _layout(self, deal: games.Deal, run: Runner) -> Layout:
        """The latest are kept, since a game needs its layout at every move."""
        layout = self._layouts.pop(deal, None) or await run(partial(deal.layout, self.budget))
        self._layouts[deal] = layout
        if len(self._layouts) > _LAYOUTS_KEPT:
            del self._layouts[next(iter(self._layouts))]
        return layout


def _as_json(job: Callable[[], Answer], spell: Spelling) -> str:
    answer = job()
    return json_line({**answer, "notes": [worded(note, spell) for note in answer["notes"]]})
