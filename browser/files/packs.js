// Reads the engine's packs, which browser/packs.py writes, and hands their files to Pyodide.

/** Where Python looks for modules. */
export const LIBRARY = "/library";

/**
 * A pack is a line of JSON with each file's path and length, and then their contents. It is gzipped,
 * unless the service worker has kept it.
 * @param {Response} response
 */
export async function filesIn(response) {
  const inflated = response.headers.has("Inflated")
    ? response
    : new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  const pack = new Uint8Array(await inflated.arrayBuffer());
  let start = pack.indexOf("\n".charCodeAt(0)) + 1;
  const lengths = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  for (const [name, length] of Object.entries(lengths)) {
    files.set(name, pack.subarray(start, start + length));
    start += length;
  }
  return files;
}

/**
 * @param {any} python
 * @param {Map<string, Uint8Array>} files
 */
export function install(python, files) {
  for (const [name, content] of files) {
    const path = `${LIBRARY}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content, { canOwn: true });
  }
}
