"""The examples in the README and the docs run as shown. An `sh` block is not run."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import demine

ROOT = Path(__file__).resolve().parent.parent
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]
LENIENCE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "README.md", tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.large
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_examples(page):
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=LENIENCE).run(examples, clear_globs=False)
    assert result.attempted
    assert not result.failed
    for script in blocks(page, "python"):
        exec(script, examples.globs)


@pytest.mark.large
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_commands(page):
    _, *examples = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)
    assert examples
    prelude = f'set -o pipefail; demine() {{ {shlex.quote(sys.executable)} -m demine "$@"; }}; '
    environment = os.environ | {"PYTHONPATH": str(Path(demine.__file__).parents[1])}
    for example in examples:
        command, _, shown = example.partition("\n")
        printed = subprocess.check_output(
            ["bash", "-c", prelude + command], env=environment, encoding="utf-8"
        )
        assert doctest.OutputChecker().check_output(shown, printed, LENIENCE), (command, printed)


@pytest.mark.parametrize("page", [ROOT / page for page in PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_python_reference_has_every_public_name():
    reference = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in demine.__all__ if not re.search(rf"`{name}\b", reference)] == []


@pytest.mark.parametrize("page", [ROOT / page for page in PAGES], ids=lambda page: page.name)
def test_links_lead_to_headings_that_exist(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text("utf-8")):
        text = (page.parent / (target or page.name)).read_text("utf-8").lower()
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in {re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings}
