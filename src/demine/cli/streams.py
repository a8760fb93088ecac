"""Where commands read from, and where their results and messages go."""

import io
import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from demine.board import cell_name
from demine.errors import DemineError, worded
from demine.support.files import atomic_writer, read_capped
from demine.support.outputs import Output, OutputKind, check_outputs

STANDARD_STREAM = "-"
STANDARD_OUTPUT = Path("/dev/stdout")
_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".pdf")


def prepare_streams() -> None:
    """Make the standard streams usable whatever their encoding, and even if they are closed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 (open until the end)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def read_bytes(source: str, limit: int) -> bytes:
    """The content of a file, or of standard input for `-`, refused if past `limit` bytes."""
    if source == STANDARD_STREAM:
        return read_capped(sys.stdin.buffer, limit)
    with Path(source).open("rb") as stream:
        return read_capped(stream, limit)


def is_stdout(output: Path | None) -> bool:
    return output is None or str(output) == STANDARD_STREAM


def check_destinations(
    sources: Iterable[str], outputs: Iterable[tuple[Path | None, str, OutputKind]], force: bool
) -> None:
    """Apply the rule for files to a command's inputs, and to each FILE with its option and kind."""
    files, printed = [], []
    for path, setting, kind in outputs:
        if path is None or is_stdout(path):
            path = STANDARD_OUTPUT
            printed.append(as_flag(setting, None))
        files.append(Output(path, setting, kind))
    if len(printed) > 1:
        raise DemineError(f"{' and '.join(printed)} need a place each: give one of them a FILE")
    inputs = (0 if source == STANDARD_STREAM else source for source in sources)
    check_outputs(files, inputs, force=force, spell=as_flag)


def check_picture_name(output: Path | None) -> None:
    """Refuse to write SVG under the name of another kind of picture."""
    if output is not None and output.suffix.lower() in _OTHER_PICTURES:
        raise DemineError(f"this writes SVG, so end the name in .svg, not {output.suffix}")


@contextmanager
def result_stream(output: Path | None = None) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears whole when the block ends."""
    if output is None or is_stdout(output):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with atomic_writer(output) as stream:
            yield stream


def write_result(result: str | bytes, output: Path | None = None) -> None:
    """Send a whole result to `output`, or to standard output."""
    if isinstance(result, str):
        encoding = sys.stdout.encoding if is_stdout(output) else "utf-8"
        result = result.encode(encoding, "backslashreplace")
    with result_stream(output) as stream:
        stream.write(result)


def harmless(text: str) -> str:
    """`text` on one line, with whatever a terminal would obey written as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def as_flag(setting: str, value: object) -> str:
    flag = f"--{setting.replace('_', '-')}"
    if isinstance(value, tuple):
        value = cell_name(value) if len(value) == 2 else ",".join(map(str, value))
    return flag if value is None or value is True else f"{flag} {shlex.quote(str(value))}"


def tell(message: str | DemineError) -> None:
    """Print a note or an error on standard error."""
    print(f"demine: {harmless(worded(message, as_flag))}", file=sys.stderr)
