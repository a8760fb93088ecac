"""The site's Python: Pyodide and the libraries, fetched and prepared once for each set of pins."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZipFile

from browser.running import HERE, cached, run

PYODIDE_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_INPUTS = ("package-lock.json", "requirements.txt", "prepare.mjs", "runtime.py")
_PYODIDE_FILES = {  # Not every host knows that .mjs is JavaScript.
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_NEEDED_FROM_WHEELS = re.compile(
    r"charset_normalizer/\w+\.py"
    r"|numpy/(?!(f2py|testing|_pyinstaller)/|(.*/)?(tests|_examples)/|.*_tests\.).*\.(py|so)"
)
_UNUSED_IN_STDLIB = re.compile(
    r"(_?pydoc\w*|_pyrepl|_pydatetime|_pydecimal|_pyio|argparse|bdb|configparser|dbm|difflib"
    r"|doctest|ftplib|http|imaplib|mailbox|multiprocessing|optparse|pdb|pickletools|plistlib"
    r"|poplib|smtplib|sqlite3|tarfile|unittest|urllib/request|wsgiref|xml|xmlrpc)\b"
)


def runtime() -> Path:
    """A folder with Pyodide's package, `library` as bytecode, and in `site` what to publish."""
    pins = [(HERE / name).read_bytes() for name in (*_INPUTS, "files/licences.txt")]
    return cached("runtime", pins, _make)


def write_bytecode(pyodide: Path, folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files` in `folder`, with bytecode for the runtime `pyodide` in place of source."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    prepare(pyodide, "compile", folder)


def prepare(pyodide: Path, step: str, folder: Path) -> str:
    return run("node", HERE / "prepare.mjs", pyodide / "node_modules" / "pyodide", step, folder)


def _files_in(archive: Path) -> dict[str, bytes]:
    with ZipFile(archive) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if not name.endswith("/")}


def _make(folder: Path) -> None:
    _fetch(folder)
    pyodide, engine = folder / "node_modules" / "pyodide", folder / "site" / "engine"
    engine.mkdir(parents=True)
    for name, served_name in _PYODIDE_FILES.items():
        shutil.copyfile(pyodide / name, engine / served_name)
    wheels = [item for path in sorted(folder.glob("*.whl")) for item in _files_in(path).items()]
    libraries = {name: data for name, data in wheels if _NEEDED_FROM_WHEELS.fullmatch(name)}
    stdlib = _files_in(pyodide / "python_stdlib.zip")
    used = {name: data for name, data in stdlib.items() if not _UNUSED_IN_STDLIB.match(name)}
    write_bytecode(folder, folder / "library", libraries | used)

    licences = {name: data for name, data in wheels if ".dist-info/licenses/" in name}
    if (pythons := Path(sysconfig.get_path("stdlib"), "LICENSE.txt")).exists():
        licences["Python"] = pythons.read_bytes()
    texts = (f"\n\n===== {name}\n\n".encode() + text for name, text in licences.items())
    notice = (HERE / "files" / "licences.txt").read_bytes()
    (folder / "site" / "licences.txt").write_bytes(notice + b"".join(texts))


def _fetch(folder: Path) -> None:
    """Each download is checked against its pinned hash."""
    folder.mkdir()
    for name in ("package.json", "package-lock.json"):
        shutil.copy(HERE / name, folder)
    run("npm", "ci", "--prefix", folder, "--ignore-scripts", "--no-audit", "--loglevel=error")
    pip = (sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:")
    run(*pip, *PYODIDE_PLATFORM, "-r", HERE / "requirements.txt", "--dest", folder)
