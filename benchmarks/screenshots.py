"""Reads real screenshots beside ms-toollib, and measures the time and the memory that it takes.

The real ones are other people's, in ../shared. Without them, drawn ones are timed instead.
"""

import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import ms_toollib
import numpy as np
from PIL import Image

from benchmarks.cases import ROOT
from benchmarks.figure import Figure, cpu_seconds
from benchmarks.peer import TIME_LIMIT, peer_unit
from benchmarks.process import DEMINE, run_process
from benchmarks.real_screenshots import codes, real_screenshots
from demine import DemineError
from demine.board import COVERED
from demine.formats.screenshots import decode, read_screenshot
from demine.formats.screenshots.screenshot import Screenshot
from fitting.screenshots.boards import draw_board
from fitting.screenshots.games import played
from fitting.screenshots.scenes import random_scene
from fitting.screenshots.skins import Skin

_DRAWN = 50
_PEER_COVERED = 10
_PEER_WEIGHTS = "params.onnx"
# An ONNX model that is one Relu, from the float tensor x to y.
_STAND_IN = (
    b"\x08\x07:$\n\x0c\n\x01x\x12\x01y\x22\x04Relu"
    b"Z\t\n\x01x\x12\x04\n\x02\x08\x01b\t\n\x01y\x12\x04\n\x02\x08\x01B\x02\x10\r"
)


def run() -> Iterator[Figure]:
    shots = real_screenshots().values()
    real = [(shot.path.read_bytes(), shot.rows) for shot in shots]
    if real:
        yield from _counts("real", real, least_exact=86)
        held_out = [pair for pair, shot in zip(real, shots, strict=True) if shot.is_held_out]
        yield from _counts("held out", held_out)
        yield _peer_count(real)

    timed = [data for data, _ in real] or [_png(random_scene(n).picture) for n in range(_DRAWN)]
    units = [cpu_seconds(lambda data=data: reading(data)) / peer_unit() for data in timed]
    note = f"of {len(timed)} {'real' if real else 'drawn'}, with decoding"
    yield Figure("median screenshot", statistics.median(units), "units", at_most=400, note=note)
    yield Figure("slowest screenshot", max(units), "units", at_most=3000)
    yield from _large_picture()


def reading(data: bytes) -> Screenshot | None:
    try:
        return read_screenshot(decode(data))
    except DemineError:
        return None


def verdict(shot: Screenshot | None, rows: Sequence[str]) -> str:
    """A reading is exact, doubted (wrong only where it says so), refused, or wrong in silence."""
    if shot is None:
        return "refused"
    if shot.cells.shape != codes(rows).shape:
        return "doubted" if shot.doubts else "silent"
    wrong = set(map(tuple, np.argwhere(shot.cells != codes(rows)).tolist()))
    return "exact" if not wrong else "doubted" if wrong <= set(shot.doubts) else "silent"


def _counts(
    kind: str,
    pictures: list[tuple[bytes, list[str]]],
    least_exact: int | None = None,
) -> Iterator[Figure]:
    counts = Counter(verdict(reading(data), rows) for data, rows in pictures)
    note = f"of {len(pictures)}; {counts['doubted']} with doubts, {counts['refused']} refused"
    yield Figure(f"{kind}: exact", counts["exact"], "", at_least=least_exact, note=note)
    yield Figure(f"{kind}: wrong in silence", counts["silent"], "", at_most=0)


def _large_picture() -> Iterator[Figure]:
    """A 4K desktop of noise, with a board of ordinary size: the whole of it must be searched."""
    rng = Random(0)
    rows, _ = played(rng, 30, 16)
    desktop = Image.frombytes("RGB", (960, 540), rng.randbytes(3 * 960 * 540)).resize((3840, 2160))
    desktop.paste(draw_board(rows, Skin.random(rng), 24), (1500, 900))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "desktop.png")
        file.write_bytes(_png(desktop))
        child = run_process([*DEMINE, "convert", str(file), "--to", "json"])
        note = verdict(reading(file.read_bytes()), rows)
    yield Figure("3840x2160: memory of the command", child.peak_mib, "MiB", at_most=500, note=note)


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _peer_count(pictures: list[tuple[bytes, list[str]]]) -> Figure:
    """The peer wants its network in the working folder, and its wheel does not hold it.

    With a stand-in it still finds the grid, and a board of the wrong size cannot be exact.
    """
    weights = ROOT / _PEER_WEIGHTS
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, _PEER_WEIGHTS).write_bytes(
            weights.read_bytes() if weights.exists() else _STAND_IN
        )
        boards = [
            (_peer_reads(data, folder), np.maximum(codes(rows), COVERED)) for data, rows in pictures
        ]
    sized = sum(np.shape(found) == right.shape for found, right in boards)
    note = f"it gives up on {sum(found is None for found, _ in boards)}"
    if not weights.exists():
        return Figure("real: the right size, by the peer", sized, "", note=note)
    exact = sum(found == right.tolist() for found, right in boards)
    return Figure("real: exact, by the peer", exact, "", note=f"flags aside; {note}")


def _peer_reads(data: bytes, folder: str) -> list[list[int]] | None:
    """It aborts on some pictures, so it runs in a process of its own."""
    command = [sys.executable, "-m", "benchmarks.screenshots", folder]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=3 * TIME_LIMIT)
    except subprocess.TimeoutExpired:
        return None
    return None if child.returncode else json.loads(child.stdout)


def _peer_reads_standard_input() -> None:
    os.chdir(sys.argv[1])
    pixels = decode(sys.stdin.buffer.read())
    opaque = np.dstack([pixels, np.full(pixels.shape[:2], 255, np.uint8)])
    found = np.array(ms_toollib.obr_board(opaque.ravel().tolist(), *pixels.shape[:2]))
    print(np.where(found >= _PEER_COVERED, COVERED, found).tolist())


if __name__ == "__main__":
    _peer_reads_standard_input()
