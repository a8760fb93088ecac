import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases" / "judge"


def run_judge(*arguments, stdin=b"", python_options=()):
    command = [sys.executable, *python_options, "-m", "demine", "judge", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, check=False)


@pytest.mark.parametrize("case", ["oyster-sample", "doge-sample", "count-small"])
def test_the_exact_bytes_come_out_and_nothing_heavy_is_imported(case):
    saved_on_windows = b"\xef\xbb\xbf" + (CASES / f"{case}.in").read_bytes().replace(b"\n", b"\r\n")
    done = run_judge(case.split("-")[0], stdin=saved_on_windows, python_options=["-Ximporttime"])
    assert (done.returncode, done.stdout) == (0, (CASES / f"{case}.out").read_bytes())
    imported = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert imported & {"click", "numpy", "rich"} == {"click"}


def test_a_named_file():
    assert run_judge("doge", CASES / "doge-sample.in").stdout == b"Case #1: 5\nCase #2: 2\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "code", "words"),
    [
        (["oyster"], b"", 2, "the input is empty"),
        (["oyster"], b"\x89PNG\r\n\x1a\x00", 2, "line 1, column 1"),
        (["oyster"], b"1\n1 2\n2*\n", 1, "r1c1 shows 2"),
        (["doge"], b"1\n999\n", 3, "256x256"),
        (["doge", "missing.in"], b"", 2, "missing.in"),
    ],
)
def test_bad_input_gets_a_sentence_and_its_exit_code(arguments, stdin, code, words):
    done = run_judge(*arguments, stdin=stdin)
    assert (done.returncode, done.stdout) == (code, b"")
    (sentence,) = done.stderr.decode().splitlines()
    assert words in sentence
