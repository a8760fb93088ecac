"""Boards in a skin like the classic one, for any test that needs a picture."""

from PIL import ImageDraw, ImageOps

from fitting.screenshots import boards
from fitting.screenshots.faces import Face, draw_bevel
from fitting.screenshots.skins import Skin

GREY, DARK, WHITE = (192, 192, 192), (128, 128, 128), (255, 255, 255)
SKIN = Skin(13, "classic", Face(GREY, DARK, (3, 3, 0, 0)), Face(GREY, DARK, bevel=6))
FRAME = 30


def draw_board(rows, pitch=24):
    return boards.draw_board(rows, SKIN, pitch)


def framed(board):
    """The board, sunk into a raised panel. That and its margin are FRAME pixels wide."""
    window = ImageOps.expand(board, FRAME, GREY)
    box = FRAME - 4, FRAME - 4, window.width - FRAME + 4, window.height - FRAME + 4
    draw = ImageDraw.Draw(window)
    draw_bevel(draw, box, 4, DARK, WHITE)
    draw_bevel(draw, (12, 12, window.width - 12, window.height - 12), 4, WHITE, DARK)
    return window
