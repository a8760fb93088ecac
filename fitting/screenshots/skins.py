"""Made-up skins: how a game might draw its covered and open cells, and what stands on them.

A cell's symbol is a digit, H (covered), F (flag), * (mine), ? (a question mark), % (a solver's odds
or tick), x (a flag crossed out) or g (the ghost of a mine, which a solver lays on a covered cell).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from fitting.screenshots import marks
from fitting.screenshots.colours import (
    BLACK,
    RED,
    USUAL_INKS,
    WHITE,
    Colour,
    any_colour,
    lightness,
    mix,
    nudged,
    standing_out,
)
from fitting.screenshots.faces import SHADES, TILE, Face, any_finishes

_SIGNS = {"F": "🚩🚩🚩🚩⚑⚑⚐🏴🏳FF!P", "*": "💣💣💣💣💥✹✸☀☠*"}
_SYMBOLS = ("Symbola", "NotoColorEmoji")
_NOT_TEXT = ("D050000L", "StandardSymbols", "Z003", "Math", "Hairline", "Thin")
_HALO = [min(value * 3 // 2, 170) for value in range(256)]


@dataclass(frozen=True)
class Fonts:
    """Font files. None is the font that comes with Pillow."""

    text: Sequence[str | None] = (None,)
    symbols: Sequence[str] = ()  # Fonts with flags, bombs and the like.

    @classmethod
    def under(cls, folder: Path) -> "Fonts":
        """The fonts in a folder, with the upright ones counted six times."""
        files = list(map(str, sorted(folder.rglob("*.[ot]tf"))))
        symbols = [file for file in files if any(word in file for word in _SYMBOLS)]
        text = [file for file in files if not any(word in file for word in _SYMBOLS + _NOT_TEXT)]
        upright = [file for file in text if "Ital" not in file and "Obli" not in file]
        return cls(text + 5 * upright, symbols)


@dataclass(frozen=True)
class Skin:
    """`seed` fixes whatever the other fields leave open."""

    seed: int
    style: str
    opened: Face
    covered: Face
    numerals: str = "strokes"  # Or "type", "pips", or "dots" that differ only in colour.
    fonts: Fonts = Fonts()

    @classmethod
    def random(cls, rng: Random, fonts: Fonts | None = None) -> "Skin":
        (style,) = rng.choices(list(_STYLES), [weight for weight, _ in _STYLES.values()])
        strokes = {"classic": 70, "text": 0}.get(style, 15)
        (numerals,) = rng.choices(["strokes", "type", "pips", "dots"], [strokes, 50, 3, 3])
        opened, covered = _STYLES[style][1](rng)
        return cls(rng.getrandbits(32), style, opened, covered, numerals, fonts or Fonts())

    def choices(self, topic: str) -> Random:
        """The same choices each time that a topic comes up."""
        return Random(f"{self.seed} {topic}")

    def face(self, symbol: str, is_odd: bool) -> Face:
        rng, own = self.choices("faces"), self.choices(f"face of {symbol}")
        mines_are_covered, chance, flags_differ = rng.random() < 0.4, rng.random(), rng.random()
        is_covered = symbol in "HF?%g" or (symbol in "*x" and mines_are_covered)
        face = self.covered if is_covered else self.opened
        if symbol in "12345678" and self.style != "classic":
            tint = 0.25 * (chance < 0.2) + 0.65 * (chance < 0.05)
            face = replace(face, colour=mix(face.colour, tuple(own.randbytes(3)), tint))
        if symbol in "F*" and flags_differ < (0.9 if self.style == "merged" else 0.2):
            other = own.choice([BLACK, WHITE, tuple(own.randbytes(3))])
            face = replace(face, colour=mix(face.colour, other, own.uniform(0.2, 1)))
        if is_odd and self.style == "chequer":
            step = rng.choice([5, 8, 12, 18, 25, 60, 110]) * (
                1 if is_covered else rng.uniform(1, 2)
            )
            face = replace(face, colour=nudged(face.colour, step))
        if is_odd and self.style == "merged" and not is_covered:
            face = replace(face, colour=nudged(face.colour, rng.choice([0, 2, 3, 4, 6, 10, 20])))
        return face

    def glyph(self, symbol: str) -> Image.Image:
        """What stands on a cell, on a clear tile."""
        tile, ground = Image.new("RGBA", (TILE, TILE)), self.face(symbol, False).colour
        rng = self.choices("plain cells")
        writes_zero = rng.random() < 0.04
        if symbol in "12345678" and self.numerals in ("pips", "dots"):
            self._place_pips(tile, int(symbol), ground)
        elif symbol in "12345678?" or (symbol == "0" and writes_zero):
            self._place(tile, self._digit(symbol, ground), self.digit_height)
        elif symbol in "H0" and self.style == "text":
            sign = rng.choice(["# ", "#.", "#-", "X ", "X.", "? ", "?.", ". ", "- ", "H "])
            if (letter := sign[symbol == "0"]) != " ":
                mark = marks.typeset(letter, self._font(), standing_out(rng, ground, 60))
                self._place(tile, mark, min(self.digit_height * mark.height / 40, 0.8))
        elif symbol not in "H0":
            least = 0.22 if symbol == "%" else min(self.digit_height, 0.5)
            height = self.choices("signs").triangular(least, 0.85, self.digit_height)
            self._place(tile, self._sign(symbol, ground), height)
        return tile

    def _font(self) -> str | None:
        return self.choices("font").choice(self.fonts.text)

    @cached_property
    def digit_height(self) -> float:
        """As a share of the cell."""
        rng = self.choices("height")
        if self.style == "classic":
            return rng.triangular(0.5, 0.9, 0.65)
        if self.numerals == "type" and rng.random() < 0.2:
            return rng.uniform(0.16, 0.36)
        return rng.triangular(0.3, 0.88, 0.45)

    def _ink(self, text: str, ground: Colour) -> Colour:
        rng, own = self.choices("inks"), self.choices(f"ink of {text}")
        usual = USUAL_INKS[int(text)] if text.isdigit() else BLACK
        wishes = [usual, mix(usual, any_colour(own), 0.4), tuple(own.randbytes(3))]
        if self.numerals != "dots":
            wishes += [usual, rng.choice([BLACK, WHITE, WHITE, any_colour(rng)])]
        return standing_out(own, ground, rng.choice([35, 50, 50, 70, 90]), rng.choice(wishes))

    def _digit(self, text: str, ground: Colour) -> Image.Image:
        rng, ink = self.choices("digits"), self._ink(text, ground)
        if self.numerals == "strokes":
            return marks.stroked(text, rng, ink)
        return marks.typeset(text, self._font(), ink, rng.choice([0, 0, 0, 0, 1, 2]))

    def _place_pips(self, tile: Image.Image, count: int, ground: Colour) -> None:
        rng, ink = self.choices("pips"), self._ink(str(count), ground)
        if count == 1 or self.numerals == "dots":
            self._place(tile, marks.dot(ink), rng.uniform(0.25, 0.62))
        else:
            side = rng.randint(34, 46)
            mark = marks.pips(count, rng, ink).resize((side, side), Image.Resampling.BILINEAR)
            tile.paste(mark, ((TILE - side) // 2,) * 2)

    def _sign(self, symbol: str, ground: Colour) -> Image.Image:
        symbol = symbol.replace("g", "*")
        rng = self.choices(f"sign {symbol}")
        plain = standing_out(rng, ground, rng.choice([35, 70]), rng.choice([BLACK, WHITE, None]))
        if self.style == "classic" and rng.random() < 0.8:
            plain = standing_out(rng, ground, 70, BLACK)
        red = standing_out(rng, ground, 35, rng.choice([RED] * 3 + [plain, plain, None]))
        if symbol in "F*" and (self.style == "text" or rng.random() < 0.2):
            sign, colour = rng.choice(_SIGNS[symbol]), red if symbol == "F" else plain
            if sign.isascii():
                return marks.typeset(sign, self._font(), colour)
            if self.fonts.symbols and (
                picture := marks.emoji(sign, rng.choice(self.fonts.symbols), colour)
            ):
                return picture
        if symbol == "F":
            return marks.flag(rng, red, rng.choice([plain, plain, red, mix(ground, plain, 0.4)]))
        if symbol == "*":
            return marks.mine(rng, plain, rng.choice([WHITE, ground, mix(plain, ground, 0.5)]))
        if symbol == "%":
            is_tick = rng.random() < 0.2
            return marks.tick(rng, plain) if is_tick else marks.odds(rng, self._font(), plain)
        return marks.crossed(rng, self._sign(rng.choice("F**"), ground), red)

    def _place(self, tile: Image.Image, mark: Image.Image, height: float) -> None:
        rng = self.choices("placing")
        left, top, right, bottom = self.opened.insets
        room = TILE - max(left + right, top + bottom)
        stretch = rng.triangular(0.75, 1.35, 1)
        scale = min(height * room / mark.height, 0.88 * room / (mark.width * stretch))
        size = max(round(mark.width * scale * stretch), 1), max(round(mark.height * scale), 1)
        mark = mark.resize(size, Image.Resampling.BILINEAR)
        play = rng.choice([1, 1, 2, 2, 4, 4, 4, 12])
        x, y = (
            round((TILE - side + lead) / 2 + rng.uniform(-1, 1) * min((room - side) / 2, play))
            for side, lead in zip(size, (left - right, top - bottom), strict=True)
        )
        effect, shape = rng.random(), mark.getchannel("A")
        if effect < 0.1:  # A shadow, an outline or a glow.
            halo = Image.new("L", tile.size)
            halo.paste(shape, (x + (effect < 0.05), y + 2 * (effect < 0.05)))
            tile.paste(rng.choice([BLACK, WHITE, any_colour(rng)]), (0, 0, TILE, TILE))
            tile.putalpha(halo.filter(ImageFilter.BoxBlur(rng.choice([1, 1, 3]))).point(_HALO))
        elif effect < 0.17:
            shade = Image.fromarray((SHADES["down"] * 110).astype(np.uint8)).resize(size)
            mark.paste(rng.choice([BLACK, WHITE]), mask=shade.rotate(90 * rng.randrange(4)))
            mark.putalpha(shape)
        tile.alpha_composite(mark, (max(x, 0), max(y, 0)))


def _classic(rng: Random) -> tuple[Face, Face]:
    """Raised covered cells, and flat open ones with a line above and to the left."""
    grey = rng.choice([rng.randint(180, 205), rng.randint(150, 235), rng.randint(35, 110)])
    colour = mix((grey,) * 3, tuple(rng.randbytes(3)), rng.choice([0, 0, 0, 0.08, 0.3]))
    below = rng.choice([colour] * 4 + [mix(colour, rng.choice([BLACK, WHITE]), rng.random() * 0.7)])
    line = mix(below, BLACK, rng.uniform(0.15, 0.55))
    if lightness(below) < 40 or rng.random() < 0.15:
        line = mix(below, WHITE, rng.uniform(0.15, 0.7))
    width, far = rng.randint(1, 4), rng.choice([0, 0, 0, 0, 1, 2, 4])
    opened = Face(below, line, (width, width, far, far), bevel=rng.choice([0] * 8 + [-2, -4]))
    rim = rng.choice([(0, 0, 0, 0)] * 3 + [opened.insets, (1, 1, 1, 1)])
    relief, softness = rng.choice([1, 1, rng.uniform(0.4, 1.2)]), rng.choice([0, 0, 0, 0.7, 1.5])
    rounding, bevel, finishes = rng.choice([0] * 8 + [4]), rng.randint(2, 8), any_finishes(rng, 0.2)
    return opened, Face(colour, line, rim, rounding, bevel, min(relief, 1), softness, finishes)


def _two_colours(rng: Random) -> tuple[Colour, Colour]:
    opened, wish = any_colour(rng), rng.choice([None, None, tuple(rng.randbytes(3))])
    return opened, standing_out(rng, opened, rng.uniform(18, 70), wish)


def _tiles(rng: Random) -> tuple[Face, Face]:
    """Lines or gaps between all the cells, or between those of one kind."""
    below, above = _two_colours(rng)
    backing = standing_out(rng, below, rng.choice([8, 18]), rng.choice([None, WHITE, BLACK]))
    backing = rng.choice([backing] * 6 + [below, mix(below, above, 0.5)])
    if abs(lightness(backing) - lightness(above)) < 6:
        backing = nudged(above, 14)
    near = rng.choice([1, 1, 1, 2, 2, 3, 4])
    far = rng.choice([near, near, near - 1, 0])
    across, down = rng.choice([(0, 0)] * 8 + [(rng.randint(1, 5), 0), (0, rng.randint(1, 4))])
    insets = near + across, near + down, far + across, far + down
    opened = Face(below, backing, insets, rng.choice([0, 0, 0, 3, 6, 10]))
    covered = replace(opened, colour=above, finishes=any_finishes(rng, 0.45))
    if rng.random() < 0.3:
        bevel, relief = rng.randint(1, 5), rng.uniform(0.4, 1)
        covered = replace(covered, bevel=bevel, relief=relief, softness=rng.choice([0, 1, 2]))
    sunken = rng.choice([0] * 9 + [-2, -4, 2])
    return replace(opened, bevel=sunken, relief=0.6, finishes=any_finishes(rng, 0.25)), covered


def _chequer(rng: Random) -> tuple[Face, Face]:
    below, above = _two_colours(rng)
    return Face(below, below), Face(above, above)


def _merged(rng: Random) -> tuple[Face, Face]:
    """Open cells in the colour of the page, and covered ones that run together."""
    below = rng.choice([WHITE, (rng.randint(10, 50),) * 3, any_colour(rng)])
    opened = Face(below, below, (rng.randint(1, 5),) * 4, rng.choice([3, 6, 10]))
    return opened, replace(opened, colour=standing_out(rng, below, 60))


def _text(rng: Random) -> tuple[Face, Face]:
    """A game in a terminal, where a covered cell is a character too."""
    ground = rng.choice([BLACK, (30, 30, 30), WHITE, any_colour(rng)])
    line = rng.choice([ground, ground, standing_out(rng, ground, 50)])
    return (Face(ground, line, (1, 1, 0, 0)),) * 2


_STYLES: dict[str, tuple[int, Callable[[Random], tuple[Face, Face]]]] = {
    "classic": (32, _classic),
    "tiles": (38, _tiles),
    "chequer": (12, _chequer),
    "merged": (15, _merged),
    "text": (3, _text),
}
"""How often each style is drawn, and what makes its open and covered faces."""
