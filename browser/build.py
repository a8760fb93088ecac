"""Builds the page with no server: `python -m browser.build [FOLDER]`. Needs npm and pip.

The site is the page's own files, with `files/` laid over them, and the engine under `engine/`.
"""

import argparse
import base64
import hashlib
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

HERE = Path(__file__).resolve().parent
PACKAGE = HERE.parent / "src" / "demine"
CACHE = HERE.parent / "build" / "site"
MOST_BYTES = 25_000_000

_PYODIDE_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_RUNTIME_INPUTS = ("package-lock.json", "requirements.txt", "precompile.mjs", "build.py")
_RUNTIME_FILES = {  # Not every host knows that .mjs is JavaScript.
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}
_NEEDED_FROM_WHEELS = re.compile(
    r"charset_normalizer/\w+\.py|cython\.py|Cython/(__init__|Shadow)\.py"
    r"|numpy/(?!(f2py|testing|_pyinstaller)/|(.*/)?(tests|_examples)/|.*_tests\.).*\.(py|so)"
)
_NOT_FOR_A_BROWSER = {"cli", "web"}
_SERVER_ONLY = ("api.html", "api-page.js")
_HEAD = """\
  <meta http-equiv="Content-Security-Policy"
    content="default-src 'self'; img-src 'self' data: blob:; base-uri 'none'">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
  <link rel="license" href="licences.txt">
"""


def build(site: Path) -> int:
    """Write the site, in place of an earlier one, and give its size in bytes."""
    runtime = _runtime()
    with tempfile.TemporaryDirectory() as scratch:
        new = Path(scratch, "site")
        server_only = shutil.ignore_patterns(*_SERVER_ONLY)
        shutil.copytree(PACKAGE / "web" / "static", new / "static", ignore=server_only)
        (new / "static" / "index.html").rename(new / "index.html")
        _replace(new / "index.html", "  <title>", f"{_HEAD}  <title>")
        for layer in (HERE / "files", runtime / "site"):
            shutil.copytree(layer, new, dirs_exist_ok=True)
        _pack(new / "engine" / "demine.zip", _engine_sources())
        _precompile(runtime, new / "engine" / "demine.zip")
        _list_files(new)
        if (size := _size(new)) > MOST_BYTES:
            raise SystemExit(f"the site has {size:,} bytes, and its limit is {MOST_BYTES:,}")
        _publish(new, site)
    return size


def _publish(new: Path, site: Path) -> None:
    """Other files in the folder stay, such as a host's settings."""
    taken = [site / path.name for path in new.iterdir() if (site / path.name).exists()]
    if taken and not (site / "engine" / "demine.zip").exists():
        raise SystemExit(f"{taken[0]} is no part of an earlier build: choose another folder")
    for folder in filter(Path.is_dir, taken):
        shutil.rmtree(folder)
    shutil.copytree(new, site, dirs_exist_ok=True)


def _runtime() -> Path:
    """Pyodide and the libraries, fetched and compiled once for each set of pins."""
    pins = b"".join((HERE / name).read_bytes() for name in _RUNTIME_INPUTS)
    runtime = CACHE / hashlib.sha256(pins).hexdigest()[:16]
    if not runtime.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            new = Path(scratch, "runtime")
            _fetch(new)
            _prepare(new)
            if not runtime.exists():  # Another build may have been quicker.
                new.rename(runtime)
    return runtime


def _fetch(runtime: Path) -> None:
    """Each download is checked against its pinned hash."""
    runtime.mkdir()
    for name in ("package.json", "package-lock.json"):
        shutil.copy(HERE / name, runtime)
    _run("npm", "ci", "--prefix", runtime, "--ignore-scripts", "--no-audit", "--loglevel=error")
    pip = (sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:")
    _run(*pip, *_PYODIDE_PLATFORM, "-r", HERE / "requirements.txt", "--dest", runtime)


def _prepare(runtime: Path) -> None:
    engine = runtime / "site" / "engine"
    engine.mkdir(parents=True)
    for name, served_name in _RUNTIME_FILES.items():
        shutil.copyfile(runtime / "node_modules" / "pyodide" / name, engine / served_name)
    libraries, licences = {}, {}
    for path in sorted(runtime.glob("*.whl")):
        with ZipFile(path) as wheel:
            for name in wheel.namelist():
                if _NEEDED_FROM_WHEELS.fullmatch(name):
                    libraries[name] = wheel.read(name)
                elif re.search(r"\.dist-info/licenses/.*[^/]$", name):
                    licences[name] = wheel.read(name)
    _pack(engine / "libraries.zip", libraries.items())
    _precompile(runtime, engine / "libraries.zip", engine / "python_stdlib.zip")
    if (pythons := Path(sysconfig.get_path("stdlib"), "LICENSE.txt")).exists():
        licences["Python"] = pythons.read_bytes()
    texts = (f"\n\n===== {name}\n\n".encode() + text for name, text in licences.items())
    notice = (HERE / "files" / "licences.txt").read_bytes()
    (runtime / "site" / "licences.txt").write_bytes(notice + b"".join(texts))


def _engine_sources() -> Iterable[tuple[str, bytes]]:
    for path in sorted(PACKAGE.rglob("*")):
        place = path.relative_to(PACKAGE)
        is_built = "__pycache__" in place.parts or path.suffix in (".so", ".pyd", ".pxd", ".c")
        if path.is_file() and not is_built and place.parts[0] not in _NOT_FOR_A_BROWSER:
            yield f"demine/{place.as_posix()}", path.read_bytes()


def _pack(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in files:
            archive.writestr(name, content)


def _precompile(runtime: Path, *archives: Path) -> None:
    _run("node", HERE / "precompile.mjs", runtime / "node_modules" / "pyodide", *archives)


def _list_files(site: Path) -> None:
    """Tell the worker what it will download, and the service worker what to keep."""
    sizes = {path.name: path.stat().st_size for path in sorted((site / "engine").iterdir())}
    _replace(site / "worker.js", "const SIZES = {}", f"const SIZES = {json.dumps(sizes)}")
    hashes = {
        path.relative_to(site).as_posix(): "sha256-"
        + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
        for path in sorted(site.rglob("*"))
        if path.is_file() and path.name != "service-worker.js"
    }
    listed = f"const HASHES = {json.dumps(hashes, indent=2)}"
    _replace(site / "service-worker.js", "const HASHES = {}", listed)


def _replace(path: Path, old: str, new: str) -> None:
    before, after = path.read_text("utf-8").split(old, 1)
    path.write_text(before + new + after, "utf-8")


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _run(program: str, *arguments: str | Path) -> None:
    if (path := shutil.which(program)) is None:
        raise SystemExit(f"building the site needs {program}, which is not on the PATH")
    if subprocess.run([path, *arguments], stdout=subprocess.DEVNULL).returncode:
        raise SystemExit(f"{program} failed, so the site was not built")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("site"))
    folder = parser.parse_args().folder
    print(f"Wrote {folder}: {build(folder) / 1e6:.1f} MB.")
