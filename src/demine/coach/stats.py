"""The figures that players compare."""

from dataclasses import dataclass
from typing import Self

from demine.formats.replays.playback import Clicks
from demine.layout import Layout


@dataclass(frozen=True, slots=True)
class Stats:
    """docs/replays.md defines each. A ratio with nothing to divide by is 0."""

    bbbv_solved: int
    bbbv_per_second: float
    clicks: int
    left: int
    right: int
    chords: int
    wasted_clicks: int
    ioe: float
    correctness: float
    throughput: float
    zini: int
    human_zini: int
    openings: int

    @classmethod
    def of(cls, layout: Layout, counts: Clicks, bbbv_solved: int, time: float) -> Self:
        clicks = counts.left + counts.right + counts.chords
        return cls(
            bbbv_solved=bbbv_solved,
            bbbv_per_second=ratio(bbbv_solved, time),
            clicks=clicks,
            left=counts.left,
            right=counts.right,
            chords=counts.chords,
            wasted_clicks=clicks - counts.useful,
            ioe=ratio(bbbv_solved, clicks),
            correctness=ratio(counts.useful, clicks),
            throughput=ratio(bbbv_solved, counts.useful),
            zini=layout.zini,
            human_zini=layout.human_zini,
            openings=layout.openings,
        )


def ratio(amount: float, over: float) -> float:
    return amount / over if over else 0.0
