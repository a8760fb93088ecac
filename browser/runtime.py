"""The site's Python: Pyodide and the libraries, fetched and prepared once for each set of pins."""

import gzip
import re
import shutil
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZipFile

from browser.running import HERE, cached, run

_PYODIDE_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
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
    """A folder with Pyodide's package, `libraries.zip`, and in `site` the files to publish."""
    pins = [(HERE / name).read_bytes() for name in (*_INPUTS, "files/licences.txt")]
    return cached("runtime", pins, _make)


def compile_to_bytecode(folder: Path, archive: Path, files: Mapping[str, bytes]) -> None:
    """Write `files` as a zip file, with bytecode for the Pyodide in `folder` in place of source."""
    with ZipFile(archive, "w") as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    _prepare(folder, "compile", archive)


def files_in(archive: Path) -> dict[str, bytes]:
    with ZipFile(archive) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if not name.endswith("/")}


def _make(folder: Path) -> None:
    _fetch(folder)
    pyodide, engine = folder / "node_modules" / "pyodide", folder / "site" / "engine"
    engine.mkdir(parents=True)
    for name, served_name in _PYODIDE_FILES.items():
        shutil.copyfile(pyodide / name, engine / served_name)
    wheels = [item for path in sorted(folder.glob("*.whl")) for item in files_in(path).items()]
    libraries = {name: data for name, data in wheels if _NEEDED_FROM_WHEELS.fullmatch(name)}
    compile_to_bytecode(folder, folder / "libraries.zip", libraries)
    stdlib = files_in(pyodide / "python_stdlib.zip")
    used = {name: data for name, data in stdlib.items() if not _UNUSED_IN_STDLIB.match(name)}
    compile_to_bytecode(folder, engine / "python_stdlib.zip", used)
    _prepare(
        folder, "snapshot", engine / "python_stdlib.zip", snapshot := engine / "python.snapshot"
    )
    snapshot.write_bytes(gzip.compress(snapshot.read_bytes(), mtime=0))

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
    run(*pip, *_PYODIDE_PLATFORM, "-r", HERE / "requirements.txt", "--dest", folder)


def _prepare(folder: Path, *arguments: str | Path) -> None:
    run("node", HERE / "prepare.mjs", folder / "node_modules" / "pyodide", *arguments)
