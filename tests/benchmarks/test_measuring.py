"""The benchmarks' instruments. The targets themselves are not tests."""

import sys
from types import SimpleNamespace

import pytest

from benchmarks import __main__ as runner
from benchmarks.figure import Figure
from benchmarks.process import run_process


@pytest.mark.parametrize(("value", "code"), [(9.9, 1), (10, 0), (20.1, 1), (float("nan"), 1)])
def test_a_missed_target_fails_the_run(value, code, monkeypatch, capsys):
    figure = Figure("speed", value, "times", at_least=10, at_most=20)
    monkeypatch.setitem(sys.modules, "benchmarks.judge", SimpleNamespace(run=lambda: [figure]))
    monkeypatch.setattr(sys, "argv", ["benchmarks", "judge"])
    assert runner.main() == code
    assert ("MISSED" in capsys.readouterr().out) == bool(code)


def test_peak_memory_is_the_childs_own():
    ballast = b"x" * (200 << 20)
    child = run_process([sys.executable, "-c", "print(len(b'x' * (64 << 20)))"])
    assert int(child.output) >> 20 < child.peak_mib < len(ballast) >> 20


def test_a_child_that_fails_is_not_measured():
    with pytest.raises(RuntimeError, match=r"ended with 1.*no good"):
        run_process([sys.executable, "-c", "raise SystemExit('no good')"])
