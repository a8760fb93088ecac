"""Replay files. Each reader gives a `Recording`, and `playback` plays them all alike."""

from typing import TYPE_CHECKING

from demine.formats.replays.signs import MAX_REPLAY_SIZE, SUFFIXES, recognises

if TYPE_CHECKING:
    from demine.formats.replays.replay import Replay

__all__ = ["MAX_REPLAY_SIZE", "SUFFIXES", "read_replay", "recognises"]


def read_replay(data: bytes, name: str = "") -> "Replay":
    """The file's `name` only helps to say what is wrong with one that is past recognition."""
    from demine.formats.replays.replay import read

    return read(data, name)
