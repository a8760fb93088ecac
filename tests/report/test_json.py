import json

from hypothesis import given
from hypothesis import strategies as st

from demine.report.json.common import json_line

CHANCES = st.sampled_from([0.0, 1.0, 1 / 3]) | st.floats(2.0**-1022, 1)


@given(st.lists(st.lists(CHANCES, min_size=1), min_size=1))
def test_the_odds_are_written_just_as_the_standard_library_writes_them(rows):
    answer = {"notes": ['"probabilities": null'], "probabilities": rows, "count": None}
    assert json_line(answer) == json.dumps(answer) + "\n"
