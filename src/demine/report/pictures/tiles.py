"""One cell's mark as pixels, made to stand out on any skin.

The lettering is the font that Pillow carries, so a picture is the same on every machine.
"""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from demine.report.marks import DOUBT_FILL, INK, OPEN_FILL, Colour, Mark

BLACK, WHITE = Colour(0, 0, 0), Colour(255, 255, 255)

_SIDE = 128  # A tile is drawn at this size and then shrunk, which smooths its edges.
_MIDDLE = _SIDE // 2
_RING = Colour(255, 190, 0)  # Skins are mostly grey, blue or green.
_CLEAR = (0, 0, 0, 0)


@lru_cache(maxsize=32)
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def tile(mark: Mark, size: tuple[int, int], *, as_ring: bool = False) -> Image.Image:
    """The tile is partly transparent. A ring leaves the cell's own face to be seen."""
    image = Image.new("RGBA", (_SIDE, _SIDE), _CLEAR)
    pen = ImageDraw.Draw(image)
    if not as_ring:
        _face(pen, mark)
    elif mark.fill is not None:
        _frame(pen, [(BLACK, 5), (_RING, 15), (BLACK, 3)])
    if mark.stressed:
        _frame(pen, [(BLACK, 9), (WHITE, 8)])
    if mark.doubtful:
        _frame(pen, [(DOUBT_FILL, 9), (WHITE, 3)])
        pen.rounded_rectangle((0, 0, 46, 50), 8, DOUBT_FILL)
        pen.text((24, 26), "?", WHITE, font(46), "mm", stroke_width=1)
    return image.resize(size, Image.Resampling.LANCZOS)


def _face(pen: ImageDraw.ImageDraw, mark: Mark) -> None:
    fill, ink = (OPEN_FILL, INK) if mark.fill is None else (mark.fill, mark.fill.ink)
    # The white edge parts a dark tile from a dark skin.
    pen.rectangle((1, 1, _SIDE - 2, _SIDE - 2), fill, WHITE, 3)
    y = _MIDDLE + 14 * mark.doubtful  # Clear of the question mark.
    if mark.label == "*":
        pen.ellipse((_MIDDLE - 24, y - 24, _MIDDLE + 24, y + 24), ink)
        for right, down in ((36, 0), (0, 36), (25, 25), (25, -25)):
            pen.line((_MIDDLE - right, y - down, _MIDDLE + right, y + down), ink, 8)
        return
    if mark.label == "S":  # At the size that a chat shows, the letter would pass for a 5.
        pen.line([(34, y + 2), (56, y + 24), (94, y - 24)], ink, 14, "curve")
        return
    largest = 56 if mark.label.endswith("%") else 76
    room = _SIDE - (44 if mark.stressed else 16)
    label = mark.label.replace("!", " !")  # Otherwise it runs into the letter before it.
    size = min(largest, int(100 * room / max(font(100).getlength(label), 1)))
    pen.text((_MIDDLE, y), label, ink, font(size), "mm", stroke_width=size // 32)


def _frame(pen: ImageDraw.ImageDraw, bands: list[tuple[Colour, int]]) -> None:
    """Draws bands from the outside in. A light one beside a dark one shows on any skin."""
    inset = 0
    for colour, width in bands:
        pen.rectangle((inset, inset, _SIDE - 1 - inset, _SIDE - 1 - inset), None, colour, width)
        inset += width
