"""Solves the rest of a game, region by region, as far as the budget goes."""

from dataclasses import dataclass
from fractions import Fraction

from demine.play.guesser import OPEN_REGIONS, Guesser


@dataclass(frozen=True, slots=True)
class Solved:
    """One independent part of the game. `moves` are (cell index, safety, chance of clearing it)."""

    region: int
    chance: Fraction
    moves: list[tuple[int, float, float]]


def solve_parts(guesser: Guesser, wanted: int) -> tuple[list[Solved], Fraction | None]:
    """After a `look`: the parts solved, closed regions first, and the chance to win them all.

    The chance is None if any part is out of reach, and then one closed region is enough to play.
    """
    meter, regions = guesser.counter.meter, guesser.regions
    guesser.endgame.steps_left = (meter.budget - meter.spent) // 4
    closed = [region for region in range(regions.count) if regions.closed[region]]
    rest = [_solve(guesser, OPEN_REGIONS, wanted)] if len(closed) < regions.count else []
    complete = None not in rest
    parts = []
    for region in closed:
        part = _solve(guesser, region, wanted)
        complete &= part is not None
        parts += [part] if part else []
        if parts and not complete:
            break
    if not complete:
        return parts, None
    parts += filter(None, rest)
    chance = Fraction(1)
    for part in parts:
        chance *= part.chance
    return parts, chance


def _solve(guesser: Guesser, region: int, wanted: int) -> Solved | None:
    meter, endgame, ranking = guesser.counter.meter, guesser.endgame, guesser.ranking
    if 3 * meter.spent > meter.budget:  # Leave enough to choose a move another way.
        return None
    if not guesser.solve(region, guesser.policy.analysis_layouts, wanted):
        return None
    moves = [
        (ranking.cell[at], ranking.safety[at], ranking.score[at] / endgame.layout_count)
        for at in range(ranking.count)
    ]
    return Solved(region, Fraction(endgame.wins, endgame.layout_count), moves)
