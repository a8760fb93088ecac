"""What people and programs put over a board: circles, arrows, highlighter, cursors and dialogs.

Each pen draws on a clear layer, about a spot. Points are complex numbers, in pixels.
"""

import cmath
from collections.abc import Callable, Iterable
from itertools import accumulate
from random import Random

from PIL import Image, ImageDraw

from fitting.screenshots import marks
from fitting.screenshots.colours import BLACK, USUAL_INKS, WHITE, Colour, any_colour

_POINTER = [0, 17j, 4 + 13j, 7 + 20j, 10 + 19j, 7 + 12j, 12 + 12j]


class Pen:
    def __init__(self, rng: Random, layer: Image.Image, pitch: float) -> None:
        self._rng, self._layer, self._pitch = rng, layer, pitch
        self._draw = ImageDraw.Draw(layer)
        bright = [(255, 0, 0), (255, 0, 0), (237, 28, 36), (255, 255, 0), (0, 200, 0), (0, 90, 255)]
        plain = [BLACK, BLACK, BLACK, WHITE, any_colour(rng), rng.choice(USUAL_INKS)]
        self._colour: Colour = rng.choice([*bright, *plain, tuple(rng.randbytes(3))])
        share = rng.choice(
            [rng.uniform(0.03, 0.12), rng.uniform(0.06, 0.22), rng.uniform(0.1, 0.4)]
        )
        self._width = max(round(pitch * share), 1)

    def mark(self, middle: complex) -> None:
        """Draw something on or round the cell that has this middle."""
        tools: dict[Callable[[complex], None], int] = {
            self._ellipse: 30,
            self._arrow: 22,
            self._box: 10,
            self._scribble: 8,
            self._highlight: 10,
            self._cross: 5,
            self._writing: 7,
            self._cursor: 6,
            self._blot: 4,
            self._dialog: 2,
        }
        (tool,) = self._rng.choices(list(tools), list(tools.values()))
        tool(middle + self._step(0, self._rng.choice([0.05, 0.3, 0.7])))

    def _step(self, least: float, most: float) -> complex:
        """A move in any direction, of a length in cells."""
        length = self._pitch * self._rng.uniform(least, most)
        return cmath.rect(length, self._rng.uniform(0, cmath.tau))

    def _line(self, points: Iterable[complex]) -> None:
        self._draw.line(_pairs(points), self._colour, self._width, "curve")

    def _around(self, spot: complex, least: float, most: float) -> list[float]:
        across = self._pitch * self._rng.uniform(least, most)
        down = across * self._rng.choice([1, self._rng.uniform(0.6, 1.5)])
        return [spot.real - across, spot.imag - down, spot.real + across, spot.imag + down]

    def _ellipse(self, spot: complex) -> None:
        box = self._around(spot, *self._rng.choice([(0.3, 0.9), (0.6, 2.2)]))
        fill = self._rng.choice([None] * 9 + [(*any_colour(self._rng), 90)])
        self._draw.ellipse(box, fill, self._colour, self._width)

    def _box(self, spot: complex) -> None:
        wide, tall = (self._rng.choice([0, 0, 1, 2]) * self._pitch for _ in range(2))
        left, top, right, bottom = self._around(spot, 0.42, 0.58)
        rounding = self._rng.choice([0, 0, self._pitch / 6])
        box = left, top, right + wide, bottom + tall
        self._draw.rounded_rectangle(box, rounding, None, self._colour, self._width)

    def _arrow(self, tip: complex) -> None:
        step, bend = self._step(0.1, 0.5), self._rng.choice([0, 0, self._rng.uniform(-0.3, 0.3)])
        self._line(accumulate((step * cmath.rect(1, bend * at) for at in range(7)), initial=tip))
        head = step / abs(step) * self._pitch * self._rng.uniform(0.25, 0.9)
        spread = self._rng.uniform(0.3, 0.75)
        barbs = [tip + head * cmath.rect(1, -spread), tip, tip + head * cmath.rect(1, spread)]
        if self._rng.random() < 0.5:
            self._draw.polygon(_pairs(barbs), self._colour)
        else:
            self._line(barbs)

    def _scribble(self, spot: complex) -> None:
        turns = accumulate(self._rng.gauss(0.1, 0.5) for _ in range(self._rng.randint(3, 24)))
        step = self._step(0.15, 0.5)
        self._line(accumulate((step * cmath.rect(1, turn) for turn in turns), initial=spot))

    def _highlight(self, spot: complex) -> None:
        colour = self._rng.choice([(255, 255, 0), self._colour])
        self._colour = (*colour[:3], self._rng.randint(50, 170))
        self._width = round(self._pitch * self._rng.uniform(0.4, 1.3))
        step = self._rng.choice([self._step(0.4, 2), 1.5 * self._pitch, 1.5j * self._pitch])
        self._line([spot - step, spot + step * self._rng.random()])

    def _cross(self, spot: complex) -> None:
        step = self._step(0.25, 0.7)
        for turn in self._rng.choice([[1], [1, 1j], [1, 1j]]):
            self._line([spot - step * turn, spot + step * turn])

    def _writing(self, spot: complex) -> None:
        text = self._rng.choice(["?", "?", "A", "B", "X", "S", "M", "safe", "50/50", "1", "2"])
        weight = self._rng.randint(0, 2)
        self._stamp(marks.typeset(text, None, self._colour[:3], weight), spot)

    def _stamp(self, mark: Image.Image, spot: complex) -> None:
        scale = self._pitch * self._rng.uniform(0.5, 1.3) / mark.height
        mark = mark.resize([max(round(side * scale), 1) for side in mark.size])
        mark = mark.rotate(self._rng.gauss(0, 12), Image.Resampling.BILINEAR, expand=True)
        corner = round(spot.real - mark.width / 2), round(spot.imag - mark.height / 2)
        self._layer.paste(mark, corner, mark)

    def _cursor(self, spot: complex) -> None:
        scale = self._pitch * self._rng.uniform(0.4, 1.5) / 20
        fill, outline = self._rng.sample([WHITE, BLACK], 2)
        self._draw.polygon(_pairs(spot + scale * point for point in _POINTER), fill, outline)

    def _blot(self, spot: complex) -> None:
        shape = self._rng.choice([self._draw.ellipse, self._draw.ellipse, self._draw.rectangle])
        shape(self._around(spot, 0.12, 0.9), self._colour)
        if self._rng.random() < 0.3:  # A button that floats over the board.
            self._stamp(marks.flag(self._rng, BLACK, BLACK), spot)

    def _dialog(self, spot: complex) -> None:
        colour = self._rng.choice([WHITE, (192, 192, 192), BLACK, any_colour(self._rng)])
        self._draw.rectangle(self._around(spot, 1, 2.6), colour, any_colour(self._rng))
        text = self._rng.choice(["Paused", "You won", "OK"])
        self._stamp(marks.typeset(text, None, self._colour[:3]), spot)


def _pairs(points: Iterable[complex]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]
