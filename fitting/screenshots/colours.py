"""Colours, chosen at random as the makers of games and pictures choose them."""

from random import Random

Colour = tuple[int, ...]

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (235, 20, 15)
USUAL_INKS = [
    (120, 120, 120), (0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128),
    (128, 0, 0), (0, 128, 128), (0, 0, 0), (128, 128, 128),
]  # fmt: skip
"""Of the digits 0 to 8, in most games."""


def lightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(own + (its - own) * share) for own, its in zip(colour, other, strict=True))


def any_colour(rng: Random) -> Colour:
    grey = rng.choice([rng.randint(0, 255), rng.randint(10, 60), rng.randint(180, 255)])
    return mix((grey,) * 3, tuple(rng.randbytes(3)), rng.choice([0, 0, 0.1, 0.2, 0.5, 1]))


def nudged(colour: Colour, by: float) -> Colour:
    """`colour`, that many levels nearer to a middle grey."""
    step = -by if lightness(colour) > 128 else by
    return tuple(min(max(round(value + step), 0), 255) for value in colour)


def standing_out(rng: Random, ground: Colour, by: float, wish: Colour | None = None) -> Colour:
    """`wish`, or any colour, moved towards black or white until it shows against `ground`."""
    colour = wish or any_colour(rng)
    away = BLACK if lightness(ground) > 128 else WHITE
    while _contrast(colour, ground) < by:
        colour = mix(colour, away, 0.15)
    return colour


def _contrast(colour: Colour, ground: Colour) -> float:
    steps = [own - its for own, its in zip(colour, ground, strict=True)]
    return abs(lightness(colour) - lightness(ground)) + (max(steps) - min(steps)) / 4
