"""The one rule for every file that demine writes.

An output never replaces an input, or another output of the same call. It replaces any other file
only if that is empty, or its content shows it to be the same kind of output, or if it is forced to.
"""

import os
import stat
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from demine.errors import FormatError, Remedy, Spelling, as_keyword
from demine.support.files import MIB, is_open_stream

_SAMPLE = MIB // 8  # Bytes from each end of a file. Together they hold the largest MBF board.

_Place: TypeAlias = tuple[int, int] | str


class OutputKind(NamedTuple):
    """A kind of output. `recognises` is handed a file's content, less the middle of a long one."""

    noun: str
    recognises: Callable[[bytes], object]


class Output(NamedTuple):
    """A file to be written, and the option or keyword that named it."""

    path: Path
    setting: str
    kind: OutputKind


def check_outputs(
    outputs: Iterable[Output],
    inputs: Iterable[str | int],
    *,
    force: bool,
    spell: Spelling = as_keyword,
) -> None:
    """Call this before any work. An input is a file's name, or the descriptor of an open file."""
    placed = [(place, output) for output in outputs if (place := _place(output.path))]
    # An open stream, such as /dev/stdout, is added to, so its file loses nothing by that.
    replacing = {place: output for place, output in placed if not is_open_stream(output.path)}
    for place, output in placed:
        if (other := replacing.get(place, output)) is not output:
            raise FormatError(
                f"{spell(other.setting, None)} would replace the {output.setting}: "
                f"give it another file than that of {spell(output.setting, None)}"
            )
    for source in inputs if replacing else ():
        if (place := _place(source)) and place in replacing:
            path = replacing[place].path
            raise FormatError(f"{path} is the input, and would be lost: write to another file")
    for path, _, kind in () if force else replacing.values():
        if holds_another_kind(path, kind):
            raise FormatError(
                f"{path} is not {kind.noun}, and would be lost. It is left as it is",
                remedy=Remedy("name another file, or give {} to replace it", "force", True),
            )


def holds_another_kind(path: Path, kind: OutputKind) -> bool:
    """Whether `path` is a file with some content, and that is not seen to be of `kind`."""
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return False
    try:
        with path.open("rb") as stream:
            sample = stream.read(_SAMPLE)
            stream.seek(max(len(sample), path.stat().st_size - _SAMPLE))
            sample += stream.read(_SAMPLE)
    except OSError:
        return True
    return bool(sample) and not kind.recognises(sample)


def _place(file: Path | str | int) -> _Place | None:
    """The same for every name of one file. None for a device or a pipe, which keeps nothing."""
    try:
        status = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except FileNotFoundError:
        return os.path.normcase(os.path.realpath(str(file)))
    except (OSError, ValueError):  # Reading or writing it will say what is wrong.
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
