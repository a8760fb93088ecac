"""One post of each kind, with the grid that it holds or the cause of its refusal.

In these posts ` / ` stands for a line break.
"""

import json
from pathlib import Path

import pytest

from demine import FormatError, Layout, Position, analyze, read

GRID = "01HH / 12HH / HHHH"
SPACED = "0 1 H H / 1 2 H H / H H H H"


def read_post(post, **options):
    return read(post.replace(" / ", "\n"), **options)


def rows_of(position):
    return " / ".join(str(position).splitlines()[1:])


@pytest.mark.parametrize(
    "post",
    [
        # Markdown and other markup.
        "**01HH** / **12HH** / **HHHH**",
        "**01HH / 12HH / HHHH**",
        "01HH / **12HH** / HHHH",
        "01HH / 1**2**HH / HHHH",
        "- 01HH / - 12HH / - HHHH",
        "* 0 1 H H / * 1 2 H H / * H H H H",
        "# 0 1 H H / # 1 2 H H / # H H H H",
        "```01HH / 12HH / HHHH```",
        "||01HH|| / ||12HH|| / ||HHHH||",
        f"&#x200B; / {GRID} / &#x200B;",
        f"<pre><code>{GRID} / </code></pre>",
        "&gt; 01HH / &gt; 12HH / &gt; HHHH",
        "01HH /  / 12HH /  / HHHH",
        "0|1|H|H / -|-|-|- / 1|2|H|H / H|H|H|H",
        "|**A**|**B**|**C**|**D**| / |:-|:-|:-|:-| / |0|1|?|?| / |1|2|?|?| / |?|?|?|?|",
        # Labels, borders and rules.
        "3 0 1 H H / 2 1 2 H H / 1 H H H H /   a b c d",
        "y\\x 0 1 2 3 / 0   0 1 H H / 1   1 2 H H / 2   H H H H",
        "12 | 0 1 H H / 13 | 1 2 H H / 14 | H H H H",
        "| 1 | 0 1 H H | / | 2 | 1 2 H H | / | 3 | H H H H |",
        "###### / #01..# / #12..# / #....# / ######",
        "****** / *01HH* / *12HH* / *HHHH* / ******",
        f"---- / {GRID} / ----",
        f"{GRID} / ....",
        # What programs and spreadsheets print.
        "[0 1 -1 -1; 1 2 -1 -1; -1 -1 -1 -1]",
        "   0  1  2  3 / 0  0  1 -1 -1 / 1  1  2 -1 -1 / 2 -1 -1 -1 -1 /  / [3 rows x 4 columns]",
        ">>> print(board) / [[ 0  1 -1 -1] /  [ 1  2 -1 -1] /  [-1 -1 -1 -1]] / >>>",
        f"$ ./mines 4 3 / {SPACED} / Enter move (row col): 2 3",
        "/* /  * 01HH /  * 12HH /  * HHHH /  */",
        "[0][1][ ][ ] / [1][2][ ][ ] / [ ][ ][ ][ ]",
        "Column1,Column2,Column3,Column4 / 0,1,H,H / 1,2,H,H / H,H,H,H / Total,3,,",
        # A writer's own marks.
        "0 1 a b / 1 2 c d / e f g h",
        "0 1 A # / 1 2 B # / # # # #",
        "0 1 ? . / 1 2 . . / . . . .",
        "0 1 O O / 1 2 O O / O O O O",
        " 1## / 12## / ####",
        # Other lines.
        f"bob — Today at 12:01 / 50/50? / {GRID} / -- / Bob",
        f"Case #1: / {GRID} /   ^",
        f"010  🙂  000 / {SPACED}",
        f"{SPACED} / 1999",
    ],
)
def test_the_clean_grid_is_read(post):
    assert read_post(post) == Position.parse("01HH\n12HH\nHHHH")


