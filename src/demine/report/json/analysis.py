"""An analysis as JSON."""

from collections.abc import Sequence
from typing import Annotated

from demine.analysis import Analysis
from demine.board import Cell
from demine.report.json.common import VERSION, About, Answer, Assumed, assumed_json
from demine.report.odds import safest_tiers, wrong_flags
from demine.support.wording import all_digits


class OddsJson(Answer, Assumed):
    width: int
    height: int
    trust_flags: bool
    safe: list[Cell]
    mines: list[Cell]
    wrong_flags: list[Cell]
    probabilities: Annotated[list[list[float]], About("The chance of a mine, by rows.")]


class AnalysisJson(OddsJson):
    count: Annotated[str | None, About("Of layouts, in decimal. Null past an open side.")]
    safest: list[Cell]


def odds_json(analysis: Analysis, notes: Sequence[str] = ()) -> OddsJson:
    return {
        "version": VERSION,
        "width": analysis.position.width,
        "height": analysis.position.height,
        **assumed_json(analysis.position, analysis.density),
        "trust_flags": analysis.trust_flags,
        "safe": sorted(analysis.safe),
        "mines": sorted(analysis.mines),
        "wrong_flags": wrong_flags(analysis),
        "probabilities": analysis.probabilities.tolist(),
        "notes": notes,
    }


def analysis_json(
    analysis: Analysis, notes: Sequence[str] = (), *, with_count: bool = True
) -> AnalysisJson:
    count = analysis.count if with_count else None
    safest = sorted(analysis.safe) or next((cells for _, cells in safest_tiers(analysis)), [])
    return {
        **odds_json(analysis, notes),
        "count": None if count is None else all_digits(count),
        "safest": safest,
    }
