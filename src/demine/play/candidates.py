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
    knowledge = survey.knowledge
    least = _best_live_safety(survey) * (1 - margin)
    lone: cython.int = -1  # Plain cells far from every clue are alike, so one stands for them.
    for run in range(survey.run_count):
        for cell in range(survey.runs[2 * run], survey.runs[2 * run + 1]):
            safety = 1 - survey.chance[cell]
            # Half the layouts with a 50/50 here are lost anyway, so that part of the risk is free.
            score = safety + flips.risk[cell] / 2
            if min(score, safety * (1 + 4 * margin)) < least:
                continue
            contact = _frontier_neighbours(survey, cell)
            if contact == 0 and survey.is_plain(cell):
                if lone >= 0 and (knowledge.around[cell] == 255 or knowledge.around[lone] != 255):
                    continue
                lone = cell
            prospect = survey.prospect(cell)
            score *= 1 + _PROSPECT_BONUS * prospect + _CONTACT_BONUS * min(contact, 2) / 2
            if prospect > 0 or least == 0:
                ranking.offer(cell, safety, score if least > 0 else safety)


def _best_live_safety(survey: Survey) -> cython.double:
    best: cython.double = 0
    for run in range(survey.run_count):
        for cell in range(survey.runs[2 * run], survey.runs[2 * run + 1]):
            if 1 - survey.chance[cell] > best and survey.prospect(cell) > 0:
                best = 1 - survey.chance[cell]
    return best


def _frontier_neighbours(survey: Survey, cell: cython.int) -> cython.int:
    count: cython.int = 0
    for direction in range(8):
        near = cell + survey.knowledge.step[direction]
        count += survey.knowledge.undecided[near] & (survey.counter.groups.of_cell[near] >= 0)
    return count
