import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demine import DemineError, FormatError, LimitExceeded, judge
from demine.judge.reader import MAX_INPUT_BYTES, Dialect, read_grids

DIALECT = Dialect(("height", "width", "mines"), "#P")
CLEAN = "2\n2 3 1\n1##\n1P#\n1 1 0\n0\n"


def read(text):
    return [(g.height, g.width, g.mines, g.symbols) for g in read_grids(text, DIALECT)]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \n\n \t\n\t"),
        CLEAN.replace(" ", "\t\N{NO-BREAK SPACE}"),
        CLEAN.replace("#", " #"),
        CLEAN.lower(),
        CLEAN.rstrip(),
        "\n\n" + CLEAN,
    ],
)
def test_a_file_as_people_save_it(text):
    assert read(text) == [(2, 3, 1, b"1##1P#"), (1, 1, 0, b"0")]


def test_no_boards():
    assert read("0\n") == []


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("", 1, 1, "the input is empty"),
        ("two\n", 1, 1, "'two' is not a whole number"),
        ("\N{ARABIC-INDIC DIGIT ONE}\n", 1, 1, "not a whole number"),
        ("2 3 1\n###\n###\n", 1, 3, "number of boards and no more"),
        ("1\n2 3\n", 2, 4, "height, width and mines, but lacks the mines"),
        ("1\n2 3 -1\n", 2, 5, "'-1' is not a whole number"),
        ("1\n0 3 1\n", 2, 1, "at least one row"),
        ("1\n2 3 1\n###\n", 4, 1, "ends before row 2 of board 1"),
        ("1\n2 3 1\n###\n\n##\n", 5, 3, "row 2 of board 1 has a width of 2"),
        ("1\n1 3 1\n # # ##\n", 3, 7, "row 1 of board 1 has a width of 4"),
        ("1\n1 3 1\n# 9 #\n", 3, 3, "'9' in row 1 of board 1 is not a cell"),
        ("1\n1 3 1\n#\x00#\n", 3, 2, "binary data"),
        (CLEAN.encode("utf-16-le").decode(), 1, 2, "UTF-16"),
        ("1\n1 1 1\n_\n", 3, 1, "write 0 to 8, '#' or 'P'"),
        ("2\n1 1 0\n#\n", 4, 1, "ends before the header of board 2"),
        (f"{10**17}\n", 2, 1, "ends before the header of board 1"),
        ("1\n1 1 0\n#\n 1 1 0\n#\n", 4, 2, "more follows"),
    ],
)
def test_a_fault_is_named_and_placed(text, line, column, cause):
    with pytest.raises(FormatError) as caught:
        read(text)
    assert (caught.value.line, caught.value.column) == (line, column)
    assert cause in caught.value.cause


@pytest.mark.parametrize("header", ["257 1 0", "1 257 0", "9" * 5000 + " 1 0"], ids=len)
def test_an_oversized_header_is_refused_before_its_rows(header):
    with pytest.raises(LimitExceeded, match=r"line 2: .* fixed limit"):
        read(f"1\n{header}\n")


def test_oversized_text_is_refused():
    with pytest.raises(LimitExceeded, match="64 MiB"):
        read("0".ljust(MAX_INPUT_BYTES + 1))


def test_only_text_is_read():
    with pytest.raises(FormatError, match="not bytes"):
        read(CLEAN.encode())


@given(st.integers(0, 14), st.integers(0, 2), st.text("012 \n_*#Px\x00\ufffd", max_size=3))
def test_a_damaged_file_gives_whole_rows_or_a_demine_error(at, cut, insertion):
    text = "1\n2 3\n1*_\n1__\n"
    with contextlib.suppress(DemineError):
        rows = judge.oyster(text[:at] + insertion + text[at + cut :]).splitlines()
        assert set("".join(rows)) <= set("012345678F_*")
        assert len({len(row) for row in rows}) == 1
