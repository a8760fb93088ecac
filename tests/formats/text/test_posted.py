"""Boards as people post them: each kind is read, and nothing is misread in silence."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from demine import DemineError, FormatError, Layout, Position, read
from demine.cli import app
from demine.formats.text.lines import TextLine
from tests.formats.text import posting

CASES = [
    json.loads(line)
    for name in ("pasted.jsonl", "more-pasted.jsonl")
    for line in (Path(__file__).parents[2] / "cases" / name).read_text("utf-8").splitlines()
]
CAUSES = {
    "cell-per-line": "one cell to a line",
    "json-with-a-mine-matrix": "JSON is not a position or a layout",
    "mines-then-touched": "shows no numbers",
    "open-cells-with-no-numbers": "shows no numbers",
    "size-start-then-bits": "not just its size and its mine total",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_samples(case):
    if case["name"] in CAUSES:
        assert case["may_refuse"]
        with pytest.raises(FormatError, match=CAUSES[case["name"]]):
            read(case["text"], case["mines"])
    elif "position" in case:
        assert str(read(case["text"], case["mines"])) == case["position"]
    else:
        assert sorted(map(list, read(case["text"], case["mines"]).mines)) == case["layout"]


@pytest.mark.large
@pytest.mark.parametrize("kind", posting.KINDS)
def test_each_kind_with_any_symbols_labels_and_total(kind):
    for seed in range(25):
        random = Random(f"{kind.__name__} {seed}")
        position = posting.played(random)
        text, mines = posting.post(position, kind, random)
        assert read(text, mines) == position, text


@pytest.mark.parametrize("kind", posting.KINDS)
def test_a_cut_post_gives_a_value_or_our_error(kind):
    random = Random(kind.__name__)
    for _ in range(4):
        text, mines = posting.post(posting.played(random), kind, random)
        for _ in range(3):
            first, last = sorted(random.sample(range(len(text)), 2))
            for cut in (text[:last], text[first:], text[:first] + text[first + 1 :]):
                with suppress(DemineError):
                    assert isinstance(read(cut, mines), Position | Layout)


PIECES = [*"01239HFx*.-_~!|+[](),'\t ⬜⬛💣>Aa", "\n", "\n", "||", "Mines: ", "1 2 3", "---", "-1"]


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([None, "blank=0 1=mine"]))
def test_random_text_gives_a_value_or_our_error(pieces, symbols):
    with suppress(DemineError):
        assert isinstance(read("".join(pieces), symbols=symbols), Position | Layout)


@pytest.mark.parametrize(
    ("text", "mines", "expected", "note"),
    [
        ("\t1\tH\n\tH\tH\n\t1\tH", 1, "2x3x1 1H HH 1H", "empty column at the start"),
        ("1\tH\t\nH\tH\t", 1, "2x2x1 1H HH", "empty column at the end"),
        ("1,H\nH,H\n,", 1, "2x2x1 1H HH", "empty row on line 3"),
        ("..*.\n*...\n....", 2, "layout 4x3x2 ..*. *... ....", "Read a layout"),
        ("..*.\n*...", 3, "4x2x3 HHFH FHHH", "as a layout it would have a mine total of 2"),
        ("..x.\nx...", None, "layout 4x2x2 ..*. *...", "symbols='x=covered'"),
        ("2 4\noo*o\n*ooo", None, "layout 4x2x2 ..*. *...", "Read a layout"),
        ("0010\n1000\n0000\n0001", None, "layout 4x4x3 ..*. *... .... ...*", "'1' for a mine"),
        ("[[0, 1, 9], [0, 1, 1]]", None, "layout 3x2x1 ..* ...", "Read a layout"),
        ("0 1 2 3\n0 1 H H\n0 1 H H", 1, "4x2x1 01HH 01HH", "labels on the top"),
        ("0 1 2 3\n1 H H H", None, "4x1 walls none 1HHH", "labels on the top"),
        ("1 2 3\nH H H", None, "3x2 walls none 123 HHH", ""),
        (",A,B,C\n1,1,H,\n2,H,H,", None, "2x2 walls none 1H HH", "empty column at the end"),
        ("1.0,-1.0\n-1.0,-2.000e+00", 1, "2x2x1 1H HF", ""),
        ("| | | |\n|-|-|-|\n|1|2|1|\n|#|#|#|", 2, "3x2x2 121 HHH", ""),
        ("  0123\n0 01HH\n1 01HH", 1, "4x2x1 01HH 01HH", "top and left"),
        ("  A B C\n1   1 #\n2   1 #", 1, "3x2x1 01H 01H", "a blank as an open zero"),
        (" " * 10 + "1\n01234567890\n1" + "H" * 10, 1, "11x1x1 1" + "H" * 10, "labels on the top"),
        ("| | | |\n|-|-|-|\n|**0**|1|\\?|\n|0|1|?|", 1, "3x2x1 01H 01H", ""),
        ("--1!??\n--12??", 2, "6x2x2 001FHH 0012HH", "'-' as an open zero"),
        ("1x.\n11.\n...", 1, "3x3x1 1FH 11H HHH", "Read 'x' as a flag"),
        ("1x??\n12??", 2, "4x2x2 1HHH 12HH", ""),
        ("⬛1⬜⬜\n⬛1⬜⬜\n⬛111", 1, "4x3x1 01HH 01HH 0111", "Read '⬜' as a covered cell"),
        (":one::blue_square:\n:one::blue_square:", 1, "2x2x1 1H 1H", ""),
        ("2 3 2\nH H H\nH H H", None, "3x3 walls none 232 HHH HHH", ""),
        ("Mines: 3\n1HH\nHHH", 2, "3x2x2 1HH HHH", "not the 3 of line 1"),
        ("3x2, 2 mines, see top left\n2FH\nHHH", None, "3x2x2 2FH HHH", "total, 2, from"),
        ("**Mines:** 2\n2FH\nHHH", None, "3x2x2 2FH HHH", "total, 2, from"),
        (
            "| |A|B|C|\n|-|-|-|-|\n|1|1|?|?|\n|2|?|?|?|",
            None,
            "3x2 walls none 1HH HHH",
            "top and left",
        ),
        (
            "| |1|2|3|\n|-|-|-|-|\n|1|1|?|?|\n|2|?|?|?|",
            None,
            "3x2 walls none 1HH HHH",
            "top and left",
        ),
        (
            "       1 2 3\nRow 1: 1 ? ?\nRow 2: ? ? ?",
            None,
            "3x2 walls none 1HH HHH",
            "top and left",
        ),
        (",A,B,C\n1.0,1,?,?\n2.0,?,?,?", None, "3x2 walls none 1HH HHH", "top and left"),
        ("// 1 ? ?<br>\n// ? ? ?\\", None, "3x2 walls none 1HH HHH", ""),
        ("---\n01?\n01?\n---", 1, "3x2x1 01H 01H", ""),
        (". 1 *\n. 1 *", None, "3x2 walls none 01H 01H", "'*' as a covered cell"),
        (". 1 *\n. 1 *\n. . .", None, "3x3 walls none H1F H1F HHH", "'.' as a covered cell"),
        ("[[False, True], [False, False]]", None, "layout 2x2x1 .* ..", "Read a layout"),
        ("0302000200000201", None, "layout 3x2x2 *.. ..*", ""),
        ("MBF: 0x03, 0x02, 0x00, 0x01, 0x02, 0x01", None, "layout 3x2x1 ... ..*", ""),
        ("From https://a.org/b\n|1|H|H|\n|H|H|H|", 1, "3x2x1 1HH HHH", "skipped the other"),
    ],
)
def test_a_choice_is_told(text, mines, expected, note):
    found = read(text, mines)
    assert str(found).split() == expected.split()
    assert note in " ".join(found.notes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("H,1,H,1\n,,,\nH,H,2,H", "line 2, column 1: row 2 is empty"),
        ("H\t1\n\t\nH\tH", "row 2 is empty"),
        ("  A B C\n1 0 1 H\n2 0 1\n3 0 1 H", "line 3, .* this row has 2"),
        ("  A B C\n1 0 1 H\n3 0 1 H\n4 0 1 H", "labels do not count up"),
        ("[[0, 1, -1],\n [0, 1, -1],\n [0, 1", "line 3, .* this row has 2"),
        ("|1|H|H|\n|1|Z|H|\n|1|H|H|", "line 2, column 4: 'Z' is not a cell.*symbols='Z=covered'"),
        ("|.|1|#|\n|.| |#|", "is ambiguous"),
        ("⬜1⬛\n⬜1⬛", "is ambiguous.*symbols="),
        ("Hmm!\n01HH\n01HH", "a row or a remark"),
        ("[[0 1 ... -1]\n [0 1 ... -1]]", "cells are left out"),
        ("1\t1\t\nH\tH\tH", "symbols='blank=0'"),
    ],
)
def test_what_cannot_be_told_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "symbols", "expected"),
    [
        ("1x.\n11.", "x=flag .=covered", "1FH 11H"),
        ("3x2x1\n1bo\n11o", {"b": "flag", "o": "COVERED"}, "1FH 11H"),
        ("  A B C\n1 1 B +\n2 1 1 +", "B=flag,+=covered", "1FH 11H"),
        ("[[1, -1, -2], [1, 1, -2]]", "-1=flag -2=covered", "1FH 11H"),
        (",1,H\n,1,H", "blank=0", "01H 01H"),
        (" 1H\n11H", "blank=zero", "01H 11H"),
        ("     \n  1 1\n  1 H", "blank=0", "000 011 01H"),
        ("1?\n1@", "@=hole", "1H 1~"),
        ("1x\n11", "x=mine", ".* .."),
    ],
)
def test_the_caller_may_say_what_the_symbols_mean(text, symbols, expected):
    assert str(read(text, symbols=symbols)).splitlines()[1:] == expected.split()


@pytest.mark.parametrize("symbols", ["x", "x=bomb", "x=flag y", 3])
def test_bad_symbols(symbols):
    with pytest.raises(FormatError, match="symbol"):
        read("1H", symbols=symbols)


@pytest.mark.parametrize(
    "junk", ["Hmm?", "hmmm", "Huff", "????", "xxxx", "****", "~~~~", "8x16", "____", "2024", "!!!!"]
)
@pytest.mark.parametrize("grid", ["01HH\n12HH\nHHHH", ".1##\n12##\n####", "H H H H\nH 2 H H"])
def test_a_remark_as_wide_as_the_grid_is_no_row(junk, grid):
    clean = read(grid)
    for text in (f"{junk}\n{grid}", f"{grid}\n{junk}"):
        with suppress(FormatError):
            assert read(text) == clean


@pytest.mark.parametrize("blank", [",", " ", '""'])
def test_blank_lines_cost_no_work_each(blank, monkeypatch):
    made, make = [], TextLine.of
    counting = staticmethod(lambda *parts: made.append(parts) or make(*parts))
    monkeypatch.setattr(TextLine, "of", counting)
    assert read("1H\n" + f"{blank}\n" * 10**4 + "1H") == Position([[1, -1], [1, -1]])
    assert len(made) < 100


def test_a_layout_is_no_position():
    with pytest.raises(FormatError, match=r"demine\.read"):
        Position.parse("..*.\n*...", 2)


def drawn(command, position, columns=80):
    result = CliRunner().invoke(app, [command, "-"], str(position), env={"COLUMNS": str(columns)})
    assert result.exit_code == 0
    return result.stdout


@pytest.mark.large
@pytest.mark.parametrize("command", ["analyze", "move", "hint"])
def test_our_own_drawings_read_back(command):
    for seed in range(6):
        position = posting.played(Random(seed))
        fragment = Position(position.cells[:6, :9], walls=["top", "left"])
        for board in (position, fragment):
            if "+-" in (text := drawn(command, board)):  # A hint may have nothing to draw.
                found = read(text, board.mines if command == "move" else None)
                assert (found.mines, found.walls) == (board.mines, board.walls)
                # A mark may hide a flag, which leaves the cell covered all the same.
                assert (found.cells.clip(-1) == board.cells.clip(-1)).all()


def test_panels_are_joined_and_a_missing_one_is_noticed():
    position = Position([[1, *[-1] * 58, 1], [-1] * 59 + [-2]], 30)
    text = drawn("analyze", position)
    title, first, second, *rest = text.split("\n\n")
    assert read(text) == position
    part = read(f"{title}\n{first}")
    assert not part.is_whole
    with pytest.raises(FormatError, match="part of the drawing is missing"):
        read("\n\n".join([title, first, second.rpartition("\n")[0], *rest]))
