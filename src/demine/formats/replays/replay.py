"""Reading a replay in any format, playing it, and checking what it claims."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from demine.errors import FormatError, short_number
from demine.formats.replays import avf, evf, mvf, rawvf, rmv, signs
from demine.formats.replays.playback import Clicks, Playback, Played
from demine.formats.replays.recording import CLOCK_SLACK, CutShort, Damage, Recording
from demine.formats.replays.screen import Film
from demine.layout import Layout
from demine.position import Position
from demine.support.files import check_length

_READERS = {"RMV": rmv, "AVF": avf, "MVF": mvf, "EVF": evf, "RAWVF": rawvf}
_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class Replay:
    """A recorded game, played through. `notes` tell where it is not what its file claims."""

    layout: Layout
    moves: tuple[Played, ...]
    film: Film
    clicks: Clicks
    bbbv_solved: int
    time: float
    mode: int
    player: str
    started: datetime | None
    notes: tuple[str, ...]

    @property
    def started_layout(self) -> Layout:
        """The layout, with the first click for its start unless that hit a mine."""
        first = self.moves[0].cell
        return self.layout if first in self.layout.mines else replace(self.layout, start=first)

    def position_before(self, move: int) -> Position:
        """What the player saw. Moves count from 1."""
        if not isinstance(move, int):
            raise FormatError(f"a move is given by its number, not as {move!r}")
        if not 1 <= move <= len(self.moves):
            ends = "the first is 1" if move < 1 else f"the last is {len(self.moves)}"
            raise FormatError(f"there is no move {short_number(move)}: {ends}")
        return self.film.before(move - 1)


def read(data: bytes, name: str) -> Replay:
    check_length(data, signs.MAX_REPLAY_SIZE)
    if not data:
        raise FormatError("the input is empty, where a replay should be")
    named = (kind for kind in _READERS if name.upper().endswith(f".{kind}"))
    kind = signs.format_of(data) or next(named, None)
    if kind is None:
        raise FormatError(
            "this is not an AVF, EVF, MVF, RMV or RAWVF replay, or it is one that is cut short "
            "or damaged in its first bytes"
        )
    try:
        return _replay(_READERS[kind].read(data))
    except Damage as error:
        state = "cut short" if isinstance(error, CutShort) else "damaged"
        doubt = "" if signs.format_of(data) else ", or is no replay at all"
        raise FormatError(f"the {kind} file is {state}{doubt}: {error.cause}") from None


def _replay(recording: Recording) -> Replay:
    if not recording.cell_size:
        raise Damage("its cells are 0 pixels wide")
    playback = _played(recording)
    if not playback.moves:
        raise CutShort("no cell is opened in it")
    if recording.sign_of_a_cut and playback.outcome == "unfinished":
        raise CutShort(recording.sign_of_a_cut)
    return Replay(
        recording.layout,
        tuple(playback.moves),
        playback.screen.film(),
        playback.clicks,
        playback.screen.bbbv_solved(),
        _duration(recording, playback),
        recording.mode,
        "".join(filter(str.isprintable, recording.player[:_LONGEST_NAME])).strip(),
        recording.started,
        tuple(_false_claims(recording, playback)),
    )


def _played(recording: Recording) -> Playback:
    """Where a file does not say whether question marks were on, the win that it records tells."""
    playback = Playback(recording)
    if recording.marks is None and recording.result == "won" and playback.outcome != "won":
        with_marks = Playback(replace(recording, marks=True))
        if with_marks.outcome == "won":
            return with_marks
    return playback


def _duration(recording: Recording, playback: Playback) -> float:
    """The events give the time, since a header can be wrong. A game left unfinished may run on."""
    if playback.outcome == "unfinished":
        return max(playback.seconds, recording.time or 0.0)
    return playback.seconds


def _false_claims(recording: Recording, playback: Playback) -> Iterator[str]:
    outcome, played = playback.outcome, _duration(recording, playback)
    endings = {"won": "a win", "lost": "a loss", "unfinished": "neither a win nor a loss"}
    claim, time = recording.result, recording.time
    if claim not in (None, outcome) and (claim != "over" or outcome == "unfinished"):
        yield (
            f"The file says that the game was {claim}, but its events lead to {endings[outcome]}. "
            "It may be damaged, or played by other rules."
        )
    elif time and abs(time - played) > CLOCK_SLACK:
        yield f"The file gives a time of {time:g} s, but its moves take {played:g} s."
    if recording.bbbv and recording.bbbv != recording.layout.bbbv:
        yield (
            f"The file gives a 3BV of {recording.bbbv:,}, "
            f"but its layout has {recording.layout.bbbv:,}."
        )
