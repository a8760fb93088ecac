"""A whole board in a skin, with nothing around it."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from demine.formats.screenshots.verify.clues import around
from fitting.screenshots.colours import BLACK, WHITE, any_colour, mix
from fitting.screenshots.faces import TILE
from fitting.screenshots.skins import Skin

Size = tuple[int, int]


def draw_board(rows: Sequence[str], skin: Skin, pitch: int = TILE) -> Image.Image:
    return Image.alpha_composite(*layers(rows, skin, (pitch, pitch))).convert("RGB")


def layers(rows: Sequence[str], skin: Skin, cell: Size) -> tuple[Image.Image, Image.Image]:
    """The faces of the cells, and the glyphs that go on them."""
    symbols = np.array([list(row) for row in rows])
    is_odd = np.indices(symbols.shape).sum(axis=0) % 2 * (skin.style in ("chequer", "merged"))
    faces = _tiled(
        np.char.add(symbols, is_odd.astype(str)),
        lambda key: skin.face(key[0], key[1] == "1").drawn().convert("RGBA"),
        cell,
    )
    _join_covered(faces, symbols, skin, cell)
    glyphs = _tiled(symbols, skin.glyph, cell)
    _fade_some(glyphs, symbols, skin)
    return faces, glyphs


def single_out_cells(
    rng: Random, faces: Image.Image, glyphs: Image.Image, rows: Sequence[str]
) -> None:
    """Change a few cells as games and solvers do: pressed, hinted, exploded or under the cursor."""
    width, height = faces.width // len(rows[0]), faces.height // len(rows)
    tints = rng.choice([0] * 5 + [1, 2, 5, 12])
    is_heat_map, heat = rng.random() < 0.5, [any_colour(rng), tuple(rng.randbytes(3))]
    chosen = {(rng.randrange(len(rows)), rng.randrange(len(rows[0]))) for _ in range(tints)}
    draw = ImageDraw.Draw(tint := Image.new("RGBA", faces.size))
    for row, column in np.ndindex(len(rows), len(rows[0])):
        symbol, x, y = rows[row][column], column * width, row * height
        box = x, y, x + width - 1, y + height - 1
        if symbol == "%" and is_heat_map:
            draw.rectangle(box, (*mix(*heat, rng.random() ** 2), 170))
        elif symbol == "*" and rng.random() < 0.06:
            draw.rectangle(box, (255, 0, 0, 240))
        elif (row, column) in chosen and symbol != "0":
            colour = rng.choice([BLACK, WHITE, tuple(rng.randbytes(3))])
            inset = rng.choice([0, 0, min(width, height) // 4]) * (symbol == "H")
            box = x + inset, y + inset, box[2] - inset, box[3] - inset
            draw.rectangle(box, (*colour, rng.randint(40, 200 if symbol == "H" else 110)))
    faces.alpha_composite(tint)
    if rng.random() < 0.08:
        x, y = rng.randrange(len(rows[0])) * width, rng.randrange(len(rows)) * height
        for layer in (faces, glyphs):
            part = layer.crop((x, y, x + width, y + height))
            layer.paste(ImageChops.difference(part, Image.new("RGBA", part.size, 0xFFFFFF)), (x, y))


def _tiled(keys: np.ndarray, tile_of: Callable[[str], Image.Image], cell: Size) -> Image.Image:
    kinds, places = np.unique(keys, return_inverse=True)
    tiles = np.array([tile_of(str(key)).resize(cell, Image.Resampling.BOX) for key in kinds])
    cells = tiles[places.reshape(keys.shape)].swapaxes(1, 2)
    return Image.fromarray(cells.reshape(len(keys) * cell[1], -1, 4))


def _join_covered(faces: Image.Image, symbols: np.ndarray, skin: Skin, cell: Size) -> None:
    """Draw what depends on a cell's neighbours: one shape for the covered cells, or their rim."""
    rng = skin.choices("joins")
    chance, reach = rng.random(), max(round(min(cell) * rng.uniform(0.04, 0.12)), 1)
    if skin.style == "merged":
        inset = max(round(skin.covered.insets[0] * min(cell) / TILE), 1)
        inner = _spread(_pixels(~np.isin(symbols, list("H?%g")), cell), inset, beyond=True)
        rounded = _mask(~inner).filter(ImageFilter.BoxBlur(inset))
        faces.paste(skin.covered.colour, mask=rounded.point(lambda level: 6 * level - 640))
    elif chance < {"chequer": 0.7, "tiles": 0.1}.get(skin.style, 0):
        covered = _pixels(np.isin(symbols, list("HF?%g")), cell)
        rim = _spread(covered, reach, beyond=False) & ~covered
        faces.paste(mix(skin.covered.colour, BLACK, rng.uniform(0.1, 0.4)), mask=_mask(rim))


def _fade_some(glyphs: Image.Image, symbols: np.ndarray, skin: Skin) -> None:
    """Some skins dim the numbers that have all their flags. A ghost is as strong as its odds."""
    rng = skin.choices("fading")
    dims = rng.random() < (0.5 if skin.style == "merged" else 0.06)
    chances = np.random.default_rng(skin.seed).random(symbols.shape)
    strengths = np.ones(symbols.shape)
    strengths[np.isin(symbols, list("12345678")) & (chances < 0.5) & dims] = rng.uniform(0.3, 0.55)
    is_frontier = around(np.char.isdigit(symbols)) > 0
    ghosts = np.where(is_frontier, (2 * chances - 0.4).clip(0, 1), rng.uniform(0.1, 0.3))
    strengths = np.where(symbols == "g", ghosts, strengths)
    if (strengths < 1).any():
        scale = Image.fromarray((255 * strengths).astype(np.uint8))
        scale = scale.resize(glyphs.size, Image.Resampling.NEAREST)
        glyphs.putalpha(ImageChops.multiply(glyphs.getchannel("A"), scale))


def _pixels(marked: np.ndarray, cell: Size) -> np.ndarray:
    return marked.repeat(cell[1], 0).repeat(cell[0], 1)


def _spread(marked: np.ndarray, by: int, beyond: bool) -> np.ndarray:
    padded = np.pad(marked, by, constant_values=beyond)
    rows = padded[: -2 * by] | padded[2 * by :]
    return rows[:, : -2 * by] | rows[:, 2 * by :]


def _mask(marked: np.ndarray) -> Image.Image:
    return Image.fromarray(marked.astype(np.uint8) * 255)
