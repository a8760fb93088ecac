"""The built-in policies: settings for one set of parts."""

from dataclasses import dataclass, replace

from demine.errors import FormatError

REVISIONS = {"fast": 3, "best": 4, "deep": 4}
"""Each goes up whenever its policy plays differently, so that results are never mixed."""

MOST_CLICKS_REMEMBERED = 12
"""A guess this early in a game is worked out once, and looked up in later games."""


@dataclass(frozen=True, slots=True)
class PolicySettings:
    endgame_layouts: int  # The most layouts that a simulated game solves exactly,
    endgame_steps: int  # and the most work that it spends on trying.
    analysis_layouts: int  # The most layouts that `best_move` solves exactly.
    margin: float  # Preview the cells whose safety is within this share of the best,
    previews: int  # and no more than this many.
    candidates: int  # Try the numbers of so many,
    promise: float  # as long as their previews score this share of the first's.
    coin_flips: bool = True  # Take a 50/50 that nothing can resolve at once.
    book: bool = True  # Look up the first guesses on Expert.
    rounds: int = 0  # Of looking further ahead, each along rarer outcomes,
    close: float = 0.0  # at first from the guesses that score within this share of the leader.


_FAST = PolicySettings(
    endgame_layouts=256,
    endgame_steps=300_000,
    analysis_layouts=256,
    margin=0.15,
    previews=8,
    candidates=2,
    promise=0.985,
)
_BEST = PolicySettings(
    endgame_layouts=5000,
    endgame_steps=10_000_000,
    analysis_layouts=10_000,
    margin=0.25,
    previews=24,
    candidates=10,
    promise=0.92,
    rounds=3,
    close=0.035,
)
# A wider search and larger endgames win no more games, so this only makes more advice exact.
_DEEP = replace(_BEST, analysis_layouts=50_000)  # The endgame search counts layouts in 16 bits.

POLICIES = {"fast": _FAST, "best": _BEST, "deep": _DEEP}


def find_policy(name: object) -> PolicySettings:
    if not isinstance(name, str) or name not in POLICIES:
        raise FormatError(f"{name!r} is not a policy: choose from {', '.join(POLICIES)}")
    return POLICIES[name]
