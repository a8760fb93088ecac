"""Whole screenshots of made-up games, as people post them, with what a reader should find."""

import io
from dataclasses import dataclass, replace
from itertools import count
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from demine.board import Cell
from demine.formats.screenshots.grid import Axis, Box, Grid
from fitting.screenshots.boards import layers, single_out_cells
from fitting.screenshots.colours import BLACK, WHITE, any_colour
from fitting.screenshots.games import played, with_oddities
from fitting.screenshots.pens import Pen
from fitting.screenshots.skins import Fonts, Skin
from fitting.screenshots.windows import in_post, in_window

_FILTERS = [Image.Resampling[name] for name in ("BOX", "BILINEAR", "BICUBIC", "LANCZOS")]
_LEGIBLE = 7  # The least height of a digit, in pixels.
_PATCHWORK = 6  # Its side, in cells.
_GAUGE = 16  # The samples to a cell at which ink is measured.


@dataclass(frozen=True)
class Scene:
    picture: Image.Image
    rows: list[str]  # The symbols of the whole board, of which the picture may show a part.
    mines: list[list[bool]]
    skin: Skin
    grid: Grid  # Where the whole board lies, or would lie.
    shown: Box  # The part of the picture that comes from the game's window.
    frame: float  # The depth of a bevelled frame, in cells, or 0.
    hidden: np.ndarray  # By cell, the share of its glyph or its middle that is under ink.

    def moved(self, picture: Image.Image, scale: tuple[float, float], x: int, y: int) -> "Scene":
        """The scene in another picture, where it is scaled and then lies at x, y."""
        (across, down), rows, columns = scale, self.grid.rows, self.grid.columns
        grid = Grid(
            Axis(rows.start * down + y, rows.pitch * down, rows.count),
            Axis(columns.start * across + x, columns.pitch * across, columns.count),
        )
        shown = np.multiply(self.shown, scale * 2) + (x, y, x, y)  # noqa: RUF005 (an array)
        shown = Box(*shown.clip(0, picture.size * 2).tolist())
        return replace(self, picture=picture, grid=grid, shown=shown)


def random_scene(seed: int, fonts: Fonts | None = None, is_fair: bool = True) -> Scene:
    """A game in a window or a crop of one, at any scale, perhaps drawn on and saved as a JPEG.

    A game that need not be fair may have the oddities of `with_oddities`.
    """
    rng = Random(seed)
    scene, glyphs = _in_window(rng, Skin.random(rng, fonts), is_fair)
    focus = _focus(rng, scene.rows)
    if rng.random() < 0.62:
        scene = _cropped(rng, scene, focus)
    if rng.random() < 0.3:
        scene = _scaled(rng, scene)
    if rng.random() < 0.45:
        page, x, y = in_post(rng, scene.picture, scene.skin)
        scene = scene.moved(page, (1, 1), x, y)
    if rng.random() < 0.5:
        scene = _inked(rng, scene, glyphs, focus)
    if rng.random() < 0.3:
        scene = _scaled(rng, scene)
    return replace(scene, picture=_worn(rng, scene.picture, scene.grid.pitch))


