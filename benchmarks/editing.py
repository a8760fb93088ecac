"""Edits a real screenshot as people do before they post it. It shares no code with the fitting."""

import cmath
import io
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.real_screenshots import RealScreenshot, codes
from demine.board import Cell, neighbours
from demine.formats.screenshots import decode
from demine.position.walls import ALL_WALLS

_INKS = ["red", "red", "black", "black", "blue", "lime", "yellow", "magenta", "white", "orange"]
_MARGINS = [
    "white",
    "white",
    "black",
    "#c0c0c0",
    "#808080",
    "#1a1a1b",
    "#36393f",
    "#dae0e6",
    "teal",
]
_SMALLEST_CELL = 12  # In pixels, after scaling.


@dataclass(frozen=True)
class Edit:
    picture: Image.Image
    steps: list[str]
    xs: np.ndarray  # Where the whole board's grid lines would be, in the edited picture.
    ys: np.ndarray
    kept: np.ndarray  # By cell, the share of its width or its height that the crop kept.


def edited(real: RealScreenshot, seed: int) -> Edit:
    """Of each four seeds in a row, one has ink, one a margin or a canvas, one both and one none."""
    rng, picture, steps = Random(seed), _opened(real.path), []
    height, width = len(real.rows), len(real.rows[0])
    left, top, right, bottom = real.box
    xs, ys = np.linspace(left, right, width + 1), np.linspace(top, bottom, height + 1)
    row, column = _frontier_clue(rng, real.rows)
    kept = np.ones((height, width))
    # The labels leave out cut cells, so a picture that has any is always cropped to whole ones.
    is_partial = real.walls != ALL_WALLS
    if rng.random() < 0.85 or is_partial:
        play = rng.choice([0, 0, 0.1, 0.5])
        left, right = _cut(rng, xs, column, play, picture.width)
        top, bottom = _cut(rng, ys, row, play, picture.height)
        if is_partial:
            box = np.clip((left, top, right, bottom), real.box[:2] * 2, real.box[2:] * 2)
            left, top, right, bottom = box.tolist()
        picture, xs, ys = picture.crop((left, top, right, bottom)), xs - left, ys - top
        kept = np.minimum.outer(_shares(ys, picture.height), _shares(xs, picture.width))
        steps.append("crop")
    if seed & 1:
        clue = complex(xs[column : column + 2].mean(), ys[row : row + 2].mean())
        picture = picture.copy()
        steps.append(_draw_on(rng, picture, clue, xs[1] - xs[0]))
    if seed & 2:
        for surround in rng.choice([["margin"], ["margin"], ["canvas"], ["margin", "canvas"]]):
            picture, x, y = _surrounded(rng, picture, surround)
            xs, ys = xs + x, ys + y
            steps.append(surround)
    if rng.random() < 0.35:
        scale = max(rng.uniform(0.5, 1.8), _SMALLEST_CELL / min(xs[1] - xs[0], ys[1] - ys[0]))
        size = [round(side * scale) for side in picture.size]
        xs, ys = xs * size[0] / picture.width, ys * size[1] / picture.height
        picture = picture.resize(size, rng.choice([Image.BILINEAR, Image.BICUBIC, Image.LANCZOS]))
        steps.append("scale")
    if rng.random() < 0.35:
        picture.save(file := io.BytesIO(), "JPEG", quality=rng.randint(45, 92))
        picture = Image.open(file)
        steps.append("JPEG")
    return Edit(picture, steps, xs, ys, kept)


@lru_cache(maxsize=1)
def _opened(path) -> Image.Image:
    return Image.fromarray(decode(path.read_bytes()))


def _frontier_clue(rng: Random, rows: list[str]) -> Cell:
    """A clue beside a covered cell, or failing that beside a flag, or failing that any cell."""
    cells, (height, width) = codes(rows), (len(rows), len(rows[0]))
    clues = [(row, column) for row, column in np.argwhere(cells > 0).tolist()]
    frontier = [
        clue
        for clue in clues
        if any(rows[row][column] == "H" for row, column in neighbours(clue, width, height))
    ]
    return rng.choice(frontier or clues or list(np.ndindex(cells.shape)))


def _cut(rng: Random, lines: np.ndarray, at: int, play: float, length: int) -> tuple[int, int]:
    """From one to four cells on each side of a cell, and at least three cells of the board."""
    pitch, at = lines[1] - lines[0], min(max(at, 1), len(lines) - 3)
    before, after = (max(rng.randint(1, 4) + rng.uniform(-play, play), 1) for _ in range(2))
    low, high = lines[at] - before * pitch, lines[at + 1] + after * pitch
    return max(round(low), 0), min(round(high), length)


def _shares(lines: np.ndarray, length: int) -> np.ndarray:
    return np.diff(lines.clip(0, length)) / np.diff(lines)


def _draw_on(rng: Random, picture: Image.Image, clue: complex, pitch: float) -> str:
    draw, ink = ImageDraw.Draw(picture, "RGBA"), rng.choice(_INKS)
    width = max(round(pitch * rng.uniform(0.05, 0.2)), 1)
    tool = rng.choice(["circle"] * 4 + ["arrow"] * 3 + ["stroke", "box", "highlighter"])
    spot = clue + cmath.rect(pitch * rng.uniform(0, 0.35), rng.uniform(0, cmath.tau))
    heading = cmath.rect(pitch, rng.uniform(0, cmath.tau))

    def line(*points: complex, colour=ink, width=width) -> None:
        draw.line([(point.real, point.imag) for point in points], colour, width)

    if tool in ("circle", "box"):
        across = pitch * rng.uniform(0.5, 1.7)
        down = across * rng.uniform(0.8, 1.25)
        box = spot.real - across, spot.imag - down, spot.real + across, spot.imag + down
        (draw.ellipse if tool == "circle" else draw.rectangle)(box, outline=ink, width=width)
    elif tool == "arrow":
        line(spot, spot + heading * rng.uniform(1.2, 3))
        line(spot + heading * cmath.rect(0.5, 0.5), spot, spot + heading * cmath.rect(0.5, -0.5))
    elif tool == "stroke":
        line(spot - heading * rng.uniform(0.4, 1.5), spot + heading * rng.uniform(0.4, 1.5))
    else:
        colour = rng.choice([(255, 255, 0, 110), (0, 255, 0, 90), (255, 0, 128, 90)])
        line(spot - heading, spot + heading, colour=colour, width=round(0.8 * pitch))
    return tool


def _surrounded(rng: Random, picture: Image.Image, surround: str) -> tuple[Image.Image, int, int]:
    margins = [rng.choice([rng.randint(2, 12), rng.randint(10, 60)])] * 4
    if surround == "canvas":
        margins = [rng.randint(10, 400) for _ in margins]
    left, top, right, bottom = margins
    size = left + picture.width + right, top + picture.height + bottom
    page = Image.new("RGB", size, rng.choice(_MARGINS))
    page.paste(picture, (left, top))
    return page, left, top
