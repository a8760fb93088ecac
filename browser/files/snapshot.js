// Lets Pyodide start from a snapshot of its memory that has compiled modules imported, which it does
// not offer itself. This rests on its internals, so try all three browsers when its version changes.

import { LIBRARY } from "./packs.js";

/**
 * Pyodide's settings, changed to load these compiled modules before anything runs. They then get the
 * same addresses at every start, so a snapshot of the memory can have them imported.
 * @param {any} settings
 * @param {string[]} names In the same order as when the snapshot was made.
 * @param {(name: string) => string} locate
 */
export function withModules(settings, names, locate) {
  const { instantiateWasm } = settings;
  settings.instantiateWasm = (/** @type {object} */ imports, /** @type {Function} */ done) =>
    instantiateWasm(imports, (/** @type {any} */ { exports }, /** @type {object} */ module) =>
      done({ exports: withOneObjectEach(exports) }, module),
    );
  settings.dynamicLibraries = names.map((name) => `${LIBRARY}/${name}`);
  settings.locateFile = (/** @type {string} */ path) => {
    settings.functionCount = settings.wasmTable.length;
    return locate(path.slice(LIBRARY.length + 1));
  };
  return settings;
}

/**
 * Make a module that was created with those settings ready to have the snapshot copied in.
 * @param {any} module
 * @param {Uint8Array} snapshot
 * @param {number} functionCount What the module had that the snapshot was made from.
 */
export function makeReadyFor(module, snapshot, functionCount) {
  // The snapshot holds places in the table of functions. In another table, they would be others.
  if (module.functionCount !== functionCount) {
    throw new Error(`the snapshot does not fit a table of ${module.functionCount} functions`);
  }
  module._free(module._malloc(snapshot.length)); // Pyodide does not grow the memory for it.
  // Python calls C through a function that depends on the browser, so this one's choice is kept.
  const choice = module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
  const headerLength = new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(4, true);
  snapshot.set(module.HEAPU8.subarray(choice, choice + 4), headerLength + choice);
}

/**
 * Safari can give one function as several objects. Each would take a place of its own in the table
 * of functions, and move all those after it. A function's name is its index in its module.
 * @param {Record<string, any>} exports
 */
function withOneObjectEach(exports) {
  const table = exports.__indirect_function_table;
  const listed = Array.from({ length: table.length }, (_, place) => table.get(place));
  const functions = [...Object.values(exports), ...listed].filter((one) => one instanceof Function);
  const byIndex = new Map(functions.map((one) => [one.name, one]));
  return Object.fromEntries(
    Object.entries(exports).map(([name, value]) => [name, byIndex.get(value.name) ?? value]),
  );
}
