from pathlib import Path

import pytest

from demine import Position, analyze
from demine.report.text.analysis import analysis_text
from demine.report.text.terminal import Terminal

EXPERT = (Path(__file__).parents[2] / "examples" / "expert.mine").read_text()


def report(text, columns=80, **options):
    return analysis_text(analyze(Position.parse(text), **options), Terminal(columns))


def test_each_kind_of_flag():
    text = report("7x1x2\nF01FFHH")
    assert "1 |  F!   .   1   F  F? 33% 33%" in text
    assert "Wrong flags, on cells proven safe (1): r1c1\n" in text
    assert "Unproven flags (1): r1c5 (33.3%)\n" in text
    assert "F trusted flag" in report("3x1x1\nFHH", trust_flags=True)


def test_near_certainties_are_not_shown_as_certain():
    rows = ("H" * 15 + "\n") * 15
    assert report(f"15x15x1\n{rows}").count(" <1%") == 225
    assert report(f"15x15x224\n{rows}").count(">99%") == 225


@pytest.mark.parametrize(("columns", "panels"), [(80, 2), (94, 1), (124, 1)])
def test_expert_fits_the_screen(columns, panels):
    text = report(EXPERT, columns)
    assert max(map(len, text.splitlines())) <= columns
    assert text.count("+---") == panels


def test_odds_without_a_sign_cannot_be_taken_for_a_clue():
    assert "1 |  1  * 05 05" in report(f"22x1x2\n1{'H' * 21}", columns=70)


def test_long_lists_are_cut_short():
    findings = report("40x40x0\n" + ("H" * 40 + "\n") * 40).partition("Safe cells (1,600): ")[2]
    assert "and 1,500 more" in " ".join(findings.split())
    assert len(findings.splitlines()) < 20


def test_the_legend_cannot_be_taken_for_a_result():
    assert "\nN% chance of a mine\n" in report("2x1x1\nHH")
