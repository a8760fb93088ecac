"""The route that makes a no-guess board. Its docstring goes into the OpenAPI description."""

from demine.formats.records import LayoutJson, layout_json
from demine.generation.search import generate
from demine.service.requests import GenerateRequest


def generated(request: GenerateRequest, budget: int) -> LayoutJson:
    """A layout that can be cleared from its start with no guess."""
    layout = generate(
        request.board,
        seed=None if request.seed is None else int(request.seed),
        start=request.start,
        grade=request.grade,
        method=request.method,
        bbbv=request.bbbv,
        budget=budget,
    )
    return layout_json(layout)
