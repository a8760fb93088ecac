import pytest
from hypothesis import given
from hypothesis import strategies as st

from demine import Position
from demine.formats.plain import read_plain


@st.composite
def plain_texts(draw):
    width, height, mines = (draw(st.integers(least, 6)) for least in (1, 1, 0))
    row = st.text("012345678HF~", min_size=width, max_size=width)
    lines = [f"{width}x{height}x{mines}", *(draw(row) for _ in range(height))]
    return draw(st.sampled_from(["\n", "\r\n", "\r", "\n\n"])).join(
        lines + draw(st.just([""]) | st.just([]))
    )


@given(plain_texts())
def test_it_reads_what_the_full_reader_reads(text):
    expected = Position.parse(text)
    assert read_plain(text) == read_plain(text.encode()) == expected
    assert not expected.notes


@pytest.mark.parametrize(
    "text",
    [
        *("", "0x0x1\n", "2x1x1\n", "2x2x1\n1H", "2x1x1\n1H\n1H", "2x2x1\n1H\n1", "3x1x1\n1H"),
        *("2x1x1\n1x", "2x1x1\n1 H", "2x1 walls all\n1H", "\ufeff2x1x1\n1H"),
        pytest.param(f"257x1x1\n{'H' * 257}", id="too wide"),
        pytest.param(f"2x1x{'9' * 5000}\n1H", id="too many digits"),
    ],
)
def test_all_else_is_left_to_the_full_reader(text):
    assert read_plain(text) is read_plain(text.encode()) is None
