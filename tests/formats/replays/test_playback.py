"""The model of the game."""

import random

import numpy as np
import pytest

from demine import FormatError
from tests.coach.recording import Script, evf, layout_of, rawvf, record, script
from tests.formats.replays.playing import Played

ROWS = ["...*", "..*.", "...."]


def test_a_flag_holds_back_an_opening_as_it_did_on_screen():
    replay = Played(record(ROWS, "flag r3c1, open r1c1, open r1c3"))
    assert str(replay.position_before(2)) == "4x3x2\n01HH\n01HH\nF1HH\n"
    assert replay.bbbv_solved == 1


def test_clicks_that_open_nothing_are_no_moves():
    replay = Played(record(ROWS, "open r1c1, open r1c1, chord r1c2, open r2c3, open r1c3"))
    assert [move.cell for move in replay.moves] == [(0, 0), (1, 2)]
    assert (replay.clicks.left, replay.clicks.chords, replay.useful_clicks) == (3, 1, 1)


@pytest.mark.parametrize(("marks", "shown"), [(False, "FHFH"), (True, "FHHF")])
def test_right_clicks_go_through_a_question_mark(marks, shown):
    for count, symbol in enumerate(shown, 1):
        game = script(ROWS, f"open r1c1, {'flag r1c4, ' * count}open r3c3", marks=marks)
        assert str(Played(rawvf(game)).position_before(2)).split()[1][3] == symbol


@pytest.mark.parametrize("kinds", ["lc rc lr rr", "rc lc rr lr", "mc mr", "sc lr"])
def test_every_way_to_chord(kinds):
    game = script(ROWS, "open r1c1, flag r2c3")
    game.events += [(2000, kind, 24, 24) for kind in kinds.split()]
    replay = Played(rawvf(game))
    assert replay.moves[-1].targets == ((0, 2), (2, 2))
    assert (replay.clicks.left, replay.clicks.right, replay.clicks.chords) == (1, 1, 1)


def with_option(option, game):
    return Played(rawvf(game).replace(b"Marks:", f"{option}\nMarks:".encode()))


@pytest.mark.parametrize(("setting", "moves", "chords"), [("On", 2, 2), ("Off", 1, 0)])
def test_a_left_click_on_a_clue_may_chord(setting, moves, chords):
    game = script(ROWS, "open r1c1, open r2c2, flag r2c3, open r2c2")
    replay = with_option(f"SuperClick: {setting}", game)
    assert [move.targets for move in replay.moves] == [((0, 0),), ((0, 2), (2, 2))][:moves]
    assert (replay.clicks.left, replay.clicks.chords) == (3 - chords, chords)


@pytest.mark.parametrize(("setting", "shown"), [("On", "01FH"), ("Off", "01HH")])
def test_a_right_click_on_a_clue_may_flag_the_mines_that_it_proves(setting, shown):
    game = script(ROWS, "open r1c1, flag r3c2, open r1c3, flag r1c2, open r3c4")
    replay = with_option(f"SuperFlag: {setting}", game)
    assert str(replay.position_before(3)).split()[1:] == ["012H", shown, "01HH"]


@pytest.mark.parametrize(("setting", "cells"), [("On", [(0, 2), (2, 3)]), ("Off", [(2, 3)])])
def test_the_left_button_may_click_as_it_goes_down(setting, cells):
    game = Script(layout_of(ROWS), [(0, "lc", 40, 8), (500, "lr", 56, 40)])
    assert [move.cell for move in with_option(f"ElmarTechnique: {setting}", game).moves] == cells


@pytest.mark.parametrize("option", ["Autoflag: On", "Lawnmower: On", "NonoMouse: On", "Lives: 3"])
def test_an_option_that_cannot_be_followed_is_refused(option):
    game = script(ROWS, "open r1c1")
    with pytest.raises(FormatError, match=option.replace("Lives: 3", "more than one life")):
        with_option(option, game)
    assert with_option(option.replace("On", "Off").replace("3", "1"), game).moves


@pytest.mark.parametrize(
    ("name", "mode"), [("Classic", 0), ("Classic NG", 4), ("Cheat (hinted)", 2)]
)
def test_the_modes_that_llamasweeper_names(name, mode):
    assert with_option(f"Mode: {name}", script(ROWS, "open r1c1")).mode == mode


def test_random_mice_against_ms_toollib():
    ms_toollib = pytest.importorskip("ms_toollib")
    chords = 0
    for seed in range(150):
        chance = random.Random(seed)
        layout = layout_of(["".join(chance.choices(".*", (8, 1), k=6)) for _ in range(5)])
        board = ms_toollib.MinesweeperBoard([list(row) for row in layout.numbers])
        events, held, screens = [], set(), []
        while len(events) < 150 and board.game_board_state not in (3, 4):  # Won, lost.
            button = "l" if len(events) < 2 else chance.choice("lr")
            held ^= {button}
            kind = button + ("c" if button in held else "r")
            cell = chance.randrange(5), chance.randrange(6)
            if len(events) > 1 and chance.random() < 0.05:
                cell = 5, 6  # Off the board.
            if cell in layout.mines and kind == "lr" and chance.random() < 0.9:
                held ^= {button}
                continue
            screen = np.array(board.game_board)
            board.step(kind, cell)
            opened = (np.array(board.game_board) < 9) & (screen > 9)
            if opened.any() or board.game_board_state == 4:
                screens.append(np.select([screen == 10, screen == 11], [-1, -2], screen))
            events.append((len(events), kind, 16 * cell[1], 16 * cell[0]))
        replay = Played(evf(Script(layout, events)))
        assert len(replay.moves) == len(screens), seed
        for number, screen in enumerate(screens, 1):
            assert np.array_equal(replay.position_before(number).cells, screen), seed
        clicks = replay.clicks
        assert (clicks.left, clicks.chords, replay.useful_clicks) == (
            board.left,
            board.double,
            board.ce,
        )
        assert (clicks.right, replay.bbbv_solved) == (board.right, board.bbbv_solved), seed
        chords += sum(move.cell not in move.targets for move in replay.moves)
    assert chords > 50
