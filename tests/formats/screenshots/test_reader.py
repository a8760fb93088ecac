"""What the reader says of walls, doubts, lost games, boxes, and pictures that it cannot read."""

from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import demine
from benchmarks.real_screenshots import codes
from demine import FormatError
from demine.board import COVERED, HOLE
from demine.formats.screenshots import decode, read_screenshot
from demine.position.walls import ALL_WALLS
from tests.formats.screenshots.drawing import FRAME, GREY, draw_board, framed

PITCH = 24
ROWS = [
    "0001HHHHH",
    "0002HHHHH",
    "0001F2HHH",
    "111112HHH",
    "HF1001HHH",
    "H21012HHH",
    "H1001FHHH",
    "H21123HHH",
    "HHHHHHHHH",
]


def picture(rows=ROWS, pitch=PITCH):
    return framed(draw_board(rows, pitch))


def box_of(top, bottom, left, right):
    return tuple(round(FRAME + PITCH * line) for line in (left, top, right, bottom))


def changed(row, column, symbol):
    rows = list(map(list, ROWS))
    rows[row][column] = symbol
    return list(map("".join, rows))


def read(image, box=None):
    return read_screenshot(np.asarray(image), box)


def test_a_whole_board_has_its_walls_and_no_total():
    shot = read(picture())
    assert shot.cells.tolist() == shot.guesses.tolist() == codes(ROWS).tolist()
    assert (shot.walls, shot.cut, shot.doubts, shot.notes) == (ALL_WALLS, set(), (), ())
    for lines in (shot.xs, shot.ys):
        assert lines == pytest.approx(FRAME + PITCH * np.arange(10), abs=1.5)
    position = demine.read(np.asarray(picture()))
    assert (position.mines, position.walls) == (None, ALL_WALLS)
    assert position.notes == ("9x9: Beginner has 10; pass mines=10.",)
    assert demine.read(np.asarray(picture()), 12).mines == 12


def test_cells_look_the_same_just_if_they_are():
    shot = read(picture())
    pairs = set(zip(shot.looks.flat, shot.cells.flat, strict=True))
    assert len(pairs) == len(set(shot.looks.flat)) == len(set(shot.cells.flat))


def test_a_crop_has_walls_only_where_it_shows_them():
    shot = read(picture().crop(box_of(-1, 7.5, -1, 6.6)))
    assert shot.cells.tolist() == codes(ROWS)[:7, :6].tolist()
    assert (shot.walls, shot.cut) == ({"top", "left"}, {"bottom", "right"})


@pytest.mark.parametrize(
    ("box", "sign"),
    [
        ((-1, 7.5, -1, 6.6), "the board goes on past the bottom and the right"),
        ((-1, 7, -1, 7), "the board has a frame on only some sides"),
        ((0, 9, 0, 6), "the numbers need mines outside the picture"),
    ],
)
def test_a_total_closes_a_crop_only_if_it_is_said_to_be_whole(box, sign):
    pixels = np.asarray(picture().crop(box_of(*box)))
    fragment = demine.read(pixels, 9)
    assert fragment == demine.read(pixels)
    assert fragment.notes == (
        f"The mine total is left out, because {sign}. "
        "If this is the whole board, say so with walls='all'.",
    )
    assert demine.read(pixels, 9, "all").mines == 9


def test_a_levels_total_does_not_close_a_smaller_board_with_no_frame():
    board = draw_board(ROWS[:5])
    for image in (board, ImageOps.expand(board, 20, GREY)):
        position = demine.read(np.asarray(image), 10)
        assert (position.mines, position.walls) == (None, set())
        assert "could be a part of Beginner, which has 10 mines" in position.notes[0]
    assert demine.read(np.asarray(framed(board)), 10).mines == 10


def test_a_margin_does_not_stand_in_for_the_side_of_a_frame_that_was_cut_off():
    image = ImageOps.expand(picture().crop(box_of(-1, 8, -1, 10)), 20, GREY)
    assert demine.read(np.asarray(image), 12).mines is None


