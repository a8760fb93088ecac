"""A review as JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict

import numpy as np

from demine.board import COVERED
from demine.coach.judging import ReviewedMove
from demine.coach.reviewing import Review
from demine.coach.summary import GameSummary
from demine.report.json.encoding import json_line


def review_record(review: Review, *, compact: bool = False) -> dict[str, object]:
    """In a `compact` one, a move has the cells that changed since the last in place of `before`."""
    return {**_game_record(review, ""), "moves": list(_move_records(review, compact))}


def review_json(review: Review, file: str) -> Iterator[str]:
    """One line, a move at a time: on the largest board their positions would not fit in memory."""
    yield json_line({"file": file, **_game_record(review, file), "moves": []}).removesuffix("]}\n")
    for at, record in enumerate(_move_records(review, compact=False)):
        yield (", " if at else "") + json.dumps(record, allow_nan=False)
    yield "]}\n"


def _game_record(review: Review, file: str) -> dict[str, object]:
    summary = asdict(GameSummary.of(review, file))
    return {
        "width": review.layout.width,
        "height": review.layout.height,
        "mines": len(review.layout.mines),
        "bbbv": review.bbbv,
        "time": review.time,
        "player": review.player,
        "started": summary["started"] or None,
        "mode": review.mode,
        "outcome": review.outcome,
        "guesses": len(review.guesses),
        "survival_chance": review.survival_chance,
        "notes": list(review.notes),
        "stats": summary["stats"],
        "coaching": asdict(review.coaching),
        "summary": summary,
        "layout": sorted(review.layout.mines),
        "end": str(review.end),
    }


def _move_records(review: Review, compact: bool) -> Iterator[dict[str, object]]:
    shown = np.full_like(review.end.cells, COVERED)
    for move in review.moves:
        record = {
            "time": move.time,
            "took": move.took,
            **judgement_record(move),
            "rule": move.rule,
            "pattern": move.pattern,
            "exploded": review.mines_hit(move),
        }
        if compact:
            cells = move.before.cells
            changed = np.flatnonzero(cells != shown)
            yield record | {"changes": np.stack([changed, cells.flat[changed]], axis=1).tolist()}
            shown = cells
        else:
            yield record | {"before": str(move.before)}


def judgement_record(move: ReviewedMove) -> dict[str, object]:
    """All that can be said of a move with no sight of the mines."""
    return {
        "action": "chord" if move.is_chord else "click",
        "cell": move.cell,
        "targets": move.targets,
        "verdict": move.verdict,
        "safety": move.safety,
        "best_cell": move.best_cell,
        "best_safety": move.best_safety,
        "proof": [asdict(step) for step in move.proof],
        "lesson": move.lesson,
        "nearest_safe": move.nearest_safe,
        "nearest_proof": [asdict(step) for step in move.nearest_proof],
        "cost": move.cost,
        "win_chance": move.win_chance,
        "best_win_chance": move.best_win_chance,
        "wrong_flag": move.wrong_flag,
        "supposed_flags": move.supposed_flags,
        "flag_proof": [asdict(step) for step in move.flag_proof],
        "guessed_flags": [flag._asdict() for flag in move.guessed_flags],
    }
