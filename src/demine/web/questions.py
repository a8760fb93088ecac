"""The bodies of requests."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from demine.board import MAX_SIDE
from demine.proofs.step import Rule

Index = Annotated[StrictInt, Field(ge=0, lt=MAX_SIDE)]
Action = Literal["open", "flag", "chord"]

HEAT_MAP = "heat-map"


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class AboutPosition(Question):
    position: str = Field(
        description="A position as text, or a link or game ID, which is decoded and not fetched.",
        examples=["5x3x4\n1HHHH\n12HHH\n01HHH"],
    )
    mines: StrictInt | None = Field(None, description="The mine total of a bare grid.")
    start: tuple[Index, Index] | None = Field(None, description="A layout's first click.")
    trust_flags: StrictBool = Field(False, description="Count every flag as a mine.")
    budget: StrictInt | None = Field(
        None, ge=1, description="Steps of work to allow, if fewer than the server's own budget."
    )


class MoveQuestion(AboutPosition):
    policy: Literal["best", "fast", "deep"] = "best"
    first_click: Literal["safe", "opening"] = Field(
        "safe", description="The rule for the first click, on an untouched board."
    )


class HintQuestion(AboutPosition):
    cell: tuple[Index, Index] | None = Field(
        None, description="The covered cell to explain. By default, the easiest safe cell."
    )
    spoiler_free: StrictBool = Field(False, description="Say only whether a guess is needed.")


class ExportQuestion(AboutPosition):
    format: str = Field(
        description=f"A format of `demine convert`, or `{HEAT_MAP}` for an SVG with the odds.",
        examples=["jsminesweeper"],
    )


class GameQuestion(Question):
    board: str = Field(
        max_length=100,
        description="`beginner`, `intermediate`, `expert` or `WIDTHxHEIGHTxMINES`.",
        examples=["beginner"],
    )
    seed: StrictInt = Field(
        ge=0, lt=2**64, description="With the first cell opened, it fixes the mines.", examples=[1]
    )
    no_guess: StrictBool = Field(False, description="Lay mines that deduction alone can clear.")
    grade: Rule | None = Field(None, description="The hardest rule that a no-guess game needs.")
    moves: list[tuple[Action, Index, Index]] = Field(
        [],
        max_length=2 * MAX_SIDE**2,
        fail_fast=True,
        description="Every move so far, as `[action, row, column]`. The first must be `open`.",
        examples=[[["open", 4, 4]]],
    )
