"""Other people's screenshots, in ../shared, with their model-labelled grids."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.cases import ROOT
from demine.board import COVERED, FLAG
from demine.position.walls import ALL_WALLS

SHARED = ROOT.parent / "shared"

# These were not looked at until the reader was finished.
_HELD_OUT = ("oltmann", "gnome-old", "kmines-themes", "clone-4", "clone-6", "clone-9")
# The records say only whether a picture is a crop. These crops show some of the board's edges.
_WALLS_OF_CROPS = {"xp-13.png": frozenset({"bottom"}), "tatham-3.png": ALL_WALLS}


@dataclass(frozen=True)
class RealScreenshot:
    path: Path
    rows: list[str]
    box: list[int]
    walls: frozenset[str]

    @property
    def is_held_out(self) -> bool:
        return self.path.name.startswith(_HELD_OUT)


def real_screenshots(shared: Path = SHARED) -> dict[str, RealScreenshot]:
    """By the name of the file. There are none if the folder is absent."""
    found = {}
    for labels in sorted(shared.glob("cases/*screenshots/expected.jsonl")):
        for record in map(json.loads, labels.read_text().splitlines()):
            name = record["file"]
            walls = _WALLS_OF_CROPS.get(name, frozenset()) if record["partial"] else ALL_WALLS
            rows = record["grid"].split()
            found[name] = RealScreenshot(labels.with_name(name), rows, record["box"], walls)
    return found


def codes(rows: Sequence[str]) -> np.ndarray:
    signs = {"H": COVERED, "?": COVERED, "F": FLAG, "*": FLAG}
    return np.array([[int(signs.get(symbol, symbol)) for symbol in row] for row in rows])
