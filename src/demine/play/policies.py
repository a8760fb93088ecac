"""The built-in policies: settings for one set of parts."""

from dataclasses import dataclass, replace

from demine.errors import FormatError

REVISION = 2
"""Goes up whenever a built-in policy plays differently, so that results are never mixed."""


@dataclass(frozen=True, slots=True)
class Policy:
    endgame_layouts: int  # The most layouts that a simulated game solves exactly,
    endgame_steps: int  # and the most work that it spends on trying.
    analysis_layouts: int  # The most layouts that `best_move` solves exactly.
    estimates: bool  # Score outcomes by the fitted chance of winning, not by PSEQ's tie-breaks.
    margin: float  # Look at cells whose safety is within this share of the best,
    candidates: int  # and at no more than this many.
    coin_flips: bool = True  # Take a 50/50 that nothing can resolve at once.
    book: bool = False  # Look up the first guesses on Expert.
    exact_risks: bool = False  # Count the layouts with each likely 50/50.
    finalists: tuple[int, ...] = ()  # How many go on to each further ply,
    close: float = 0.0  # if they score within this share of the leader.
    replies: int = 2  # The guesses tried where an outcome leaves nothing safe.
    worth_a_ply: float = 0.02  # Outcomes rarer than this are estimated as they stand.


_FAST = Policy(
    endgame_layouts=256,
    endgame_steps=300_000,
    analysis_layouts=256,
    estimates=False,
    margin=1e-9,
    candidates=6,
)
_BEST = Policy(
    endgame_layouts=2000,
    endgame_steps=4_000_000,
    analysis_layouts=10_000,
    estimates=True,
    margin=0.15,
    candidates=10,
    book=True,
    exact_risks=True,
    finalists=(5, 3),
    close=0.015,
    worth_a_ply=0.04,
)
_DEEP = replace(
    _BEST,
    endgame_layouts=10_000,
    endgame_steps=50_000_000,
    analysis_layouts=50_000,  # The search counts layouts in 16 bits.
    margin=0.2,
    candidates=20,
    finalists=(8, 4, 2),
    close=0.02,
    replies=3,
    worth_a_ply=0.01,
)

POLICIES = {"fast": _FAST, "best": _BEST, "deep": _DEEP}


def find_policy(name: object) -> Policy:
    if not isinstance(name, str) or name not in POLICIES:
        raise FormatError(f"{name!r} is not a policy: choose from {', '.join(POLICIES)}")
    return POLICIES[name]
