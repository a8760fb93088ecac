"""Reading a file up to a limit, and writing one whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from demine.errors import FormatError, LimitExceeded

MIB = 2**20
MAX_INPUT_SIZE = 64 * MIB
"""For an image or a replay. Text has a lower limit."""

# Names of streams that are already open. They may lead to a regular file, as after `>> log`.
_OPEN_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def check_length(data: bytes | str, limit: int) -> None:
    if len(data) > limit:
        raise LimitExceeded(f"the input is past the fixed limit of {limit / MIB:g} MiB")


def read_capped(stream: BinaryIO, limit: int) -> bytes:
    """All of `stream`, unless it holds more than `limit` bytes."""
    data = stream.read(limit + 1)
    check_length(data, limit)
    return data


def read_file(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_capped(stream, limit)
    except OSError as error:
        raise FormatError(f"{path}: {error.strerror}") from error
    except ValueError:
        raise FormatError("this is not a path: give a file's content as bytes") from None


def is_open_stream(path: Path) -> bool:
    return str(path).startswith(_OPEN_STREAMS)


@contextmanager
def atomic_writer(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content replaces `path` only if the block ends without an error.

    A symbolic link is followed. A pipe or a device cannot be replaced, so it is written directly.
    """
    if is_open_stream(path) or (path.exists() and not path.is_file()):
        with path.open("ab") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".demine-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            _inherit_permissions(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)  # The name that the user knows.
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content`, in UTF-8 if it is text."""
    with atomic_writer(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def _inherit_permissions(target: Path, draft: Path) -> None:
    with suppress(FileNotFoundError):
        os.close(os.open(target, os.O_WRONLY))  # Renaming would get round a read-only file.
        shutil.copymode(target, draft)