@pytest.mark.parametrize(
    ("post", "rows"),
    [
        ("0|H 1 H H / 1|H 2 H H / 2|H H H H", "H1HH / H2HH / HHHH"),
        ("1 2 3 4 / ------- / H 1 H H / H 2 H H", "H1HH / H2HH"),
        ("123 / --- / H1H / H2H", "H1H / H2H"),
        ("123 / H 2 H / H H H", "H2H / HHH"),
        ("a 1 2 3 / b H H H", "123 / HHH"),
        ("0 | 1 2 H / 1 | H H H / 2 | H H H", "12H / HHH / HHH"),
        ("0. 01 / 1. 22 / 2. ##", "01 / 22 / HH"),
        ("  0 1 / A 4 ?", "4H"),
        ("|#F#| / |111| / |---| / |111| / |#F#|", "HFH / 111 / 000 / 111 / HFH"),
        (" 8 |#|#| /  9 |1|1| / 10 | | |", "HH / 11 / 00"),
        ("['----', '1121', '0000']", "HHHH / 1121 / 0000"),
        ("0123 / ---- / 12HH / 2HHH / 3HHH", "12HH / 2HHH / 3HHH"),
        ("+ 2 0 0 0 / + 1 0 1 1 / + 1 0 1 ■", "2000 / 1011 / 101H"),
        ("1HH / 2HH / 3HH", "1HH / 2HH / 3HH"),
        ("- H H H / - H 2 H / - H H H", "HHH / H2H / HHH"),
        ("a b c / 1 2 1", "HHH / 121"),
        ("a b c / d 1 e / f g h", "HHH / H1H / HHH"),
        ("# # # / 1 2 ?", "HHH / 12H"),
        ("(. = unopened, # = mine) / # 1 . / 1 1 . / . . .", "F1H / 11H / HHH"),
        ("1x. / 11. / 00.", "1HH / 11H / 00H"),
    ],
)
def test_labels_and_marks_are_told_from_cells(post, rows):
    assert rows_of(read_post(post)) == rows


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ("H H H H / H 2 H H / H H H H / 2024", "line 4, .* not spaced as the other rows"),
        ("HHHH / H2HH / HHHH / 2024", "line 4, .* a number"),
        (f"{GRID} / Hmm?", "line 4, .* not spelt as the other rows"),
        ("1######### / 2024-01-05", "line 2, .* a number"),
        (f"Board: {GRID}", "both words and a row"),
        ("01HH  Mines: 4 / 12HH / HHHH", "line 1, .* not a cell"),
        (f"{GRID} /  / {GRID}", "line 5, .* second grid"),
        (f"{GRID} /  /  / 1HH / HHH", "line 6, .* second grid"),
        (f"Before: / {GRID} / After: / {GRID}", "line 6, .* second grid"),
        ("1H /  / HH /  /  / 1H /  / HH", "line 6, .* second grid"),
        ("1H / HH / ----- / 1H / HH", "second grid"),
        ("+--+ / |1H| / |HH| / +--+ / +--+ / |1H| / |HH| / +--+", "second grid"),
        ("  A B / 1 1 H / 2 H H /  /   A B / 1 1 H / 2 H H", "second grid"),
        ("[[1,-1],[-1,-1]] / [[1,-1],[-1,-1]]", "second grid"),
        ("0 1 H    0 1 H / 1 2 H    1 2 H", "wide gap"),
        ("0 1 H | 0 1 H / 1 2 H | 1 2 H", "a bar divides"),
        ("1 2 3 / H H H / H 2 H", "column labels or clues"),
        ("1 H 1 H / 2 H 2 H / 3 H H H", "row labels or clues"),
        ("# 1 2 3 / 1 H H H / 2 H H H", "column labels or clues"),
        ("A B C / H 1 H H / H 2 H H", "3 column labels, but the rows have 4 cells"),
        ("\u0130 J K / 0 1 H / 0 1 H", "line 1, column 1: .* is not a cell"),
        ("5: 01HH / 6: 12HH / 8: HHHH", "do not count up"),
        ("3 3 2 / 1 H H / H H H / H H H", "a row or a header"),
        ("5x3x3 / 1xxxx / xxxxx", "rows end after 2"),
        ("- 1 # / - 1 #", "a cell here, or the bullets"),
        ("#### / #1?# / ####", "a cell here, or a border"),
        ("1-2-1 / ?-?-?", "a cell or a separator"),
        ("H2HH... / HHHH...", "would touch a covered cell"),
        ("B 2 # / B 2 # / 1 1 #", "'B' is not a cell"),
        ("   1# /  112# /  1###", "cells or indentation"),
        ("0,1, / 0,1,", "empty cell is ambiguous"),
    ],
)
def test_two_readings_are_refused_with_the_choice(post, cause):
    with pytest.raises(FormatError, match=cause):
        read_post(post)


