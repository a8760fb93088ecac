"""The route that chooses a move. Its docstring goes into the OpenAPI description."""

from demine.play.move import best_move
from demine.report.json.move import MoveJson, move_json
from demine.service.positions import position_of
from demine.service.requests import MoveRequest


def move(request: MoveRequest, budget: int) -> MoveJson:
    """The best cell to open, with the reason and the alternatives."""
    position, notes = position_of(request)
    best = best_move(
        position,
        request.policy,
        request.first_click,
        trust_flags=request.trust_flags,
        density=request.density,
        budget=budget,
    )
    return move_json(position, request.density, best, notes)
