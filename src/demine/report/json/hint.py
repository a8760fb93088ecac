"""A hint as a record for JSON."""

from collections.abc import Sequence
from dataclasses import asdict

from demine.errors import ImpossiblePosition
from demine.proofs.hint import Hint


def hint_record(hint: Hint, notes: Sequence[str] = ()) -> dict[str, object]:
    record: dict[str, object] = {
        "must_guess": hint.must_guess,
        "difficulty": hint.difficulty,
        "summary": hint.summary,
        "notes": list(notes),
    }
    if hint.spoiler_free:
        return record
    layouts = hint.uncertainty
    return record | {
        "steps": [asdict(step) for step in hint.steps],
        "lines": [asdict(line) for line in hint.lines],
        "cell": hint.cell,
        "verdict": hint.verdict,
        "uncertainty": layouts
        and {
            "chance": layouts.chance,
            "with_mine": sorted(layouts.with_mine),
            "without_mine": sorted(layouts.without_mine),
        },
        "wrong_flags": [asdict(flag) for flag in hint.wrong_flags],
    }


def conflict_record(error: ImpossiblePosition, notes: Sequence[str] = ()) -> dict[str, object]:
    return {
        "impossible": True,
        "summary": str(error),
        "clues": sorted(error.clues),
        "totals": error.totals,
        "notes": list(notes),
    }
