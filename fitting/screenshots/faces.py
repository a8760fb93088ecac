"""The face of a cell: its colour, its border and its finish, with no glyph on it."""

from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from fitting.screenshots.colours import BLACK, WHITE, Colour, lightness, mix

TILE = 48
"""The side of a cell as it is first drawn, in pixels. Lengths here are in those pixels."""

_DOWN, _ACROSS = np.mgrid[0 : 1 : TILE * 1j, 0 : 1 : TILE * 1j]
_OUT = 2 * np.maximum(abs(_DOWN - 0.5), abs(_ACROSS - 0.5))
SHADES = {
    "down": _DOWN,
    "up": 1 - _DOWN,
    "aslant": (_DOWN + _ACROSS) / 2,
    "glow": (1 - np.hypot(_DOWN - 0.5, _ACROSS - 0.5) / 0.6).clip(0),
    "pool": (1 - (np.hypot(_DOWN - 0.5, _ACROSS - 0.5) / 0.55) ** 2).clip(0),
    "rim": ((_OUT - 0.55) * 3).clip(0, 1.3),
    "edge": (_OUT > 0.86) * 1.5,
    "mottle": (np.sin(9 * _DOWN + 4 * _ACROSS) * np.sin(7 * _ACROSS - 5 * _DOWN)).clip(0) * 0.6,
    "inner line": (abs(_OUT - 0.72) < 0.04) * 0.8,
    "grain": np.random.default_rng(0).random((TILE // 2,) * 2).repeat(2, 0).repeat(2, 1) * 0.4,
    "stripes": (np.sin((_DOWN + _ACROSS) * 25) > 0) * 0.3,
    "gloss": (_DOWN + 0.3 * _ACROSS < 0.6) * 0.35,
}

Finish = tuple[str, Colour, float]  # A shade, its colour, and its strength of 255.


@dataclass(frozen=True)
class Face:
    colour: Colour
    backing: Colour  # What shows in the lines or gaps.
    insets: tuple[int, int, int, int] = (0, 0, 0, 0)  # Left, top, right and bottom.
    rounding: int = 0
    bevel: int = 0  # Its width. A negative one is sunken.
    relief: float = 1  # How strongly the bevel is lit and shaded.
    softness: float = 0
    finishes: tuple[Finish, ...] = ()

    def drawn(self) -> Image.Image:
        left, top, right, bottom = self.insets
        size = width, height = TILE - left - right, TILE - top - bottom
        face = Image.new("RGB", size, self.colour)
        if self.bevel:
            light = mix(
                self.colour, WHITE, self.relief * min(lightness(self.colour) / 220 + 0.1, 1)
            )
            dark = mix(self.colour, BLACK, 0.4 * self.relief)
            colours = (light, dark) if self.bevel > 0 else (dark, light)
            draw_bevel(ImageDraw.Draw(face), (0, 0, width, height), abs(self.bevel), *colours)
        if self.softness:
            face = face.filter(ImageFilter.GaussianBlur(self.softness))
        for name, colour, strength in self.finishes:
            shade = Image.fromarray((SHADES[name] * strength).astype(np.uint8))
            face.paste(colour, mask=shade.resize(size))
        tile, mask = Image.new("RGB", (TILE, TILE), self.backing), Image.new("L", size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, width - 1, height - 1), self.rounding, 255)
        tile.paste(face, (left, top), mask)
        return tile


def any_finishes(rng: Random, chance: float) -> tuple[Finish, ...]:
    count = rng.choice([1, 1, 2, 3]) * (rng.random() < chance)
    return tuple(
        (rng.choice(list(SHADES)), rng.choice([BLACK, WHITE]), rng.uniform(15, 100))
        for _ in range(count)
    )


def draw_bevel(
    draw: ImageDraw.ImageDraw,
    box: tuple[int, int, int, int],
    width: int,
    upper: Colour,
    lower: Colour,
) -> None:
    """A mitred border just inside a box, in one colour above and to the left, and another below."""
    left, top, right, bottom = box
    for step in range(width):
        near_x, near_y, far_x, far_y = left + step, top + step, right - 1 - step, bottom - 1 - step
        draw.line([(near_x, far_y), (far_x, far_y), (far_x, near_y)], lower)
        draw.line([(near_x, far_y - 1), (near_x, near_y), (far_x - 1, near_y)], upper)
