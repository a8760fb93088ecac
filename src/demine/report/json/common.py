"""What every answer in JSON has, and how one is written."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Annotated, Any

from demine.board import Cell, check_density
from demine.position import Position
from demine.position.walls import Side, listed
from demine.support.shapes import TypedDict

VERSION = 1


@dataclass(frozen=True)
class About:
    """A key's description in the API's schema, as in `Annotated[int, About("...")]`."""

    text: str

    def __get_pydantic_json_schema__(self, schema: object, describe: Any) -> dict[str, object]:
        return {**describe(schema), "description": self.text}


class Answer(TypedDict):
    version: int
    notes: Annotated[Sequence[str], About("Choices made in reading the input, and caveats.")]


class Assumed(TypedDict):
    """What an answer about a position rests on."""

    mine_total: Annotated[int | None, About("Null for a fragment.")]
    walls: Sequence[Side]
    density: Annotated[float | None, About("What a fragment's odds rest on.")]
    doubts: Annotated[Sequence[Cell], About("Cells of a picture that were not read for sure.")]


def assumed_json(position: Position, density: float | None) -> Assumed:
    return {
        "mine_total": position.mines,
        "walls": listed(position.walls),
        "density": None if position.is_whole else check_density(density),
        "doubts": position.doubts,
    }


def json_line(answer: Mapping[str, Any]) -> str:
    if (rows := answer.get("probabilities")) is None:
        return json.dumps(answer, allow_nan=False, default=_plain) + "\n"
    # Most cells share a few chances, and writing a float costs more than working it out did.
    written = {chance: repr(chance) for chance in set().union(*rows)}.__getitem__
    grid = "], [".join([", ".join(map(written, row)) for row in rows])
    rest = json_line({**answer, "probabilities": None})
    return rest.replace('"probabilities": null', f'"probabilities": [[{grid}]]', 1)


def _plain(value: Any) -> object:
    """A set of cells is written in order, and a dataclass as an object."""
    if isinstance(value, frozenset):
        return sorted(value)
    return {field.name: getattr(value, field.name) for field in fields(value)}
