// The steps of the site's build that only Pyodide itself can do.
//   node prepare.mjs PYODIDE compile ZIP...        puts bytecode in place of each archive's source
//   node prepare.mjs PYODIDE snapshot STDLIB FILE  saves the memory of a Python that has just started

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// A browser would compile the source again at every visit. Docstrings are left out, for the size.
const COMPILE = `
import importlib.util, marshal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HEADER = importlib.util.MAGIC_NUMBER + bytes(12)

with ZipFile("source.zip") as source, ZipFile("compiled.zip", "w") as compiled:
    for name in source.namelist():
        content = source.read(name)
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True, optimize=2)
            name, content = name + "c", HEADER + marshal.dumps(code)
        # With no date in it, the same source gives the same file, which browsers then keep.
        compiled.writestr(ZipInfo(name), content, ZIP_DEFLATED)
`;
// What NumPy and demine take from the standard library. A snapshot cannot hold a compiled module.
const IMPORT = `
import array, ctypes, datetime, decimal, fractions, hashlib, html, numbers, pickle, pkgutil
import platform, statistics, sysconfig, unicodedata, urllib.parse
`;

const [folder, step, ...files] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);

if (step === "snapshot") {
  const [stdLibURL, snapshot] = files;
  // The name is the program's, which Pyodide would otherwise take from this script's path.
  const python = await loadPyodide({ stdLibURL, _makeSnapshot: true, _sysExecutable: "python" });
  python.runPython(IMPORT);
  writeFileSync(snapshot, python.makeMemorySnapshot());
} else {
  const python = await loadPyodide();
  for (const archive of files) {
    python.FS.writeFile("source.zip", readFileSync(archive));
    python.runPython(COMPILE);
    writeFileSync(archive, python.FS.readFile("compiled.zip"));
  }
}
