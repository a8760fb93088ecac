"""Picks, by a rough score, the few cells that are worth looking ahead from."""

import cython

from demine.play.coin_flips import CoinFlips
from demine.play.ranking import Ranking
from demine.play.survey import Survey

# What a cell gains, as a share of its safety, for sure progress and for touching the frontier.
_PROSPECT_BONUS = cython.declare(cython.double, 0.2)
_CONTACT_BONUS = cython.declare(cython.double, 0.03)


def shortlist(
    survey: Survey, flips: CoinFlips, margin: cython.double, ranking: Ranking
) -> cython.void:
    """Offer the live cells within `margin` of the safest, or all cells if all are dead."""
    knowledge, groups = survey.knowledge, survey.counter.groups
    least = _best_live_safety(survey) * (1 - margin)
    lone: cython.int = -1  # Cells far from every clue are much alike, so one stands for them.
    lone_safety: cython.double = 0
    lone_score: cython.double = 0
    for at in range(survey.cell_count):
        cell = survey.cells[at]
        safety = 1 - survey.chance[cell]
        # Half the layouts with a 50/50 here are lost anyway, so that part of the risk is free.
        score = safety + flips.risk[cell] / 2
        if min(score, safety * (1 + 4 * margin)) < least:
            continue
        prospect = survey.prospect(cell)
        if prospect == 0 and least > 0:
            continue
        contact = _frontier_neighbours(survey, cell)
        score *= 1 + _PROSPECT_BONUS * prospect + _CONTACT_BONUS * min(contact, 2) / 2
        if contact or groups.of_cell[cell] >= 0 or knowledge.bit_count[knowledge.around[cell]] < 5:
            ranking.offer(cell, safety, score if least > 0 else safety)
        elif score > lone_score * (1 + 1e-11):
            lone, lone_safety, lone_score = cell, safety, score
    if lone >= 0:
        ranking.offer(lone, lone_safety, lone_score)


def _best_live_safety(survey: Survey) -> cython.double:
    best: cython.double = 0
    for at in range(survey.cell_count):
        cell = survey.cells[at]
        if 1 - survey.chance[cell] > best and survey.prospect(cell) > 0:
            best = 1 - survey.chance[cell]
    return best


def _frontier_neighbours(survey: Survey, cell: cython.int) -> cython.int:
    count: cython.int = 0
    for direction in range(8):
        near = cell + survey.knowledge.step[direction]
        count += survey.knowledge.undecided[near] & (survey.counter.groups.of_cell[near] >= 0)
    return count
