"""The built-in policies: settings for one set of parts."""

from dataclasses import dataclass, replace

from demine.errors import FormatError

REVISION = 1
"""Goes up whenever a built-in policy plays differently, so that results are never mixed."""


@dataclass(frozen=True, slots=True)
class Policy:
    endgame_layouts: int  # The most layouts that a simulated game solves exactly,
    endgame_steps: int  # and the most work that it spends on trying.
    analysis_layouts: int  # The most layouts that `best_move` solves exactly.
    estimates: bool  # Score outcomes by the fitted chance of winning, not by PSEQ's tie-breaks.
    margin: float  # Look at cells whose safety is within this share of the best,
    candidates: int  # and at no more than this many.
    finalists: tuple[int, ...] = ()  # How many go on to each further ply,
    close: float = 0.0  # if they score within this share of the leader.


_BEST = Policy(
    endgame_layouts=1000,
    endgame_steps=2_000_000,
    analysis_layouts=10_000,
    estimates=True,
    margin=0.12,
    candidates=10,
)

POLICIES = {
    "fast": replace(
        _BEST,
        endgame_layouts=256,
        endgame_steps=300_000,
        analysis_layouts=256,
        estimates=False,
        margin=1e-9,
        candidates=6,
    ),
    "best": _BEST,
}


def find_policy(name: object) -> Policy:
    if not isinstance(name, str) or name not in POLICIES:
        raise FormatError(f"{name!r} is not a policy: choose from {', '.join(POLICIES)}")
    return POLICIES[name]