def patchwork(seed: int, fonts: Fonts) -> Scene:
    """A board where each cell has a skin of its own, which is the quickest way to many digits."""
    rng, side = Random(seed), _PATCHWORK
    pitch = rng.choice([16, rng.randint(18, 30), rng.randint(30, 48), 48])
    rows = ["".join(rng.choices("112233445566778123FH0*?", k=side)) for _ in range(side)]
    faces, glyphs = (Image.new("RGBA", (side * pitch,) * 2) for _ in range(2))
    skins = (Skin.random(rng, fonts) for _ in count())
    legible = (one for one in skins if one.numerals != "dots" and _least_pitch(one) <= pitch)
    for (row, column), skin in zip(np.ndindex(side, side), legible, strict=False):
        symbol, corner = rows[row][column], (column * pitch, row * pitch)
        for layer, tile in (
            (faces, skin.face(symbol, False).drawn()),
            (glyphs, skin.glyph(symbol)),
        ):
            layer.paste(tile.resize((pitch, pitch), Image.Resampling.BOX), corner)
    picture = Image.alpha_composite(faces, glyphs).convert("RGB")
    grid, hidden = Grid(Axis(0, pitch, side), Axis(0, pitch, side)), np.zeros((side, side))
    scene = Scene(picture, rows, [], skin, grid, grid.box, 0, hidden)
    if rng.random() < 0.6:
        scene = _inked(rng, scene, glyphs.getchannel("A"), (side // 2, side // 2))
    if rng.random() < 0.4:
        scene = _scaled(rng, scene, 0.7)
    return replace(scene, picture=_worn(rng, scene.picture, scene.grid.pitch))


def _least_pitch(skin: Skin) -> int:
    return max(round(_LEGIBLE / skin.digit_height), 10)


def _in_window(rng: Random, skin: Skin, is_fair: bool) -> tuple[Scene, Image.Image]:
    """The scene as the game shows it, and a mask of the board's glyphs."""
    width, height = (rng.choice([8, 9, rng.randint(4, 12), rng.randint(6, 20)]) for _ in range(2))
    rows, mines = played(rng, width, height)
    rows = rows if is_fair else with_oddities(rng, rows)
    pitch = rng.choice([16, 24, rng.randint(14, 32), rng.randint(24, 48), rng.randint(32, 48)])
    if skin.style != "classic":
        pitch = max(pitch, rng.randint(16, 44), _least_pitch(skin))
    oblong = rng.choice([1] * 12 + [rng.uniform(0.85, 1.18), rng.uniform(0.62, 1.6)])
    cell = max(round(pitch * oblong), 14), pitch
    faces, glyphs = layers(rows, skin, cell)
    single_out_cells(rng, faces, glyphs, rows)
    if rng.random() < 0.15:  # Light that falls across the whole board, or a toolbar's shadow.
        corners = [[rng.choice([0, 0, rng.randint(0, 130)]) for _ in range(2)] for _ in range(4)]
        light = Image.fromarray(np.array(corners, np.uint8)).resize(faces.size)
        faces.paste(rng.choice([BLACK, WHITE]), mask=light)
    board = Image.alpha_composite(faces, glyphs).convert("RGB")
    picture, (left, top, _, _), frame = in_window(rng, board, skin, (height, width))
    if rng.random() < 0.06:  # A dimmed or a tinted screen.
        veil = Image.new("RGB", picture.size, rng.choice([BLACK, any_colour(rng)]))
        picture = Image.blend(picture, veil, rng.uniform(0.2, 0.6))
    grid = Grid(Axis(top, cell[1], height), Axis(left, cell[0], width))
    shown, hidden = Box(0, 0, *picture.size), np.zeros((height, width))
    scene = Scene(picture, rows, mines, skin, grid, shown, frame / pitch, hidden)
    return scene, glyphs.getchannel("A")


def _focus(rng: Random, rows: list[str]) -> Cell:
    """The cell that a post is about, which is mostly a clue."""
    cells = list(np.ndindex(len(rows), len(rows[0])))
    clues = [(row, column) for row, column in cells if rows[row][column] in "12345678"]
    return rng.choice(clues if clues and rng.random() < 0.85 else cells)


def _cropped(rng: Random, scene: Scene, focus: Cell) -> Scene:
    """Cut along the grid's lines, just beside them or anywhere, and at times outside the board."""
    play = rng.choice([0, 0, 0, 0.04, 0.15, 0.5, 0.5, 0.5])
    edges = []
    for axis, at, length in zip(
        (scene.grid.columns, scene.grid.rows), focus[::-1], scene.picture.size, strict=True
    ):
        at = min(max(at, 1), axis.count - 2)
        first, stop = at - rng.randint(1, 5), at + 1 + rng.randint(1, 5)
        if rng.random() < 0.4:
            first, stop = max(first, 0), min(stop, axis.count)
        lines = (
            min(first + rng.uniform(-play, play), at - 1),
            max(stop + rng.uniform(-play, play), at + 2),
        )
        edges.append([min(max(round(axis.start + axis.pitch * at), 0), length) for at in lines])
    (left, right), (top, bottom) = edges
    return scene.moved(scene.picture.crop((left, top, right, bottom)), (1, 1), -left, -top)


def _scaled(rng: Random, scene: Scene, least_scale: float = 0.45) -> Scene:
    pitch = scene.grid.pitch
    wanted = pitch * rng.uniform(least_scale, rng.choice([1, 2.2]))
    scale = min(max(wanted, _least_pitch(scene.skin)), 60) / pitch
    old = scene.picture
    size = [round(side * scale) for side in old.size]
    picture = old.resize(size, rng.choice(_FILTERS * 3 + [Image.Resampling.NEAREST]))
    return scene.moved(picture, (size[0] / old.width, size[1] / old.height), 0, 0)


def _inked(rng: Random, scene: Scene, glyphs: Image.Image, focus: Cell) -> Scene:
    grid, ink = scene.grid, Image.new("RGBA", scene.picture.size)
    for _ in range(rng.choice([1, 1, 2, 3, 6])):
        row, column = focus
        middle = complex(
            grid.columns.start + grid.columns.pitch * (column + 0.5),
            grid.rows.start + grid.rows.pitch * (row + 0.5),
        )
        Pen(rng, ink, grid.pitch).mark(middle)
        focus = row + rng.randint(-3, 3), column + rng.randint(-3, 3)
    if rng.random() < 0.4:
        ink = ink.convert("RGBa").filter(ImageFilter.BoxBlur(0.4)).convert("RGBA")
    picture = Image.alpha_composite(scene.picture.convert("RGBA"), ink).convert("RGB")
    return replace(scene, picture=picture, hidden=_hidden(ink.getchannel("A"), glyphs, grid))


def _hidden(ink: Image.Image, glyphs: Image.Image, grid: Grid) -> np.ndarray:
    rows, columns = grid.shape
    size, shape = (columns * _GAUGE, rows * _GAUGE), (rows, _GAUGE, columns, _GAUGE)
    ink = ink.transform(size, Image.Transform.EXTENT, grid.box, Image.Resampling.BILINEAR)
    # What lies under a highlighter still shows.
    cover = (np.asarray(ink).reshape(shape) / 255) ** 4
    glyph = np.asarray(glyphs.resize(size, Image.Resampling.BOX)).reshape(shape) / 255
    middle = slice(5 * _GAUGE // 16, -5 * _GAUGE // 16)
    of_glyph = (cover * glyph).sum(axis=(1, 3)) / glyph.sum(axis=(1, 3)).clip(1)
    return np.maximum(of_glyph, cover[:, middle, :, middle].mean(axis=(1, 3)))


def _worn(rng: Random, picture: Image.Image, pitch: float) -> Image.Image:
    if rng.random() < 0.1:
        picture = picture.filter(ImageFilter.GaussianBlur(pitch * rng.uniform(0.01, 0.04)))
    if rng.random() < 0.4:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=rng.randint(30, 95))
        return Image.open(file).convert("RGB")
    return picture
