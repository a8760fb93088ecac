"""The inputs that the benchmarks share with the tests."""

import json
from pathlib import Path
from typing import Any

from demine import Position

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"


def records(name: str) -> list[dict[str, Any]]:
    """The records of `expert`, `hard` or `endgames`."""
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]


def positions(name: str) -> list[Position]:
    return [Position.parse(record["position"]) for record in records(name)]
