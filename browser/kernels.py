"""Compiles the kernels to WebAssembly, from the same C that an installed demine is built from.

They are built against Python's stable ABI, so the headers of the Python that runs this serve for
Pyodide's later one.
"""

import json
import os
import re
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from browser.running import HERE, PACKAGE, ROOT, cached, run

_COMPILE = (
    *("--target=wasm32-unknown-emscripten", "-nostdinc", "-D__wasi__", "-U__EMSCRIPTEN__"),
    *("-DPy_LIMITED_API=0x030B0000", "-DNDEBUG", "-fPIC", "-fwrapv", "-fvisibility=hidden", "-w"),
    *("-O3", "-msimd128"),
    "-ffp-contract=off",  # As in setup.py, so that a seed gives the same result everywhere.
)
_LINK = (
    *("-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--export-dynamic"),
    *("--strip-all", "-Bsymbolic"),
)
_C_HEADERS = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
# The C library's headers are WASI's, and the library that runs is Emscripten's. They agree on these
# functions, but not on `errno` or on any structure.
_SAFE_IMPORTS = re.compile(
    r"_?Py\w+|memory|__(indirect_function_table|memory_base|stack_pointer|table_base)"
    r"|mem(chr|cmp|cpy|move|set)|str(chr|cmp|len|ncmp|rchr)|v?snprintf|malloc|free|abort"
    r"|exp|log|pow|fmod|frexp|ldexp"
)
_TRANSLATE = (
    "import json, setup, sys; print(json.dumps(setup.translate(setup.extensions(), sys.argv[1])))"
)
_LIST_IMPORTS = """for (const file of process.argv.slice(1)) {
  const module = new WebAssembly.Module(require("fs").readFileSync(file));
  for (const { name } of WebAssembly.Module.imports(module)) console.log(name);
}"""


def compiled_kernels() -> Path:
    """A folder with each kernel as `demine/PATH.abi3.so`."""
    declarations = sorted(PACKAGE.rglob("*.pxd"))
    sources = [*declarations, *(path.with_suffix(".py") for path in declarations)]
    inputs = [*sources, ROOT / "setup.py", *_recipe()]
    return cached("kernels", map(Path.read_bytes, inputs), _build)


def _recipe() -> list[Path]:
    return [HERE / name for name in ("tools.txt", "pyconfig.h", "kernels.py")]


def _build(folder: Path) -> None:
    print("Compiling the kernels for the browser. This can take a few minutes.", flush=True)
    tools = cached("tools", [(HERE / "tools.txt").read_bytes(), sys.version.encode()], _install)
    headers, c_folder = _python_headers(folder.with_name("headers")), folder.with_name("c")
    if (translated := ROOT / "build" / "cython").exists():  # Cython keeps the files that are fresh.
        shutil.copytree(translated, c_folder)
    printed = run(sys.executable, "-c", _TRANSLATE, c_folder, env={"PYTHONPATH": str(tools)})
    c_files = json.loads(printed.splitlines()[-1])

    def build_one(module: str) -> Path:
        source, target = Path(*c_files[module]), folder / f"{module.replace('.', '/')}.abi3.so"
        inputs = map(Path.read_bytes, [source, *_recipe()])
        built = cached(module, inputs, partial(_compile, tools / "ziglang", headers, source))
        target.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copyfile(built, target))

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        modules = list(threads.map(build_one, c_files))
    imports = set(run("node", "-e", _LIST_IMPORTS, *modules).split())
    if unsafe := sorted(name for name in imports if not _SAFE_IMPORTS.fullmatch(name)):
        raise SystemExit(f"the kernels use C that may differ in a browser: {', '.join(unsafe)}")


def _install(tools: Path) -> None:
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-compile")
    run(*pip, "--requirement", HERE / "tools.txt", "--target", tools)


def _python_headers(folder: Path) -> Path:
    ours = Path(sysconfig.get_path("include"))
    if not (ours / "Python.h").exists():
        raise SystemExit("building the site needs Python's headers, as in Debian's python3-dev")
    shutil.copytree(ours, folder)
    shutil.copyfile(HERE / "pyconfig.h", folder / "pyconfig.h")
    return folder


def _compile(zig: Path, headers: Path, source: Path, module: Path) -> None:
    includes = [f"-I{headers}", *(f"-isystem{zig / 'lib' / name}" for name in _C_HEADERS)]
    object_file = module.with_name("object.o")
    run(zig / "zig", "clang", *_COMPILE, *includes, "-c", source, "-o", object_file)
    run(zig / "zig", "wasm-ld", *_LINK, object_file, "-o", module)
