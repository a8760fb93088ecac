"""Runs the kernels' tests on the site's kernels: `python -m browser.testing [PYTEST'S ARGUMENTS]`.

A `long` and a pointer have 32 bits in WebAssembly, which the installed kernels never meet.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from browser.kernels import compiled_kernels
from browser.running import HERE, PACKAGE, ROOT, cached, run
from browser.runtime import PYODIDE_PLATFORM, runtime

_TESTS = (
    *("count", "generation", "judge", "play", "position", "proofs", "rules", "test_analysis.py"),
    *("test_fragments.py", "test_game.py", "test_many.py", "test_sampling.py", "test_solving.py"),
)
# These need SciPy, ms-toollib, threads or other processes.
_LEFT_OUT = (
    *("generation/test_batch.py", "generation/test_steering.py", "play/test_book.py"),
    *("play/test_strength_tools.py", "proofs/test_patterns.py"),
)
_CHOICE = ("-m", "not large", "-k", "not test_threads and not test_ctrl_c")
_TOOLS = ("hypothesis", "pytest")


def main(arguments: list[str]) -> int:
    pyodide = runtime()
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch, "library")
        shutil.copytree(cached("test-tools", map(str.encode, _TOOLS), _install), library)
        for wheel in pyodide.glob("*.whl"):
            with ZipFile(wheel) as archive:
                archive.extractall(library)
        built_here = shutil.ignore_patterns("*.so", "__pycache__")
        shutil.copytree(PACKAGE, library / "demine", ignore=built_here)
        shutil.copytree(compiled_kernels(), library, dirs_exist_ok=True)
        usual = [f"tests/{name}" for name in _TESTS]
        usual += [f"--ignore=tests/{name}" for name in _LEFT_OUT]
        chosen = arguments or [*usual, *_CHOICE]
        folders = pyodide / "node_modules" / "pyodide", library, ROOT
        return subprocess.call(["node", HERE / "testing.mjs", *folders, *chosen])


def _install(folder: Path) -> None:
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-compile")
    run(*pip, "--only-binary", ":all:", *PYODIDE_PLATFORM, "--target", folder, *_TOOLS)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
