// Reads the engine's packs, which browser/build.py writes. The browser inflates them itself, which
// is several times quicker than having Python open a zip file.

/** @param {Response} response A gzipped file. */
export async function inflated(response) {
  const stream = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Put a pack's files among Python's packages.
 * @param {any} python
 * @param {Uint8Array} pack A line of JSON with each file's path and length, and then their contents.
 */
export function unpack(python, pack) {
  let start = pack.indexOf("\n".charCodeAt(0)) + 1;
  const lengths = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  const root = python.runPython("import site; site.getsitepackages()[0]");
  let lastFolder = "";
  for (const [name, length] of Object.entries(lengths)) {
    const path = `${root}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== lastFolder) python.FS.mkdirTree(folder);
    python.FS.writeFile(path, pack.subarray(start, start + length), { canOwn: true });
    [start, lastFolder] = [start + length, folder];
  }
  // Python remembers what each folder held when it last looked.
  python.runPython(`
import sys
for path in [path for path in sys.path_importer_cache if path.startswith("${root}")]:
    del sys.path_importer_cache[path]
`);
}
