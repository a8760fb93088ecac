"""Each step of the reader alone: locate the grid, classify the cells, verify the verdict."""

import numpy as np
import pytest
from PIL import ImageOps

from benchmarks.real_screenshots import codes
from demine.board import COVERED, HOLE
from demine.formats.screenshots import locate
from demine.formats.screenshots.classify.extent import board_in, sides_of
from demine.formats.screenshots.classify.sites import CODES, Sites, classify
from demine.formats.screenshots.decoding import as_planes
from demine.formats.screenshots.grid import Axis, Block, Grid
from demine.formats.screenshots.networks import Place
from demine.formats.screenshots.picture import Picture
from demine.formats.screenshots.verify.doubts import verify
from demine.position.walls import ALL_WALLS, NO_WALLS
from tests.formats.screenshots.drawing import FRAME, draw_board, framed

ROWS = ["0001HHH", "0002HHH", "0001F2H", "111112H", "HF1001H", "H21012H"]


@pytest.mark.parametrize("size", [(98, 84), (171, 147), (400, 300), (900, 770)])
def test_a_grid_is_located_at_any_scale(size):
    picture = Picture(as_planes(ImageOps.expand(draw_board(ROWS, 48).resize(size), 37, "white")))
    scales = locate.scales(picture.box)
    first = max(
        (one for scale in scales for one in locate.sightings(picture, picture.box, scale)),
        key=lambda sighting: sighting.chance,
    )
    grid = locate.grid_around(picture, picture.box, first.cell)
    for axis, length, count in ((grid.columns, size[0], 7), (grid.rows, size[1], 6)):
        places = (axis.lines - 37) * count / length
        assert places == pytest.approx(places.round(), abs=0.08)
        assert np.diff(places.round()).tolist() == [1] * axis.count


def test_the_sites_of_a_grid_are_classified():
    grid = Grid(Axis(FRAME, 24, 6), Axis(FRAME, 24, 7)).padded(1)
    sites = classify(Picture(as_planes(framed(draw_board(ROWS)))), grid)
    board = board_in(sites, grid.whole, grid.whole)
    assert (board, sides_of(sites, board).framed) == (Block(1, 7, 1, 8), ALL_WALLS)
    assert CODES[sites.part(board).names.argmax(axis=-1)].tolist() == codes(ROWS).tolist()


def seen(rows, unsure=None, inked=(), dots=None):
    """Cells that are named for sure, but for `unsure`, which gives the chance of some codes."""
    cells = codes(rows)
    names = np.eye(len(CODES), dtype=np.float32)[(cells[..., None] == CODES).argmax(axis=-1)]
    places = np.eye(len(Place), dtype=np.float32)[np.full(cells.shape, Place.CELL)]
    ink, thumbnails = np.zeros(cells.shape), 100 * np.arange(cells.size).reshape(cells.shape)
    for cell, chances in (unsure or {}).items():
        names[cell] = [chances.get(code, 0) for code in CODES]
    for cell in inked:
        ink[cell] = 1
    for cell, colour in (dots or {}).items():
        names[cell], thumbnails[cell] = (CODES > 0) / 8, colour
    rims = np.zeros((*cells.shape, 4, 32, 3))
    grid = Grid(*(Axis(0, 1, count) for count in cells.shape))
    colours, profiles = rims[:, :, 0, 0], np.zeros((*cells.shape, 2, 3, 32))
    profiles[..., 0] = 50  # A line along the top and the left of each site.
    return Sites(
        grid, places, names, ink, colours, rims, profiles, thumbnails[..., None].repeat(3, -1)
    )


def doubts(verified):
    return list(map(tuple, np.argwhere(verified.doubtful).tolist()))


def test_sure_cells_are_kept():
    verified = verify(seen(ROWS), NO_WALLS)
    assert (verified.codes.tolist(), doubts(verified)) == (codes(ROWS).tolist(), [])


def test_a_rival_name_that_the_rules_allow_leaves_a_doubt():
    verified = verify(seen(ROWS, {(2, 5): {2: 0.95, 3: 0.05}}), NO_WALLS)
    assert (doubts(verified), verified.codes[2, 5], verified.guesses[2, 5]) == ([(2, 5)], HOLE, 2)


def test_the_rules_strike_out_a_rival_name():
    verified = verify(seen(ROWS, {(3, 3): {1: 0.95, 7: 0.05}}), NO_WALLS)
    assert (doubts(verified), verified.codes[3, 3]) == ([], 1)


def test_the_rules_never_choose_a_name_against_the_pixels():
    verified = verify(seen(ROWS, {(3, 3): {7: 0.95, 1: 0.05}}), NO_WALLS)
    assert (doubts(verified), verified.codes[3, 3]) == ([(3, 3)], HOLE)


def test_a_cell_that_may_be_covered_claims_nothing():
    verified = verify(seen(ROWS, {(2, 5): {2: 0.9, COVERED: 0.1}}), NO_WALLS)
    assert doubts(verified) == [(2, 5)]
    assert verified.codes[2, 5] in (COVERED, HOLE)


def test_a_clue_under_ink_is_never_named():
    assert doubts(verify(seen(ROWS, inked=[(3, 3)]), NO_WALLS)) == [(3, 3)]


def test_dots_are_named_only_where_one_number_fits():
    rows, ones = ["00000", "01110", "01H10", "01110", "00000"], [(1, 1), (1, 2), (2, 1)]
    verified = verify(seen(rows, dots=dict.fromkeys(ones, 50)), NO_WALLS)
    assert (verified.codes.tolist(), doubts(verified)) == (codes(rows).tolist(), [])
    corner = verify(seen(["1HH", "HHH", "HHH"], dots={(0, 0): 50}), NO_WALLS)
    assert doubts(corner) == [(0, 0)]


def test_a_frame_that_the_clues_contradict_gives_no_walls():
    assert verify(seen(["000", "011", "01H"]), ALL_WALLS).walls == ALL_WALLS
    assert verify(seen(["001", "012", "01H"]), ALL_WALLS).walls == NO_WALLS


@pytest.mark.parametrize("has_joints", [True, False])
def test_an_outer_line_is_cells_only_if_it_has_the_joints_of_the_rest(has_joints):
    cells = seen(["1F10", "1110", "HHHH"])
    cells.profiles[2, :, 1] *= has_joints
    verified = verify(cells, NO_WALLS)
    assert doubts(verified) == ([] if has_joints else [(2, column) for column in range(4)])