@pytest.mark.parametrize(
    "line",
    [
        *("Mines: 4", "**Bombs:** 4", "Number of mines: 4", "mine_count = 4", "Flags: 0  Mines: 4"),
        *("Flagged 0 of 4 mines", "Mines: 0/4", "4x3, 4 mines", "4", "3 4 4", "**4x3x4**"),
    ],
)
def test_a_header_or_a_label_gives_the_total(line):
    assert read_post(f"{line} / {GRID}") == read_post(GRID, mines=4)


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("3 mines left", "mines_left=3"),
        ("Remaining mines: 3", "mines_left=3"),
        ("only 1 more mine to find", "mines_left=1"),
        ("4x3 with 2 mines left", "mines_left=2"),
        ("💣 x3", "mines_left=3"),
        ("Score total: 5", "mines=5"),
        ("There are 4 mines in total.", "mines=4"),
        ("Adjacent mines: 2", "mines=2"),
        ("Left - mines: 4", "=4"),
        ("Flagged 3 of 5 mines", "mines=5"),
        ("30x16, 4 mines", "mines=4"),
        ("rows: 9 / cols: 9 / mines: 4", "mines=4"),
        ("Mines: 4 / Mines: 5", "mines=4"),
        ("Score / 4", "mines=4"),
        ("Mines: 99", "larger board"),
    ],
)
def test_any_other_number_is_only_offered(line, offer):
    found = read_post(f"{line} / {GRID}")
    assert found == read_post(GRID)
    assert not analyze(found).safe
    assert offer in " ".join(found.notes)


def test_beside_a_timer_the_mines_may_be_the_counter():
    assert read_post("Mines: 2  Time: 31 / 2HH / HHH").mines == 2
    assert "mines_left=2" in read_post("Mines: 2  Time: 31 / 2FH / HHH").notes[0]


def test_the_offer_can_be_taken():
    found = read_post("1 mine left / 2FH / HHH", mines_left=1)
    assert (found.mines, found.notes) == (2, ())


def test_real_fragments_are_read_as_they_are():
    lines = (Path(__file__).parents[2] / "cases" / "fragments.jsonl").read_text().splitlines()
    for grid in (json.loads(line)["grid"] for line in lines):
        assert str(read(grid)).split()[3:] == grid.split()


@pytest.mark.parametrize(
    ("link", "rows"),
    [
        ("https://puzz.link/p?mines/3/2/1i2g", "1HH / H2H"),
        ("Try pzv.jp/p.html?mines_edit/3/2/1i2g.", "1HH / H2H"),
        ("https://puzz.link/p?mines/3/2/.i2.", "~HH / H2~"),
        ("<https://puzz.link/p?mines/11/2/zg1>", "HHHHHHHHHHH / HHHHHHHHHH1"),
    ],
)
def test_a_puzz_link_address_is_a_whole_board_with_no_total(link, rows):
    found = read(link)
    assert (rows_of(found), found.mines, len(found.walls)) == (rows, None, 4)
    assert read(link, 2).mines == 2


BOARD = "# MINESWEEPER-BOARD v0.1 / author: Al / rows: 2 / columns: 3 / mines: 2"
REAL = "[real] / *21 / 2*1"


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        (f"{BOARD} / {REAL}", Layout(3, 2, {(0, 0), (1, 1)})),
        (f"{BOARD} / [view] / F2U / U?U", Position.parse("F2H\nHHH", 2)),
        (f"{BOARD} / {REAL} / [view] / X2U / #@U", Position.parse("F2H\nFFH", 2)),
        (f"{BOARD} / [view] / 🚩2️⃣⬜ / ❌💥❓", Position.parse("F2H\nFFH", 2)),
    ],
)
def test_metasweepers_text(post, expected):
    assert read_post(post) == expected


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ("https://puzz.link/p?mines/3/2/1i2", "cut short"),
        ("https://puzz.link/p?mines/3/2/1i2h", "too many cells"),
        ("https://puzz.link/p?mines/3/2/1i9g", "'9'"),
        ("https://puzz.link/p?kurotto/3/2/1i2g", "holds no board"),
        (f"{BOARD} / [real] / *11 / 2*1", "do not match"),
        (f"{BOARD} / [view] / F2U", "has 1 rows"),
        (f"{BOARD} / [view] / F2U / UU", "not a row of 3"),
        (f"{BOARD} / {REAL} / {BOARD} / {REAL}", "second board"),
        (REAL, "no line for columns"),
    ],
)
def test_a_damaged_address_or_board_file_is_refused(post, cause):
    with pytest.raises(FormatError, match=cause):
        read_post(post)
