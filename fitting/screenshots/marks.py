"""What stands on a cell: digits, flags, mines and the rest, each in endless variety.

A mark is an RGBA picture cropped to its ink. Each function takes its style from `rng`, so equal
seeds give a skin's digits one style.
"""

import math
from functools import cache, lru_cache
from itertools import pairwise
from random import Random

from PIL import Image, ImageDraw, ImageFont

from fitting.screenshots.colours import Colour

Points = list[tuple[float, float]]

_CANVAS = 64

# Strokes through the unit square. `a` and `b` are the near and far ends of a cut corner.
_RING = "a,0 b,0 1,a 1,b b,1 a,1 0,b 0,a a,0"
_STROKES = {
    "0": [_RING],
    "1": [
        ".5,0 .5,1",
        ".15,.25 .5,0 .5,1",
        ".2,0 .5,0 .5,1; .15,1 .85,1",
        ".2,.25 .5,0 .5,1; .15,1 .85,1",
        ".25,.22 .45,0 .5,0 .5,1; .25,.22 .5,.22; .2,1 .8,1",
    ],
    "2": [
        "0,a a,0 b,0 1,a 1,.3 0,.82 0,1 1,1",
        "0,0 b,0 1,a 1,.4 b,.5 a,.5 0,.6 0,1 1,1",
        "0,.17 0,a a,0 b,0 1,a 1,.3 .7,.48 .3,.62 0,.8 0,1 1,1",
    ],
    "3": [
        "0,0 b,0 1,a 1,.35 b,.5 .35,.5 b,.5 1,.65 1,b b,1 0,1",
        "0,a a,0 b,0 1,a 1,.35 b,.5 .4,.5 b,.5 1,.65 1,b b,1 a,1 0,b",
        "0,0 b,0 1,a 1,.38 b,.5 .4,.5 b,.5 1,.62 1,b b,1 0,1; .85,.1 .85,.9",
        "0,0 1,0 .45,.42 b,.45 1,.6 1,b b,1 a,1 0,b",
    ],
    "4": [
        "0,0 0,.55 1,.55; 1,0 1,1",
        ".25,0 0,.5 1,.5; .8,0 .8,1",
        ".75,1 .75,0 0,.68 1,.68",
        ".35,0 0,.65 1,.65; .78,.25 .78,1",
        ".25,0 0,.42 1,.42; .85,0 .85,1",
    ],
    "5": ["1,0 0,0 0,.47 b,.47 1,.62 1,b b,1 0,1", "1,0 .1,0 0,.45 b,.4 1,.6 1,b b,1 a,1 0,b"],
    "6": [
        ".85,0 a,0 0,a 0,b a,1 b,1 1,b 1,.62 b,.47 0,.47",
        ".7,0 0,.5 0,b a,1 b,1 1,b 1,.6 b,.45 .1,.45",
    ],
    "7": ["0,0 1,0 1,.25 .45,1", "0,0 1,0 .35,1", "0,0 1,0 1,.3 .55,.7 .55,1", "0,.15 0,0 1,0 1,1"],
    "8": ["a,.5 0,.36 0,a a,0 b,0 1,a 1,.36 b,.5 a,.5 0,.64 0,b a,1 b,1 1,b 1,.64 b,.5"],
    "?": ["0,.2 0,a a,0 b,0 1,a 1,.3 .5,.5 .5,.6; .5,.98 .5,1"],
}
_PIPS = {
    2: ["0,0 1,1", "0,1 1,0", "0,.5 1,.5"],
    3: ["0,0 .5,.5 1,1", "0,1 .5,.5 1,0", "0,0 1,0 .5,1", ".5,0 0,1 1,1"],
    4: ["0,0 1,0 0,1 1,1"],
    5: ["0,0 1,0 0,1 1,1 .5,.5"],
    6: ["0,0 1,0 0,.5 1,.5 0,1 1,1", "0,0 .5,0 1,0 0,1 .5,1 1,1"],
    7: ["0,0 1,0 0,.5 .5,.5 1,.5 0,1 1,1"],
    8: ["0,0 .5,0 1,0 0,.5 1,.5 0,1 .5,1 1,1"],
}


def typeset(text: str, font: str | None, colour: Colour, weight: int = 0) -> Image.Image:
    """`text` in the font of that file, or else in the one that comes with Pillow."""
    return _inked(_lettering(text, font, weight), colour)


def emoji(sign: str, font: str, colour: Colour) -> Image.Image | None:
    """In its own colours if the font has them, and None if the font lacks the sign."""
    picture = _emoji(sign, font)
    if picture is None:
        return None
    is_outline = picture.convert("RGB").getextrema() == ((0, 0),) * 3
    return _inked(picture.getchannel("A"), colour) if is_outline else picture.copy()


