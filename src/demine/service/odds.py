"""The routes that give the odds. Their docstrings go into the OpenAPI description."""

from demine.analysis import analyze
from demine.report.json.analysis import AnalysisJson, OddsJson, analysis_json, odds_json
from demine.service.positions import position_of
from demine.service.requests import AboutPosition


def analysis(request: AboutPosition, budget: int) -> AnalysisJson:
    """The safe cells, the mines, the odds of every cell and the number of layouts."""
    position, notes = position_of(request)
    found = analyze(position, request.trust_flags, budget, density=request.density)
    return analysis_json(found, notes)


def odds(request: AboutPosition, budget: int) -> OddsJson:
    """The analysis without the exact number of layouts, which can cost far more than the rest."""
    position, notes = position_of(request)
    found = analyze(position, request.trust_flags, budget, density=request.density)
    return odds_json(found, notes)
