"""The log: a line of JSON for each game and policy, in order, kept level with the totals."""

import json
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader, FileIO
from pathlib import Path
from urllib.parse import urlencode

from demine.board import Cell
from demine.errors import DemineError, FormatError, Remedy
from demine.formats.links.page import ADDRESS
from demine.simulation.policy import VersionedPolicy
from demine.simulation.settings import Settings
from demine.simulation.user_referee import judge_loss
from demine.support.files import MIB, is_open_stream

VERSION = 1

_LONGEST_LINE = 4 * MIB  # The largest board's take under 2.
_NUMBER = re.compile(rb"[0-9]{1,19}(?=,)")


def log_line(
    settings: Settings,
    policy: VersionedPolicy,
    number: int,
    clicks: list[Cell],
    ending: str,
    guesses: int,
) -> bytes:
    game = settings.game(number)
    clicks = [cell for cell in clicks if game.open(cell) or game.lost]
    record: dict[str, object] = {"result": "won" if game.won else "lost", "guesses": guesses}
    if game.exploded is not None:
        record |= {
            "position": str(game.position),
            "click": game.exploded,
            "safety": judge_loss(game.position, game.exploded)[1],
            "verdict": ending,
        }
    record |= {"clicks": clicks, "address": _address(settings, number, clicks)}
    return _opening(settings, policy) + f"{number}, {json.dumps(record)[1:]}\n".encode()


def _opening(settings: Settings, policy: VersionedPolicy) -> bytes:
    """A line up to the game's number. It tells this run's lines from any others, unparsed."""
    record = {
        "version": VERSION,
        "board": str(settings.board),
        "first_click": settings.first_click,
        "policy": policy.name,
    }
    # `json` refuses an integer of over 4,300 digits.
    return f'{json.dumps(record)[:-1]}, "seed": {settings.seed_digits}, "game": '.encode()


def _address(settings: Settings, number: int, clicks: list[Cell]) -> str:
    """The game on the page of `demine serve`."""
    game = {"board": settings.board, "kind": "ordinary", "seed": settings.seed_digits}
    rule = {"first_click": "opening"} if settings.first_click == "opening" else {}
    moves = "".join([f"o{row}.{column}" for row, column in clicks])
    return f"{ADDRESS}#play?{urlencode(game | {'number': number} | rule)}&moves={moves}"


class Log:
    """Lines are written before their games are counted, so after a crash there may be too many."""

    def __init__(self, path: Path, settings: Settings, force: bool) -> None:
        self._path, self._force = path, force
        self._openings = [_opening(settings, policy) for policy in settings.policies]
        self._last_addition: tuple[int, int] | None = None  # Its first game, and its place.
        with self._explaining():
            self._stream = FileIO(path, "a")
        status = os.fstat(self._stream.fileno())
        self.is_file = stat.S_ISREG(status.st_mode) and not is_open_stream(path)
        for standard in (1, 2):  # As with /dev/stdout. Each handle would write over the other.
            with suppress(OSError):
                if os.path.samestat(status, os.fstat(standard)):
                    os.dup2(standard, self._stream.fileno(), inheritable=False)
                    self.is_file = False

    def close(self) -> None:
        self._stream.close()

    def resume(self, played: int) -> int:
        """Drop all but the whole lines of the first `played` games. Gives the next game to add."""
        if not self.is_file:  # A pipe has had the earlier lines, and cannot give them back.
            return played
        logged = length = 0
        with self._explaining():
            for number, end in self._games() if played else ():
                if number >= played:
                    break
                logged, length = number + 1, end
            self._cut(length)
        return logged

    def add(self, first_game: int, lines: bytes) -> None:
        with self._explaining():
            if self.is_file:
                self._last_addition = first_game, self._stream.tell()
            left = memoryview(lines)
            while left:
                left = left[self._stream.write(left) :]

    def take_back(self, played: int) -> None:
        """Undo the last addition, if the run stopped before it was counted."""
        if self._last_addition is not None and self._last_addition[0] == played:
            with self._explaining():
                self._cut(self._last_addition[1])

    def _cut(self, length: int) -> None:
        self._stream.truncate(length)
        self._stream.seek(length)

    def _games(self) -> Iterator[tuple[int, int]]:
        """The number of each game that has all its lines, and where they end."""
        with self._path.open("rb") as stream:
            while True:
                numbers = [self._next_number(stream, opening) for opening in self._openings]
                if numbers[-1] is None:
                    return
                yield numbers[-1], stream.tell()

    def _next_number(self, stream: BufferedReader, opening: bytes) -> int | None:
        """None at the end of the file, even if a crash has left part of a line there."""
        line = stream.readline(_LONGEST_LINE)
        is_torn = not line.endswith(b"\n") and not stream.peek(1)
        if is_torn and opening.startswith(line[: len(opening)].rstrip(b"\0")):
            return None
        if line.startswith(opening) and (number := _NUMBER.match(line, len(opening))):
            return int(number[0])
        if self._force:
            return None
        raise FormatError(
            f"{self._path} is not the log of the run that is being resumed. It is left as it is",
            remedy=Remedy("name another file, or give {} to replace it", "force", True),
        )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise DemineError(f"cannot write the log {self._path}: {error.strerror}") from error