def odds(rng: Random, font: str | None, colour: Colour) -> Image.Image:
    """A chance, as solvers write them on covered cells."""
    tens, any_percent = rng.randint(10, 99), rng.choice([rng.randint(1, 9), rng.randint(10, 99)])
    if rng.random() < 0.55:
        return typeset(
            rng.choice([f"{tens}", f"{tens}", f"{any_percent}%", f".{tens}", "<1", f"{tens / 10}"]),
            font,
            colour,
        )
    number, sign = (typeset(text, font, colour) for text in (str(any_percent), "%"))
    sign = sign.resize((sign.width * 3 // 5, sign.height * 3 // 5))
    picture = Image.new("RGBA", (number.width + 3 + sign.width, number.height))
    picture.paste(number)
    picture.paste(sign, (number.width + 3, rng.randint(0, max(number.height - sign.height, 0))))
    return picture


def tick(rng: Random, colour: Colour) -> Image.Image:
    picture, draw = _canvas()
    draw.line(
        [(6, rng.randint(28, 38)), (rng.randint(20, 26), 52), (58, rng.randint(8, 16))],
        colour,
        rng.randint(5, 12),
        "curve",
    )
    return picture.crop(picture.getbbox())


def stroked(symbol: str, rng: Random, colour: Colour) -> Image.Image:
    """A digit or a question mark of straight strokes, as games draw their own."""
    corner, width = rng.choice([0, 0.1, 0.15, 0.22]), rng.uniform(20, 42)
    thick = rng.choice([rng.uniform(1.5, 6.5), rng.uniform(4, 6.5)])
    wide = min(thick * rng.uniform(1, 1.7), width / 3.6)
    pixels = rng.choice([0, 0, 0, 7, 9, 10, 10, 10, 12])
    strokes = rng.choice(_STROKES[symbol]).replace("a", str(corner)).replace("b", str(1 - corner))
    mask = Image.new("L", (_CANVAS, _CANVAS))
    draw = ImageDraw.Draw(mask)
    nib = [(-wide, -thick), (wide, -thick), (wide, thick), (-wide, thick)]
    for stroke in strokes.split(";"):
        points = [(12 + x * width, 10 + y * 42) for x, y in _points(stroke)]
        for (x0, y0), (x1, y1) in pairwise(points):
            for (u0, v0), (u1, v1) in zip(nib, nib[1:] + nib[:1], strict=True):
                side = [
                    (x0 + u0, y0 + v0),
                    (x0 + u1, y0 + v1),
                    (x1 + u1, y1 + v1),
                    (x1 + u0, y1 + v0),
                ]
                draw.polygon(side, 255)
            draw.rectangle((x1 - wide, y1 - thick, x1 + wide, y1 + thick), 255)
    mask = mask.crop(mask.getbbox())
    if pixels and thick * 2 > 50 / pixels:
        coarse = mask.resize((max(round(pixels * mask.width / mask.height), 1), pixels), Image.BOX)
        mask = coarse.point(lambda value: 255 * (value > 120)).resize(mask.size, Image.NEAREST)
    return _inked(mask, colour)


def pips(count: int, rng: Random, colour: Colour) -> Image.Image:
    """A number as on a die."""
    picture, draw = _canvas()
    radius = rng.uniform(5, 8.5 if count > 5 else 13)
    reach = rng.uniform(radius * (2.1 if count < 5 else 2.9), _CANVAS - 2 * radius)
    reach = max(reach, 4.2 * radius) if count > 5 else reach
    for x, y in _points(rng.choice(_PIPS[count])):
        _disc(draw, 32 + (x - 0.5) * reach, 32 + (y - 0.5) * reach, radius, colour)
    return picture


def dot(colour: Colour) -> Image.Image:
    picture, draw = _canvas()
    _disc(draw, 32, 32, 30, colour)
    return picture


def flag(rng: Random, cloth: Colour, pole: Colour) -> Image.Image:
    picture, draw = _canvas()
    thick, drop, fly = rng.uniform(1, 3.5), rng.uniform(20, 36), rng.uniform(20, 42)
    x, foot = 18, rng.choice(["none", "none", "bar", "steps", "steps", "mound"])
    if foot in ("steps", "mound"):
        fly *= 0.75
    draw.rectangle(
        (
            x - thick,
            rng.choice([4, 4, 2, drop]),
            x + thick,
            58 if foot != "none" else rng.randint(44, 62),
        ),
        pole,
    )
    spread = rng.uniform(10, 18) if foot == "bar" else rng.uniform(15, 25)
    picture = picture.transform((80, _CANVAS), Image.AFFINE, (1, 0, -10, 0, 1, 0))
    draw, x = ImageDraw.Draw(picture), x + 10
    rise = rng.uniform(3, 10)
    if foot != "none":
        draw.rectangle((x - spread, 58 - rise, x + spread, 58), pole)
    if foot == "steps":
        draw.rectangle((x - spread / 2, 53 - rise, x + spread / 2, 58), pole)
    if foot == "mound":
        draw.polygon([(x - spread, 58 - rise), (x, 48 - rise), (x + spread, 58 - rise)], pole)
    wave = rng.uniform(-0.18, 0.18)
    top = [(at / 8, wave * math.sin(at * math.pi / 4)) for at in range(9)]
    outline = rng.choice(
        [
            *[[(0, 0), (1, rng.uniform(0.35, 0.7)), (0, 1)]] * 4,
            [(0, 0), (1, 1), (0, 1)],
            [*top, *((u, v + 0.9) for u, v in reversed(top))],
            [*top, (0.7, 0.45), *((u, v + 0.9) for u, v in reversed(top))],
            [*((u, v + u / 2) for u, v in top), *((u, v + 1 - u / 2) for u, v in reversed(top))],
            _points("0,0 .6,0 .63,.17 1,.17 1,1 .5,1 .47,.83 0,.83"),
        ]
    )
    hoist = x + rng.choice([-thick, -thick, thick, thick + 2])
    edge = pole if rng.random() < 0.15 else None
    fill = None if edge and rng.random() < 0.4 else cloth
    draw.polygon([(hoist + u * fly, 4 + v * drop) for u, v in outline], fill, edge, width=3)
    if rng.random() < 0.25:
        picture = picture.rotate(rng.uniform(-25, 30), Image.BILINEAR, expand=True)
    if rng.random() < (0.7 if foot in ("steps", "mound") else 0.2):
        picture = picture.transpose(Image.FLIP_LEFT_RIGHT)
    return picture.crop(picture.getbbox())


def mine(rng: Random, colour: Colour, shine: Colour) -> Image.Image:
    picture, draw = _canvas()
    radius, kind = rng.uniform(16, 25), rng.choice(["spikes"] * 4 + ["bomb", "star"])
    if kind == "spikes":
        spikes, thick = rng.choice([8, 8, 8, 6, 10, 12]), rng.randint(3, 10)
        short = rng.choice([1, 1, 0.88])
        for spike in range(spikes):
            reach = 30 * (short if spike % 2 else 1)
            draw.line([(32, 32), _polar(reach, spike / spikes)], colour, thick)
    elif kind == "star":
        tips = 2 * rng.randint(6, 12)
        draw.polygon(
            [_polar(31 if at % 2 else radius - 3, at / tips) for at in range(tips)], colour
        )
    else:
        turn = rng.uniform(0.6, 0.9)
        draw.line([(32, 32), _polar(radius + 5, turn)], colour, rng.randint(7, 13))
        draw.line([_polar(radius, turn), _polar(33, turn + 0.04)], colour, 3)
        _disc(draw, *_polar(32, turn + 0.04), rng.uniform(1, 6), (255, rng.randint(60, 220), 0))
    _disc(draw, 32, 32, radius - 3 * (kind == "star"), colour)
    if rng.random() < 0.65:
        off = rng.choice([0, 0.3, 0.3, 0.4]) * radius
        _disc(draw, 32 - off, 32 - off, rng.uniform(3, 7), shine)
    return picture.crop(picture.getbbox())


def crossed(rng: Random, mark: Image.Image | None, colour: Colour) -> Image.Image:
    picture, draw = _canvas()
    if mark:
        mark.thumbnail((60, 60))
        picture.paste(mark, (32 - mark.width // 2, 32 - mark.height // 2))
    thick = rng.randint(5, 11)
    draw.line((3, 3, 61, 61), colour, thick)
    draw.line((3, 61, 61, 3), colour, thick)
    return picture


def _canvas() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    picture = Image.new("RGBA", (_CANVAS, _CANVAS))
    return picture, ImageDraw.Draw(picture)


def _points(text: str) -> Points:
    return [(float(x), float(y)) for x, y in (point.split(",") for point in text.split())]


def _polar(radius: float, turn: float) -> tuple[float, float]:
    return 32 + radius * math.cos(math.tau * turn), 32 + radius * math.sin(math.tau * turn)


def _disc(draw: ImageDraw.ImageDraw, x: float, y: float, radius: float, colour: Colour) -> None:
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour)


def _inked(mask: Image.Image, colour: Colour) -> Image.Image:
    picture = Image.new("RGB", mask.size, colour)
    picture.putalpha(mask)
    return picture


@cache
def _font(file: str | None) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, 56) if file else ImageFont.load_default(56)


@cache
def _emoji(sign: str, font: str) -> Image.Image | None:
    picture = Image.new("RGBA", (200, 200))
    face = ImageFont.truetype(font, 109)  # The one size that Noto's colour emoji come in.
    ImageDraw.Draw(picture).text((20, 20), sign, (0, 0, 0), face, embedded_color=True)
    return picture.crop(picture.getbbox()).reduce(2) if picture.getbbox() else None


@lru_cache(maxsize=20_000)
def _lettering(text: str, font: str | None, weight: int) -> Image.Image:
    mask = Image.new("L", (60 * len(text) + 20, 110))
    ImageDraw.Draw(mask).text((10, 10), text, 255, _font(font), stroke_width=weight)
    return mask.crop(mask.getbbox())
