// Runs pytest under Pyodide, for testing.py: node testing.mjs PYODIDE LIBRARY REPOSITORY ARGUMENT...

import { pathToFileURL } from "node:url";

const [pyodide, library, repository, ...given] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`).href);
const python = await loadPyodide({ env: { PYTHONPATH: "/library", PYTHONDONTWRITEBYTECODE: "1" } });
python.mountNodeFS("/library", library);
python.mountNodeFS("/repository", repository);
python.pyimport("sys").path_importer_cache.clear(); // The folder was missing when Python started.
python.FS.chdir("/repository");
const options = ["--kernels=compiled", "--capture=sys", "-p", "no:cacheprovider", ...given];
process.exitCode = Number(python.pyimport("pytest").main(python.toPy(options)));
