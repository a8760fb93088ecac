// Runs demine's service under Pyodide, one request at a time. connection.js is its other end.

// @ts-expect-error The build adds this file.
import createPyodideModule from "./engine/pyodide.asm.js";
// @ts-expect-error The build adds this file.
import { loadPyodide } from "./engine/pyodide.js";
import { filesIn, install, withModules } from "./packs.js";

/** @typedef {import("./connection.js").Question & {id: string, ticket?: string}} Request */

const FIRST_BYTES = 0; // What must be downloaded before the first answer. The build fills it in.
/** @type {Record<string, number>} */
const FIRST_FILES = {}; // The length of each file in first.pack. The build fills it in.
const LOCK_FILE = {}; // What Pyodide says of itself. The build fills it in.
const SHARE_FOR_DOWNLOADS = 0.9;
const POLL_MILLISECONDS = 100;
const IDLE_MILLISECONDS = 200;
const MOST_BYTES_KEPT = 2 ** 29;
const SIGINT = 2;
const PART_MISSING = {
  error: "offline",
  message: "a part of the engine could not be loaded: check the connection, and try again",
};

const engineFolder = new URL("engine/", import.meta.url).href;
const failure = Promise.withResolvers();
/** @type {Map<string, () => Promise<BodyInit | undefined>>} What needs no download of its own. */
const atHand = new Map([[`${engineFolder}python_stdlib.zip`, async () => ""]]);
let downloaded = 0;

// Pyodide reports neither the progress nor the failure of its downloads, so they pass through here.
const plainFetch = fetch;
globalThis.fetch = async (address, options) => {
  const content = atHand.get(`${address}`);
  if (content) return new Response(await content());
  try {
    const response = await checked(plainFetch(address, options));
    if (!response.headers.has("Inflated")) count(response.clone()).catch(failure.reject);
    const type = "application/wasm";
    const lacksType =
      `${address}`.endsWith(".wasm") && response.headers.get("Content-Type") !== type;
    return lacksType
      ? new Response(response.body, { headers: { "Content-Type": type } })
      : response;
  } catch (error) {
    failure.reject(error);
    throw error;
  }
};

/** @param {Promise<Response>} fetched */
async function checked(fetched) {
  const response = await fetched;
  if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
  return response;
}

/** @param {Response} response */
async function count(response) {
  const reader = response.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const before = Math.floor((100 * downloaded) / FIRST_BYTES);
    downloaded += part.value.length;
    const share = (SHARE_FOR_DOWNLOADS * downloaded) / FIRST_BYTES;
    if ((100 * downloaded) / FIRST_BYTES >= before + 1) postMessage({ state: "loading", share });
  }
}

async function load() {
  const first = fetch(`${engineFolder}first.pack`).then(filesIn);
  first.catch(failure.reject);
  const compiled = Object.keys(FIRST_FILES).filter((name) => name.endsWith(".so"));
  for (const name of compiled) {
    atHand.set(engineFolder + name, async () => (await first).get(name));
  }
  // Python's memory with NumPy and demine imported, which spares nearly all of their start. Pyodide
  // waits for it before it compiles anything, so it is handed over empty and filled in meanwhile.
  const snapshot = new Uint8Array(FIRST_FILES["python.snapshot"]);
  const create = withModules(createPyodideModule, compiled, (name) => engineFolder + name);
  const python = await loadPyodide({
    indexURL: engineFolder,
    lockFileContents: LOCK_FILE,
    _loadSnapshot: snapshot,
    async createPyodideModule(/** @type {object} */ settings) {
      const created = create(settings);
      snapshot.set((await first).get("python.snapshot") ?? []);
      return created;
    },
  });
  atHand.clear();
  const service = python.pyimport("demine.service.browser");
  return { python, service, respond: service.respond };
}

const loaded = /** @type {ReturnType<typeof load>} */ (Promise.race([load(), failure.promise]));
/** @type {Promise<void> | undefined} */
let rest;

/** Fetch the rest of the engine. If that fails, it is tried again when it is next needed. */
function loadRest() {
  rest ??= Promise.all([loaded, checked(plainFetch(`${engineFolder}rest.pack`)).then(filesIn)])
    .then(([{ python, service }, files]) => {
      install(python, files);
      service.take_files();
    })
    .catch((error) => {
      rest = undefined;
      throw error;
    });
  return rest;
}

/** @param {string} ticket The address of a blob, which the page revokes to stop the request. */
function isValid(ticket) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", ticket, false);
    request.send();
  } catch {
    return false;
  }
  return true;
}

/**
 * Python looks at item 0 of this every so often, for a signal to raise.
 * @param {string} ticket
 */
function interruptBuffer(ticket) {
  let due = performance.now() + POLL_MILLISECONDS;
  return {
    get 0() {
      if (performance.now() < due) return 0;
      const goesOn = isValid(ticket);
      due = performance.now() + POLL_MILLISECONDS;
      return goesOn ? 0 : SIGINT;
    },
    set 0(_) {},
  };
}

/**
 * The picture's pixels, turned as its EXIF says and laid on white. Undefined if it is damaged.
 * @param {Blob} file
 */
async function decode(file) {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => null);
  if (!bitmap) return undefined;
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) return undefined;
  canvas.fillStyle = "white";
  canvas.fillRect(0, 0, width, height);
  canvas.drawImage(bitmap, 0, 0);
  bitmap.close();
  return { width, height, rgba: canvas.getImageData(0, 0, width, height).data };
}

/** @param {Request} request */
async function work({ ticket, route, body, query, size }) {
  const { python, service, respond } = await loaded;
  const isFile = body instanceof Blob;
  const content = isFile ? new Uint8Array(await body.arrayBuffer()) : body;
  const isHuge = size && size.width * size.height > service.MAX_PIXELS;
  const picture = isFile && size && !isHuge ? await decode(body) : size;

  /** @returns {string | undefined} Undefined if it needs the rest of the engine. */
  function answer() {
    if (ticket) python.setInterruptBuffer(interruptBuffer(ticket));
    try {
      return respond(route, content, query, picture);
    } finally {
      python.setInterruptBuffer(undefined);
    }
  }

  try {
    const text = answer() ?? (await loadRest().then(answer, () => JSON.stringify(PART_MISSING)));
    return { text, holdsMuch: python._module.HEAPU8.length > MOST_BYTES_KEPT };
  } catch (error) {
    if (Object(error).type === "KeyboardInterrupt") return { wasStopped: true };
    throw error;
  }
}

let turn = Promise.resolve();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let idling;
let isWarm = false;

/**
 * While nothing is asked, import one more part of the engine, so that its first use is quick.
 * @param {number} milliseconds How long to wait for a request first.
 */
function warmUp(milliseconds) {
  clearTimeout(idling);
  if (isWarm) return;
  const step = async () => {
    await loadRest();
    isWarm = !(await loaded).service.import_more();
    warmUp(0);
  };
  idling = setTimeout(() => step().catch(console.warn), milliseconds);
}

self.onmessage = ({ data }) => {
  if (data === "start") {
    loaded.then(
      () => {
        postMessage({ state: "ready" });
        warmUp(IDLE_MILLISECONDS);
      },
      (error) => postMessage({ state: "failed", cause: String(error) }),
    );
    return;
  }
  clearTimeout(idling);
  turn = turn
    .then(() => work(data))
    .catch((error) => ({ fault: String(error) }))
    .then((outcome) => {
      postMessage({ id: data.id, ...outcome });
      warmUp(IDLE_MILLISECONDS);
    });
};