def test_a_usual_level_closes_a_picture_whose_frame_is_partly_cut_off():
    pixels = np.asarray(picture().crop(box_of(-1, 9, -1, 9)))
    assert (demine.read(pixels, 10).mines, demine.read(pixels, 12).mines) == (10, None)
    assert not any("has 10" in note for note in demine.read(pixels).notes)


@pytest.mark.parametrize("margins", [["white"], ["black"], [GREY], ["navy", "white"]])
def test_a_margin_is_no_wall_but_is_asked_about(margins):
    rows = ["0001HH", "0112HH", "01HHHH", "12HHHH", "HHHHHH"]
    image = draw_board(rows)
    for colour in margins:
        image = ImageOps.expand(image, 10, colour)
    position = demine.read(np.asarray(image))
    assert (position.cells.tolist(), position.walls) == (codes(rows).tolist(), set())
    assert position.notes[0] == (
        "Is this the whole board? The picture does not show it. If so, walls='all' proves more."
    )
    assert "whole board" not in " ".join(demine.read(np.asarray(image), walls="all").notes)


def test_walls_that_would_prove_no_more_are_not_asked_about():
    shot = read(ImageOps.expand(draw_board(ROWS), 20, "white"))
    assert (shot.cells.tolist(), shot.offered_walls) == (codes(ROWS).tolist(), set())


def test_the_counter_leaves_out_the_mines_that_a_lost_game_shows():
    assert demine.read(np.asarray(picture()), mines_left=9).mines == 12
    assert demine.read(np.asarray(picture(changed(4, 1, "*"))), mines_left=10).mines == 12


def test_the_counter_gives_no_total_while_a_flag_may_be_hidden():
    image = picture()
    ImageDraw.Draw(image).ellipse(box_of(3.8, 5.2, 0.8, 2.2), "blue")
    position = demine.read(np.asarray(image), mines_left=9)
    assert position.mines is None
    assert position.notes == (
        "The counter is left out, because r5c2 was not read for sure and may be a flag. "
        "Give the total with mines=N.",
    )


@pytest.mark.parametrize("ink", ["red", "black", "blue"])
def test_a_clue_under_ink_is_doubtful_and_the_rest_is_read(ink):
    image = picture()
    ImageDraw.Draw(image).line(box_of(3.1, 3.9, 2.4, 2.6), ink, 7)
    shot = read(image)
    assert shot.doubts == ((3, 2),)
    assert np.argwhere(shot.cells != codes(ROWS)).tolist() == [[3, 2]]


def test_cells_are_covered_even_if_the_clues_beside_them_could_look_past_the_crop():
    rows = ["212121", "1HHHHH", "1HHHHH", "2HHHHH", "HHHHHH", "HHHHHH"]
    shot = read(draw_board(rows))
    assert (shot.cells.tolist(), shot.doubts) == (codes(rows).tolist(), ())


@pytest.mark.parametrize("answer", [lambda position: None, demine.analyze])
def test_our_own_drawing_is_read_back(answer):
    position = demine.Position(codes([row.replace("F", "H") for row in ROWS]), 12)
    shot = read_screenshot(decode(demine.draw(position, answer(position))))
    assert np.maximum(shot.cells, COVERED).tolist() == position.cells.tolist()
    assert shot.doubts == ()


def test_cut_cells_like_none_on_the_board_are_no_wall():
    shot = read(picture(["HHHHHH" + clue for clue in "132211"]).crop(box_of(0, 6, 0, 6.5)))
    assert (shot.cells.shape, shot.walls) == ((6, 6), set())


def test_a_picture_cut_along_the_grid_lines_claims_nothing():
    shot = read(draw_board(ROWS))
    assert shot.cells.tolist() == codes(ROWS).tolist()
    assert shot.walls == shot.cut == set()
    assert demine.read(np.asarray(draw_board(ROWS)), 12).mines == 12


def test_a_frame_is_no_wall_if_the_clues_need_mines_past_it():
    rows = [row[:6] for row in ROWS]
    shot = read(picture(rows))
    assert "right" not in shot.walls


