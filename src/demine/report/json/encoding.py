"""Results as JSON. A cell is `[row, column]` from 0, and a count is a decimal string."""

import json
from collections.abc import Mapping

from demine.board import check_density
from demine.position import Position
from demine.position.walls import listed

FORMAT_VERSION = 1


def json_line(record: Mapping[str, object]) -> str:
    """A command's result on one line, with the version of the format."""
    return json.dumps({"version": FORMAT_VERSION, **record}, allow_nan=False) + "\n"


def assumed_record(position: Position, density: float | None) -> dict[str, object]:
    """What an answer rests on: a total or else a density, the walls, and none of the doubts."""
    return {
        "mine_total": position.mines,
        "walls": listed(position.walls),
        "density": None if position.is_whole else check_density(density),
        "doubts": list(position.doubts),
    }
