import json

import pytest
from click.testing import CliRunner

from demine.cli import app

POSITION = "5x3x3\n01FHH\n012HH\n001HH\n"
LINK = "https://example.org/?board=5x3x3&analysis=afadaaadc2TclTclT"
GAME_ID = "4x2:0,1,u12"
MBF = bytes([4, 2, 0, 2, 3, 0, 2, 1])


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def test_a_link_becomes_a_position():
    result = run("convert", LINK, "--to", "mine")
    assert (result.exit_code, result.stdout, result.stderr) == (0, POSITION, "")


def test_with_no_format_each_is_written_as_its_own_text():
    assert run("convert", LINK).stdout == POSITION
    assert run("convert", GAME_ID).stdout == "layout 4x2x2 start r2c1\n...*\n..*.\n"


def test_json_either_way():
    result = run("convert", GAME_ID, "--json")
    assert result.stdout == run("convert", GAME_ID, "--to", "json").stdout
    expected = {"width": 4, "height": 2, "mines": [[0, 3], [1, 2]], "start": [1, 0]}
    assert json.loads(result.stdout).items() >= expected.items()


def test_mbf_goes_through_files_and_pipes_and_its_start_is_told(tmp_path):
    board = tmp_path / "board.mbf"
    result = run("convert", GAME_ID, "--to", "mbf", "--output", board)
    assert board.read_bytes() == run("convert", GAME_ID, "--to", "mbf").stdout_bytes == MBF
    assert "begin at r2c1" in result.stderr
    for source in (board, "-"):
        back = run("convert", source, "--to", "text", "--start", "r2c1", stdin=MBF)
        assert back.stdout == "layout 4x2x2 start r2c1\n...*\n..*.\n"


def test_a_refused_board_leaves_the_old_file(tmp_path):
    board = tmp_path / "board.mbf"
    board.write_bytes(MBF)
    result = run("convert", "256x1:" + "0" * 64, "--to", "mbf", "--output", board)
    assert (result.exit_code, board.read_bytes(), list(tmp_path.iterdir())) == (2, MBF, [board])
    assert "cannot hold" in result.stderr


def test_how_a_bare_grid_was_read_is_told():
    result = run("convert", "-", "--mines", 1, "--to", "mine", stdin="1.")
    assert (result.stdout, result.stderr) == (
        "2x1x1\n1H\n",
        "demine: Read '.' as a covered cell.\n",
    )


def test_a_link_may_be_longer_than_any_path():
    result = run("convert", "?b=256256&m=" + "0" * 13108, "--json")
    assert json.loads(result.stdout)["width"] == 256


def test_a_file_wins_over_a_link_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "9x9#1").write_text(POSITION)
    assert run("convert", "9x9#1", "--to", "mine").stdout == POSITION


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([LINK, "--to", "png"], "not a format"),
        ([LINK, "--to", "mbf"], "a position does not"),
        ([LINK, "--to", "mine", "--json"], "cannot go with"),
        ([GAME_ID, "--to", "text", "--start", "3,5"], "not a cell"),
        (["missing.mbf", "--json"], "missing.mbf: No such file"),
        (["https://example.org/board.mbf", "--json"], "never fetched"),
    ],
)
def test_bad_usage(arguments, cause):
    result = run("convert", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("command", ["analyze", "move", "hint"])
def test_every_command_reads_links_and_layouts(command):
    def answer(*arguments, stdin=None):
        record = json.loads(run(command, *arguments, "--json", stdin=stdin).stdout)
        return record | {"notes": None}

    opened = answer("-", stdin="4x2x2\n01HH\n01HH\n")
    assert answer(GAME_ID) == answer("-", "--start", "r1c1", stdin=MBF) == opened
    assert answer(LINK) == answer("-", stdin=POSITION)
    no_start = run(command, "?b=42&m=28")
    assert no_start.exit_code == 2
    assert "--start" in no_start.stderr
