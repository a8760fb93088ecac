"""What lies around a board: a frame, counters, labels, a desktop, or the page of a post."""

from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from fitting.screenshots import marks
from fitting.screenshots.colours import (
    BLACK,
    RED,
    WHITE,
    Colour,
    any_colour,
    lightness,
    mix,
    standing_out,
)
from fitting.screenshots.faces import draw_bevel
from fitting.screenshots.skins import Fonts, Skin

Rectangle = tuple[int, int, int, int]

_PHRASES = [
    "Best times: 12, 45 and 138 seconds", "New game", "Help", "Game   Options   Help", "00:42",
    "Mines: 10", "Is there a safe move here?", "9x9, 12 mines", "Score 2400, level 1", "Restart",
]  # fmt: skip


def in_window(
    rng: Random, board: Image.Image, skin: Skin, shape: tuple[int, int]
) -> tuple[Image.Image, Rectangle, int]:
    """`board` in its window on a desktop; where it lies; and how deep its bevelled frame is."""
    pitch = board.height / shape[0]
    has_bevel = rng.random() < (0.75 if skin.style == "classic" else 0.1)
    sides = round(pitch * rng.choice([rng.uniform(0.35, 1), rng.uniform(0.35, 1), 2]))
    if not has_bevel:
        thin, wide = (round(pitch * rng.uniform(*span)) for span in ((0, 0.3), (2, 6)))
        sides = rng.choice([sides, sides, sides, 0, thin, wide])
    header = round(pitch * rng.choice([0, rng.uniform(1, 3), rng.uniform(1.5, 3)]))
    footer = round(pitch * rng.choice([0, 0, rng.uniform(0.6, 2)]))
    left, top, right, bottom = (rng.choice([0, 0, rng.randint(0, 80)]) for _ in range(4))
    width, height = board.width + 2 * sides, board.height + 2 * sides + header + footer
    picture = backdrop(rng, (left + width + right, top + height + bottom), skin.fonts)
    draw, panel = ImageDraw.Draw(picture), _panel_colour(rng, skin, has_bevel)
    window = left, top, left + width, top + height
    picture.paste(panel, window)
    x, y = left + sides, top + sides + header
    place = x, y, x + board.width, y + board.height
    for bar_top, bar_height in ((top + sides // 2, header), (window[3] - footer, footer)):
        if bar_height:
            inset = rng.choice([0, sides])
            bar = left + inset, bar_top, window[2] - inset, bar_top + bar_height
            _toolbar(rng, picture, bar, skin.fonts, has_bevel)
    depth = 0
    if has_bevel:
        depth = _frame(rng, draw, place, window, panel, pitch)
    elif rng.random() < 0.3:
        rim = max(round(pitch * rng.uniform(0.02, 0.3)), 1)
        picture.paste(rng.choice([skin.opened.backing, any_colour(rng)]), _widened(place, rim))
    if sides > 0.7 * pitch and rng.random() < 0.3:
        _label(rng, picture, place, shape, skin.fonts)
    picture.paste(board, place)
    return picture, place, depth


def in_post(rng: Random, picture: Image.Image, skin: Skin) -> tuple[Image.Image, int, int]:
    """A picture with a margin, a border or a page around it, or all three; and where it lies.

    Two flat bands look much like a frame, and the reader must learn that they are not one.
    """
    own = [skin.opened.colour, skin.covered.colour, skin.opened.backing]
    x = y = 0
    layers = rng.choice([1, 1, 2, 2, 3])
    for layer in range(layers):
        grey = (rng.randint(0, 255),) * 3
        colour = rng.choice([WHITE, WHITE, BLACK, grey, any_colour(rng), rng.choice(own)])
        is_last = layer == layers - 1
        width = rng.choice([rng.randint(1, 8), rng.randint(4, 40), rng.randint(20, 60) * is_last])
        margins = [width] * 4
        if rng.random() < (0.5 if is_last else 0.1):
            margins = [
                rng.choice([0, *(rng.randint(1, most) for most in (70, 70, 70, 200))])
                for _ in margins
            ]
        left, top, right, bottom = margins
        size = left + picture.width + right, top + picture.height + bottom
        is_busy = is_last and rng.random() < 0.25
        page = backdrop(rng, size, skin.fonts) if is_busy else Image.new("RGB", size, colour)
        if rng.random() < 0.08:
            shadow, drop = Image.new("L", size), rng.randint(0, 5)
            shadow.paste(110, (left + drop, top + drop, size[0] - right + 3, size[1] - bottom + 3))
            page.paste(BLACK, mask=shadow.filter(ImageFilter.BoxBlur(rng.randint(1, 6))))
        page.paste(picture, (left, top))
        picture, x, y = page, x + left, y + top
    return picture, x, y


def backdrop(rng: Random, size: tuple[int, int], fonts: Fonts) -> Image.Image:
    """A desktop or a page: plain or mottled, with panels, writing, ruled lines or rows of icons."""
    picture = Image.new("RGB", size, any_colour(rng))
    if rng.random() < 0.2:
        coarse = [max(side // rng.choice([3, 12, 60]), 2) for side in size]
        noise = Image.frombytes("RGB", coarse, rng.randbytes(3 * coarse[0] * coarse[1]))
        picture = Image.blend(picture, noise.resize(size, Image.Resampling.BILINEAR), rng.random())
    draw = ImageDraw.Draw(picture)
    for _ in range(rng.choice([0, 0, 2, 6])):
        x, y = rng.randint(-50, size[0]), rng.randint(-50, size[1])
        box = x, y, x + rng.randint(10, 300), y + rng.randint(10, 200)
        draw.rectangle(box, any_colour(rng), rng.choice([None, any_colour(rng)]))
    kind, step = rng.random(), rng.randint(14, 44)
    if kind < 0.35:
        for y in range(rng.randrange(step), size[1], step):
            for x in range(rng.randint(-40, 10), size[0], 12 * step):
                _write(rng, picture, rng.choice(_PHRASES), (x, y), step * 0.6, fonts)
    elif kind < 0.45:
        colour, wide = any_colour(rng), step * rng.choice([3, 5, 50])
        for y in range(rng.randrange(step), size[1], step):
            draw.line((0, y, size[0], y), colour)
        for x in range(rng.randrange(wide), size[0], wide):
            draw.line((x, 0, x, size[1]), colour)
    elif kind < 0.55:
        x = rng.choice([2, size[0] - step])
        for y in range(0, size[1], step):
            draw.rounded_rectangle((x, y, x + 0.7 * step, y + 0.7 * step), 4, any_colour(rng))
    return picture


def _panel_colour(rng: Random, skin: Skin, has_bevel: bool) -> Colour:
    if skin.style in ("merged", "text"):
        return skin.opened.colour
    if has_bevel:
        return rng.choice([skin.covered.colour] * 4 + [any_colour(rng)])
    return rng.choice([skin.opened.backing] * 3 + [skin.covered.colour, *[any_colour(rng)] * 3])


def _frame(
    rng: Random,
    draw: ImageDraw.ImageDraw,
    place: Rectangle,
    window: Rectangle,
    panel: Colour,
    pitch: float,
) -> int:
    """Sink the board into its panel, or set it in a groove or a ridge. Gives the frame's depth."""
    width = max(round(pitch * rng.triangular(0.05, 0.28, 0.18)), 1)
    gap = rng.choice([0, 0, 0, 0, 1, max(round(pitch * 0.08), 1)])
    light = mix(panel, WHITE, min(lightness(panel) / 220 + 0.1, 1) * rng.choice([1, 1, 0.6]))
    dark = mix(panel, BLACK, rng.uniform(0.25, 0.6))
    draw_bevel(draw, window, width, light, dark)
    inner, outer = rng.choice([[dark, light]] * 6 + [[light, dark]]), rng.random() < 0.15
    if outer:
        draw_bevel(draw, _widened(place, gap + 2 * width), width, *reversed(inner))
    draw_bevel(draw, _widened(place, gap + width), width, *inner)
    return gap + width


def _toolbar(rng: Random, picture: Image.Image, bar: Rectangle, fonts: Fonts, sunk: bool) -> None:
    left, top, right, bottom = bar
    draw, height = ImageDraw.Draw(picture), bottom - top
    if right <= left:
        return
    if sunk:
        panel = picture.getpixel((left, top))
        draw_bevel(draw, bar, rng.randint(1, 3), mix(panel, BLACK, 0.4), mix(panel, WHITE, 0.7))
    elif rng.random() < 0.5:
        draw.rounded_rectangle(bar, rng.choice([0, 0, 6]), any_colour(rng))
    x = left + rng.uniform(0.1, 0.6) * height
    while x < right - height:
        size, kind = height * rng.uniform(0.3, 0.7), rng.random()
        y = top + (height - size) / 2
        if kind < 0.3:
            draw.rectangle((x, y, x + 1.8 * size, y + size), BLACK)
            _write(rng, picture, f"{rng.randrange(200):03}", (x + 2, y + 2), size * 0.8, fonts, RED)
        elif kind < 0.5:
            shape = rng.choice([draw.ellipse, draw.rectangle])
            shape((x, y, x + size, y + size), rng.choice([(255, 255, 0), any_colour(rng)]), BLACK)
        elif kind < 0.65:
            icon = rng.choice([marks.flag, marks.mine])(rng, any_colour(rng), any_colour(rng))
            icon = icon.resize((max(round(size), 1),) * 2)
            picture.paste(icon, (round(x), round(y)), icon)
        else:
            text = rng.choice([rng.choice(_PHRASES), str(rng.randrange(rng.choice([9, 99])))])
            _write(rng, picture, text, (x, y), size * 0.7, fonts)
        x += height * rng.uniform(1, 4)


def _label(
    rng: Random, picture: Image.Image, place: Rectangle, shape: tuple[int, int], fonts: Fonts
) -> None:
    """Number the rows and the columns, in step with the cells."""
    left, top, right, bottom = place
    height, width = (bottom - top) / shape[0], (right - left) / shape[1]
    seed, first, size = rng.random(), rng.randrange(2), height * rng.uniform(0.25, 0.55)
    away = rng.uniform(0.45, 0.75)
    ys, xs = (np.arange(count) + 0.5 for count in shape)
    for places in (
        [(left - away * width, top + y * height) for y in ys],
        [(left + x * width, top - away * height) for x in xs],
    ):
        for number, (x, y) in enumerate(places, first):
            _write(Random(seed), picture, str(number), (x - size / 3, y - size / 2), size, fonts)


def _write(
    rng: Random,
    picture: Image.Image,
    text: str,
    corner: tuple[float, float],
    height: float,
    fonts: Fonts,
    wish: Colour | None = None,
) -> None:
    font, (x, y) = rng.choice(fonts.text), map(round, corner)
    ink = standing_out(rng, picture.getpixel((x % picture.width, y % picture.height)), 70, wish)
    mark = marks.typeset(text, font, ink)
    size = max(round(mark.width * height / mark.height), 1), max(round(height), 1)
    mark = mark.resize(size, Image.Resampling.BOX)
    picture.paste(mark, (x, y), mark)


def _widened(box: Rectangle, by: int) -> Rectangle:
    left, top, right, bottom = box
    return left - by, top - by, right + by, bottom + by
