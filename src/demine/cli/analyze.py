"""`demine analyze`."""

from functools import partial

import click

from demine.analysis import Analysis, analyze
from demine.cli.inputs import INPUT_HELP
from demine.cli.question import Question, question_options
from demine.errors import LimitExceeded
from demine.position.assumptions import assumptions
from demine.report.json.analysis import analysis_json
from demine.report.odds import odds_drawing
from demine.report.text.analysis import analysis_text
from demine.support.output_kinds import ANALYSIS


@click.command("analyze", epilog=INPUT_HELP)
@question_options
def command(question: Question) -> None:
    """Show the safe cells, the mines and the exact odds of a position."""
    density = question.density
    with question.reading(ANALYSIS) as subject:
        analysis = analyze(subject.position, question.trust_flags, question.budget, density=density)
    refusal = _try_count(analysis)
    question.answer(
        subject,
        assumptions(subject.position, density),
        drawing=partial(odds_drawing, analysis),
        record=partial(analysis_json, analysis, with_count=not refusal),
        text=partial(analysis_text, analysis, with_count=not refusal),
    )
    if refusal:
        raise refusal.within("the odds are complete, but the layouts were not counted: ")


def _try_count(analysis: Analysis) -> LimitExceeded | None:
    """The count takes more work than the odds, which are worth showing without it."""
    try:
        _ = analysis.count
    except LimitExceeded as refusal:
        return refusal
    return None
