"""`demine move`."""

from functools import partial

import click

from demine.cli import options
from demine.cli.inputs import INPUT_HELP
from demine.cli.question import Question, question_options
from demine.play.move import best_move
from demine.position.assumptions import assumptions
from demine.report.json.move import move_json
from demine.report.text.move import move_drawing, move_text
from demine.support.output_kinds import MOVE


@click.command("move", epilog=INPUT_HELP)
@click.option(
    "--policy",
    metavar="P",
    type=str.lower,
    default="best",
    show_default=True,
    help="How to choose: fast, best or deep. deep solves larger endgames exactly, but wins "
    "no more games than best.",
)
@options.first_click
@question_options
def command(question: Question, policy: str, first_click: str) -> None:
    """Say which cell to open next, and why."""
    with question.reading(MOVE) as subject:
        position, density = subject.position, question.density
        move = best_move(
            position,
            policy,
            first_click,
            trust_flags=question.trust_flags,
            budget=question.budget,
            density=density,
        )
    question.answer(
        subject,
        assumptions(position, density),
        drawing=partial(move_drawing, position, move),
        record=partial(move_json, position, density, move),
        text=partial(move_text, position, move),
    )
