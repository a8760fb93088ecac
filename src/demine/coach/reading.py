"""A replay from a path or from bytes, and its moves as the player saw them."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from demine.board import COVERED, Cell, neighbours
from demine.errors import FormatError
from demine.formats.replays import MAX_REPLAY_SIZE, read_replay
from demine.formats.replays.replay import Replay
from demine.formats.replays.screen import Film
from demine.position import Position
from demine.support.files import read_file

Source: TypeAlias = str | os.PathLike[str] | bytes


class _Frame(NamedTuple):
    film: Film
    move: int


@dataclass(frozen=True, slots=True)
class Click:
    """A click on a covered cell or a chord on a clue, with what the player saw before it.

    `targets` are the cells that it opens, before any zero spreads.
    """

    time: float  # Seconds since the first click.
    cell: Cell
    _seen: Position | _Frame = field(repr=False)
    targets: tuple[Cell, ...] = field(default=(), kw_only=True)
    took: float = field(default=0.0, kw_only=True)  # Seconds since the move before.

    def __post_init__(self) -> None:
        if not self.targets:
            object.__setattr__(self, "targets", _targets(self.before, self.cell))

    @property
    def before(self) -> Position:
        seen = self._seen
        return seen if isinstance(seen, Position) else seen.film.before(seen.move)

    @property
    def is_chord(self) -> bool:
        return self.cell not in self.targets


def _targets(position: Position, cell: Cell) -> tuple[Cell, ...]:
    if position.cells[cell] < 0:
        return (cell,)
    around = neighbours(cell, position.width, position.height)
    return tuple(near for near in around if position.cells[near] == COVERED)


def clicks_of(replay: Replay) -> Iterator[Click]:
    start = previous = replay.moves[0].milliseconds
    for move, (now, cell, targets, _) in enumerate(replay.moves):
        took, previous = (now - previous) / 1000, now
        frame = _Frame(replay.film, move)
        yield Click((now - start) / 1000, cell, frame, targets=targets, took=took)


def load(replay: Source, name: str = "") -> Replay:
    if isinstance(replay, bytes | bytearray | memoryview):
        return read_replay(bytes(replay), name)
    if not isinstance(replay, str | os.PathLike):
        raise FormatError(f"a replay is a path or bytes, not {type(replay).__name__}")
    path = Path(replay)
    return read_replay(read_file(path, MAX_REPLAY_SIZE), path.name)
