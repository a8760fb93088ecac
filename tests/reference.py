"""The cases with reference answers."""

import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"


def read_cases(name, folder=CASES):
    return [json.loads(line) for line in (folder / f"{name}.jsonl").read_text().splitlines()]
