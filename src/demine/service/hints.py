"""The route that gives a hint. Its docstring goes into the OpenAPI description."""

from demine.proofs.hint import hint
from demine.report.json.hint import HintJson, SpoilerFreeJson, hint_json
from demine.service.positions import contents_of
from demine.service.requests import HintRequest


def hinted(request: HintRequest, budget: int) -> HintJson | SpoilerFreeJson:
    """Whether a guess is needed, and the proof for the easiest safe cell or the cell given."""
    position, notes = contents_of(request).as_position()
    found = hint(
        position,
        request.cell,
        request.near,
        spoiler_free=request.spoiler_free,
        trust_flags=request.trust_flags,
        density=request.density,
        budget=budget,
    )
    return hint_json(position, request.density, found, [*notes, *found.notes])