def test_a_rough_box_picks_out_part_of_a_board():
    shot = read(picture(), box_of(2.2, 8.2, -0.3, 6.8))
    assert shot.cells.tolist() == codes(ROWS)[2:8, :7].tolist()
    assert shot.walls == {"left"}
    assert shot.box == pytest.approx(box_of(2, 8, 0, 7), abs=2)


def test_a_lost_game_shows_its_mines_as_flags():
    rows = [row.replace("F", "*") for row in ROWS]
    shot = read(picture(rows))
    assert shot.cells.tolist() == codes(rows).tolist()
    assert shot.notes == ("The picture shows mines, as a lost game does. They are read as flags.",)


def test_a_question_mark_is_covered():
    shot = read(picture(changed(0, 4, "?")))
    assert shot.cells.tolist() == codes(ROWS).tolist()


@pytest.mark.parametrize(("cell", "symbol"), [((3, 1), "4"), ((4, 2), "2")])
def test_a_clue_that_breaks_the_rules_is_doubted_and_not_relied_on(cell, symbol):
    shot = read(picture(changed(*cell, symbol)))
    assert cell in shot.doubts
    assert shot.guesses[cell] == int(symbol)
    assert {shot.cells[doubt] for doubt in shot.doubts} <= {COVERED, HOLE}


@pytest.mark.parametrize("colour", ["white", "black", GREY])
def test_cells_hidden_by_a_dialog_are_not_taken_for_open(colour):
    image = picture()
    draw = ImageDraw.Draw(image)
    draw.rectangle(box_of(3.4, 6.5, 5.6, 8.5), colour, "red")
    draw.text(box_of(4, 0, 5.8, 0)[:2], "Paused", "blue", font_size=20)
    shot = read(image)
    assert set(map(tuple, np.argwhere(shot.cells != codes(ROWS)).tolist())) <= set(shot.doubts)


def test_two_boards_need_a_box():
    one = picture()
    both = Image.new("RGB", (2 * one.width + 7, one.height))
    both.paste(one)
    both.paste(picture(ROWS[::-1]), (one.width + 7, 0))
    with pytest.raises(FormatError, match=r"has 2 boards, at .* choose one with box=X0,Y0,X1,Y1"):
        read(both)
    assert read(both, (one.width, 0, 9999, 9999)).cells.tolist() == codes(ROWS[::-1]).tolist()


def test_cells_too_small_are_refused():
    with pytest.raises(FormatError, match=r"too small to read.* box="):
        read(picture(pitch=7))


def pictures_of_no_board():
    rng = Random(0)
    noise = Image.frombytes("RGB", (200, 150), rng.randbytes(90_000))
    page, sudoku = Image.new("RGB", (400, 300), "white"), Image.new("RGB", (290, 290), "white")
    for line in range(20):
        ImageDraw.Draw(page).text(
            (4, 15 * line), f"Line {line} of 20: a page, and no board. " * 2, "black"
        )
    for row, column in np.ndindex(9, 9):
        x, y, draw = 10 + 30 * column, 10 + 30 * row, ImageDraw.Draw(sudoku)
        draw.rectangle((x, y, x + 30, y + 30), outline="black")
        if rng.random() < 0.6:
            draw.text(
                (x + 9, y + 3), str((row * 3 + row // 3 + column) % 9 + 1), "black", font_size=20
            )
    flat = [Image.new("RGB", size, "grey") for size in ((1, 1), (300, 2), (17, 3000), (300, 200))]
    return [noise, noise.resize((8, 6)).resize((400, 300)), page, sudoku, *flat]


@pytest.mark.parametrize("image", pictures_of_no_board())
def test_a_picture_with_no_board_is_refused(image):
    with pytest.raises(FormatError, match=r"(no board|does not read as).* box=X0,Y0,X1,Y1"):
        read(image)


@pytest.mark.parametrize(
    "box", [(0, 0, 9), (0, 0, 9.5, 9), "0,0,9,9", (50, 50, 20, 90), (900, 0, 999, 99), 5]
)
def test_a_bad_box_is_refused(box):
    with pytest.raises(FormatError, match="its left, top, right and bottom"):
        read(picture(), box)
