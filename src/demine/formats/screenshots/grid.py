"""A rectangle of equal squares on a picture. Each is a *site*: a cell, or what lies beside one."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.bool_]

_LIKE_PITCH = 0.2  # As a share. A first estimate of a pitch is closer than that.


class Box(NamedTuple):
    """A rectangle of a picture, in pixels from its top left."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def __str__(self) -> str:
        return ",".join(str(max(round(edge), 0)) for edge in self)


class Block(NamedTuple):
    """Some rows and columns, of a grid or beyond it. As in a slice, the ends are left out."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def area(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)

    def grown(self, side: str, by: int = 1) -> "Block":
        outward = -by if side in ("top", "left") else by
        return self._replace(**{side: getattr(self, side) + outward})

    def beyond(self, side: str) -> "Block":
        """The row or column just outside one side."""
        top, bottom, left, right = self
        return {
            "top": Block(top - 1, top, left, right),
            "bottom": Block(bottom, bottom + 1, left, right),
            "left": Block(top, bottom, left - 1, left),
            "right": Block(top, bottom, right, right + 1),
        }[side]

    def within(self, other: "Block") -> "Block":
        """The part that lies in another block too. It may be empty."""
        top, left = max(self.top, other.top), max(self.left, other.left)
        bottom, right = min(self.bottom, other.bottom), min(self.right, other.right)
        return Block(top, max(bottom, top), left, max(right, left))

    def is_within(self, other: "Block") -> bool:
        return self.within(other) == self


@dataclass(frozen=True)
class Axis:
    """A run of `count` sites, each `pitch` pixels wide, from the pixel edge `start`."""

    start: float
    pitch: float
    count: int

    @classmethod
    def around(cls, middle: float, pitch: float) -> Self:
        return cls(middle - pitch / 2, pitch, 1)

    @property
    def end(self) -> float:
        return self.start + self.count * self.pitch

    @property
    def lines(self) -> NDArray[np.float64]:
        return self.start + self.pitch * np.arange(self.count + 1, dtype=np.float64)

    def part(self, first: int, stop: int) -> "Axis":
        return Axis(self.start + first * self.pitch, self.pitch, stop - first)

    def span(self, low: float, high: float, least_share: float) -> tuple[int, int]:
        """The first and the stop of the sites that have at least that share between two pixels."""
        first = math.ceil((low - self.start) / self.pitch - 1 + least_share)
        return first, math.floor((high - self.start) / self.pitch + 1 - least_share)


@dataclass(frozen=True)
class Grid:
    rows: Axis
    columns: Axis

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.count, self.columns.count

    @property
    def whole(self) -> Block:
        return Block(0, self.rows.count, 0, self.columns.count)

    @property
    def pitch(self) -> float:
        """The shorter side of a site."""
        return min(self.rows.pitch, self.columns.pitch)

    @property
    def box(self) -> Box:
        return Box(self.columns.start, self.rows.start, self.columns.end, self.rows.end)

    def holds(self, other: "Grid") -> bool:
        """Whether the middle of another grid lies on this one."""
        pairs = (self.rows, other.rows), (self.columns, other.columns)
        return all(own.start <= (its.start + its.end) / 2 <= own.end for own, its in pairs)

    def overlaps(self, other: "Grid") -> bool:
        return self.holds(other) or other.holds(self)

    def is_like(self, other: "Grid") -> bool:
        """Whether their sites are of much the same size."""
        return math.isclose(self.pitch, other.pitch, rel_tol=_LIKE_PITCH)

    def part(self, block: Block) -> "Grid":
        top, bottom, left, right = block
        return Grid(self.rows.part(top, bottom), self.columns.part(left, right))

    def padded(self, by: int) -> "Grid":
        return self.part(Block(-by, self.rows.count + by, -by, self.columns.count + by))

    def doubled(self, sides: Iterable[str]) -> "Grid":
        """With as many sites again past each of these sides."""
        block = self.whole
        for side in sides:
            block = block.grown(side, self.shape[side in ("left", "right")])
        return self.part(block)

    def block_in(self, box: Box, least_share: float) -> Block:
        """The sites, of this grid or beyond it, that have that share of each side in the box."""
        return Block(
            *self.rows.span(box.top, box.bottom, least_share),
            *self.columns.span(box.left, box.right, least_share),
        )

    def cut_to(self, box: Box, least_share: float) -> "Grid":
        return self.part(self.whole.within(self.block_in(box, least_share)))
