"""The routes of the JSON API. Their docstrings go into the OpenAPI description."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from starlette.requests import ClientDisconnect

from demine.errors import DemineError
from demine.layout import Layout
from demine.web import answers, games, questions, shapes
from demine.web.workers import QUICK_SECONDS, Result, Workers

JOB_MODULES = [answers.__name__, games.__name__]

_LAYOUTS_KEPT = 8
_FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}

FileName = Annotated[str, Query(description="The file's name. Only its suffix is used.")]

router = APIRouter(
    prefix="/api",
    responses={"4XX": {"model": shapes.Refusal, "description": "A refusal, with its cause."}},
    generate_unique_id_function=lambda route: route.name,
)


class Engine:
    """Does the work of requests, within the server's budget."""

    def __init__(self, workers: Workers, budget: int) -> None:
        self.budget = budget
        self._workers = workers
        self._layouts: dict[games.Deal, Layout] = {}

    async def run(self, request: Request, job: Callable[[], Result]) -> Result:
        """The result of `job`, which is stopped if the client stops waiting."""
        work = asyncio.ensure_future(self._workers.run(job))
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

    async def layout(self, request: Request, deal: games.Deal) -> Layout:
        """The latest are kept, since a game needs its layout at every move."""
        layout = self._layouts.pop(deal, None)
        if layout is None:
            layout = await self.run(request, partial(deal.layout, self.budget))
        self._layouts[deal] = layout
        if len(self._layouts) > _LAYOUTS_KEPT:
            del self._layouts[next(iter(self._layouts))]
        return layout


@router.post("/analyze", response_model=shapes.Analysis)
async def analyze(request: Request, question: questions.AboutPosition) -> Response:
    """The safe cells, the mines, the odds of every cell and the number of layouts."""
    return await _answer_within_budget(request, answers.analysis, question)


@router.post("/odds", response_model=shapes.Odds)
async def odds(request: Request, question: questions.AboutPosition) -> Response:
    """The analysis without the exact number of layouts, which can cost far more than the rest."""
    return await _answer_within_budget(request, answers.odds, question)


@router.post("/move", response_model=shapes.Move)
async def move(request: Request, question: questions.MoveQuestion) -> Response:
    """The best cell to open, with the reason and the alternatives."""
    return await _answer_within_budget(request, answers.move, question)


@router.post("/hint", response_model=shapes.Hint)
async def hint(request: Request, question: questions.HintQuestion) -> Response:
    """Whether a guess is needed, and the proof for the easiest safe cell or the cell given."""
    return await _answer_within_budget(request, answers.hint, question)


@router.post("/read", response_model=shapes.Reading, openapi_extra=_FILE_BODY)
async def read(
    request: Request,
    name: FileName = "",
    mines: Annotated[int | None, Query(description="The mine total of a bare grid.")] = None,
    start: Annotated[str | None, Query(description="A layout's first click, as `r3c5`.")] = None,
) -> Response:
    """The position in a file, a text or a link. A layout stands as after its start click."""
    return await _answer(request, answers.reading, await _file(request), name, mines, start)


@router.post("/export", response_model=shapes.Export)
async def export(request: Request, question: questions.ExportQuestion) -> Response:
    """A position or a layout in another text format."""
    return await _answer_within_budget(request, answers.exported, question)


@router.post("/game", response_model=shapes.Game)
async def game(request: Request, question: questions.GameQuestion) -> Response:
    """A game after the moves given, and after a loss, whether that guess was forced."""
    engine, deal = _engine(request), games.Deal.of(question)
    layout = await engine.layout(request, deal) if deal else None
    return await _answer(request, games.play, question, layout, engine.budget)


@router.post("/review", response_model=shapes.Review, openapi_extra=_FILE_BODY)
async def review(request: Request, name: FileName = "") -> Response:
    """Each move of an AVF, EVF, MVF or RMV replay, judged by what could be known then."""
    budget = _engine(request).budget
    return await _answer(request, answers.reviewed, await _file(request), name, budget)


def _engine(request: Request) -> Engine:
    engine: Engine = request.app.state.engine
    return engine


async def _file(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect:
        raise DemineError("the upload was cut short") from None


async def _answer(request: Request, work: Callable[..., str], *arguments: Any) -> Response:
    text = await _engine(request).run(request, partial(work, *arguments))
    return Response(text, media_type="application/json")


async def _answer_within_budget(
    request: Request, work: Callable[..., str], question: questions.AboutPosition
) -> Response:
    """A request can lower the server's budget, but not raise it."""
    most = _engine(request).budget
    return await _answer(request, work, question, min(question.budget or most, most))
