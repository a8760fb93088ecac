"""`demine analyze`."""

from functools import partial
from typing import TYPE_CHECKING

from demine.cli import options
from demine.cli.answer import Destinations, Picture
from demine.errors import LimitExceeded
from demine.support.output_kinds import ANALYSIS

if TYPE_CHECKING:
    from demine.analysis import Analysis


@options.reads_input
def command(
    source: options.InputOptions,
    density: options.Density = None,
    trust_flags: options.TrustFlags = False,
    budget: options.Budget = None,
    picture: Picture = None,
    svg: options.Svg = None,
    as_json: options.Json = False,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Show the safe cells, the mines and the exact odds of a position."""
    from demine.analysis import analyze
    from demine.position.assumptions import assumptions
    from demine.report.json.analysis import analysis_record
    from demine.report.odds import odds_drawing
    from demine.report.text.analysis import analysis_text

    destinations = Destinations(output, as_json, svg, picture, force)
    given = destinations.read(source, ANALYSIS)
    with given.noting_on_error():
        analysis = analyze(given.position, trust_flags, budget, density=density)
    refusal = _try_count(analysis)
    destinations.give(
        given,
        density,
        assumptions(given.position, density),
        drawing=partial(odds_drawing, analysis),
        record=partial(analysis_record, analysis, with_count=not refusal),
        text=partial(analysis_text, analysis, with_count=not refusal),
    )
    if refusal:
        raise refusal.within("the odds are complete, but the layouts were not counted: ")


def _try_count(analysis: "Analysis") -> LimitExceeded | None:
    """The count takes more work than the odds, which are worth showing without it."""
    try:
        _ = analysis.count
    except LimitExceeded as refusal:
        return refusal
    return None
