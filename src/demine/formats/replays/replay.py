"""Makes a record of a replay file in any format, and checks what the file claims."""

from collections.abc import Iterator
from dataclasses import replace

from demine.errors import FormatError
from demine.formats.replays import avf, evf, mvf, rawvf, rmv, signs
from demine.formats.replays.playback import Playback
from demine.formats.replays.recording import CLOCK_SLACK, CutShort, Damage, Recording
from demine.game.record import Record
from demine.support.files import check_length

_READERS = {"RMV": rmv, "AVF": avf, "MVF": mvf, "EVF": evf, "RAWVF": rawvf}
_LONGEST_NAME = 200


def read(data: bytes, name: str) -> Record:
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
        return _record(_READERS[kind].read(data))
    except Damage as error:
        state = "cut short" if isinstance(error, CutShort) else "damaged"
        doubt = "" if signs.format_of(data) else ", or is no replay at all"
        raise FormatError(f"the {kind} file is {state}{doubt}: {error.cause}") from None


def _record(recording: Recording) -> Record:
    if not recording.cell_size:
        raise Damage("its cells are 0 pixels wide")
    playback = _played(recording)
    if playback.began is None:
        raise CutShort("no cell is opened in it")
    if recording.sign_of_a_cut and playback.outcome == "unfinished":
        raise CutShort(recording.sign_of_a_cut)
    return Record(
        recording.layout,
        tuple(playback.turns),
        variant=playback.variant,
        mode=recording.mode,
        clicks=playback.clicks,
        seconds=_duration(recording, playback),
        player="".join(filter(str.isprintable, recording.player[:_LONGEST_NAME])).strip(),
        started=recording.started,
        notes=tuple(_false_claims(recording, playback)),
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
