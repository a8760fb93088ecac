"""Packs demine and its libraries into the two files that `files/packs.js` reads.

`first.pack` holds the memory of a Python that has already given the odds and a hint, and the
compiled modules that it uses. `rest.pack` holds every other module, and is fetched behind it.
"""

import gzip
import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from browser.kernels import compiled_kernels
from browser.running import HERE, PACKAGE, cached
from browser.runtime import prepare, runtime, write_bytecode

_NOT_FOR_A_BROWSER = {"cli", "web"}
_RECIPE = ("packs.py", "files/packs.js", "files/snapshot.js")


def packs() -> Path:
    """A folder with both packs."""
    sources = {
        f"demine/{place.as_posix()}": path.read_bytes()
        for path in sorted(PACKAGE.rglob("*"))
        if path.suffix in (".py", ".json", ".npz")
        and (place := path.relative_to(PACKAGE)).parts[0] not in _NOT_FOR_A_BROWSER
        and not (path.suffix == ".py" and path.with_suffix(".pxd").exists())  # It is compiled.
    }
    pyodide, kernels = runtime(), compiled_kernels()

    def make(folder: Path) -> None:
        write_bytecode(pyodide, library := folder.with_name("library"), sources)
        for layer in (pyodide / "library", kernels):
            shutil.copytree(layer, library, dirs_exist_ok=True)
        files = [path.relative_to(library) for path in library.rglob("*") if path.is_file()]
        imported = prepare(pyodide, "snapshot", library).split()
        compiled = [name for name in imported if name.endswith(".so")]
        first = ["python.snapshot", "function-count.txt", *compiled]
        rest = sorted(set(map(Path.as_posix, files)).difference(imported))
        folder.mkdir()
        (folder / "first.pack").write_bytes(_packed(library, first))
        (folder / "rest.pack").write_bytes(_packed(library, rest))

    names = " ".join([pyodide.name, kernels.name, *sources]).encode()
    recipe = [(HERE / name).read_bytes() for name in _RECIPE]
    return cached("packs", [names, *recipe, *sources.values()], make)


def _packed(folder: Path, names: Iterable[str]) -> bytes:
    files = {name: (folder / name).read_bytes() for name in names}
    lengths = json.dumps({name: len(content) for name, content in files.items()})
    padding = " " * (-(len(lengths) + 1) % 4)  # Pyodide reads the first file in words of 4 bytes.
    return gzip.compress(b"".join([f"{lengths}{padding}\n".encode(), *files.values()]), mtime=0)
