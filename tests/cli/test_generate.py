import json
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from demine import generate, generate_many
from demine.cli import app
from demine.formats.table import LAYOUT_FORMATS
from demine.support.wording import counted

SVG = "{http://www.w3.org/2000/svg}"


def run(*arguments, command="generate"):
    return CliRunner().invoke(app, [command, *map(str, arguments)], catch_exceptions=False)


def summary(layout):
    return (
        f"Grade {layout.grade}, 3BV {layout.bbbv}, method {layout.method}. ZiNi {layout.zini}, "
        f"human ZiNi {layout.human_zini}, {counted(layout.openings, 'opening')}."
    )


def test_json_has_a_line_for_each_board():
    result = run("beginner", "--count", 3, "--seed", 1, "--start", "r1c2", "--json", "--jobs", 2)
    assert (result.exit_code, result.stderr) == (0, "")
    assert list(map(json.loads, result.stdout.splitlines())) == [
        {
            "version": 1,
            "width": 9,
            "height": 9,
            "mines": sorted(map(list, layout.mines)),
            "start": [0, 1],
            "grade": layout.grade,
            "method": "uniform",
            "bbbv": layout.bbbv,
            "zini": layout.zini,
            "human_zini": layout.human_zini,
            "openings": layout.openings,
        }
        for layout in generate_many("beginner", count=3, seed=1, start=(0, 1))
    ]


@pytest.mark.parametrize("name", sorted(set(LAYOUT_FORMATS) - {"svg", "discord"}))
def test_what_it_writes_reads_back(name, tmp_path):
    result = run("beginner", "--count", 10, "--seed", 2, "--to", name, "-o", tmp_path / "{n}.out")
    assert (result.exit_code, result.stdout) == (0, "")
    assert sorted(path.stem for path in tmp_path.iterdir()) == [f"{n:02}" for n in range(1, 11)]
    record = json.loads(run(tmp_path / "01.out", "--json", command="convert").stdout)
    assert set(map(tuple, record["mines"])) == generate("beginner", seed=2).mines


@pytest.mark.parametrize("name", sorted(set(LAYOUT_FORMATS) - {"json"}))
def test_every_format_comes_with_the_grade_and_keeps_the_start(name):
    result = run("beginner", "--seed", 3, "--to", name, "--grade", "pair", "--method", "repair")
    layout = generate("beginner", seed=3, grade="pair", method="repair")
    assert summary(layout) in (result.stdout if name in ("text", "svg") else result.stderr)
    assert ("begin at r5c5" in result.stderr) == (name in ("mbf", "llamasweeper"))


def test_a_batch_of_pictures_is_one_sheet():
    sheet = ElementTree.fromstring(run("beginner", "--count", 3, "--seed", 4, "--to", "svg").stdout)
    captions = [panel.find(f"{SVG}text").text for panel in sheet]
    assert captions == list(map(summary, generate_many("beginner", count=3, seed=4)))
    assert len(sheet.findall(f"{SVG}g/{SVG}svg")) == 3


def test_a_new_seed_is_told():
    first = run("beginner")
    assert run("beginner", "--seed", first.stderr.split()[-1]).stdout == first.stdout


def test_a_file_keeps_the_boards_made_before_a_failure(tmp_path):
    arguments = ["beginner", "--count", 9999, "--seed", 3, "--budget", 12000, "--json"]
    printed = run(*arguments)
    assert printed.exit_code == run(*arguments, "-o", tmp_path / "out").exit_code == 3
    assert (tmp_path / "out").read_text() == printed.stdout != ""


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["5x5x24"], 2, "too many mines"),
        (["257x9x9"], 3, "fixed limit"),
        (["expert", "--budget", 100], 3, "--budget"),
        (["expert", "--start", "3,5"], 2, "r3c5"),
        (["expert", "--to", "mine"], 2, "choose from text"),
        (["expert", "--to", "svg", "--json"], 2, "--json means"),
        (["expert", "--to", "mbf", "--count", 2], 2, "{n}"),
        (["256x1x0", "--to", "mbf"], 2, "MBF cannot hold"),
    ],
)
def test_a_refusal_names_the_cause_and_spares_the_file(arguments, code, cause, tmp_path):
    (tmp_path / "out").write_text("earlier")
    result = run(*arguments, "-o", tmp_path / "out", "--force")
    assert result.exit_code == code
    assert cause in result.stderr
    assert (tmp_path / "out").read_text() == "earlier"


@pytest.mark.large
@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize("interrupt", [False, True])
def test_a_long_batch_ends_quietly_on_a_closed_pipe_or_ctrl_c(interrupt):
    arguments = ["generate", "beginner", "--count", "100000000", "--seed", "5", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "demine", *arguments], **pipes) as child:
        assert json.loads(child.stdout.readline())["width"] == 9
        if interrupt:
            child.send_signal(signal.SIGINT)
            child.stdout.read()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 130 if interrupt else 0)
