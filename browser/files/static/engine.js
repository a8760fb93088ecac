// The page's way to the engine on the site, which is demine.js. This takes the place of the server's
// engine.js, and exports the same names.

import { Refusal } from "../connection.js";
import { load } from "../demine.js";

/** @typedef {{state: "loading" | "ready" | "failed", share: number, message: string}} Status */

export const runsInBrowser = true;

/** @type {Set<(status: Status) => void>} */
const listeners = new Set();
/** @type {Status} */
let status = { state: "loading", share: 0, message: "" };
let engine = start();

/** @param {(status: Status) => void} listener */
export function watchEngine(listener) {
  listeners.add(listener);
  listener(status);
}

/**
 * The answer's JSON, which has an `error` if it is a refusal.
 * @param {string} route
 * @param {Blob | string} body
 * @param {string} query
 * @param {AbortSignal} [signal]
 */
export async function send(route, body, query, signal) {
  if (status.state === "failed") engine = start();
  try {
    const fields = Object.fromEntries(new URLSearchParams(query));
    return await (await engine).ask(route, body, { query: fields, signal });
  } catch (error) {
    if (error instanceof Refusal) return { ...error, message: error.message };
    throw error;
  }
}

/** @param {Status} latest */
function setStatus(latest) {
  status = latest;
  for (const listener of listeners) listener(status);
}

function start() {
  setStatus({ state: "loading", share: 0, message: "" });
  const loading = load({
    onProgress: (share) => status.state === "loading" && setStatus({ ...status, share }),
  });
  loading.then(
    () => {
      setStatus({ state: "ready", share: 1, message: "" });
      // The site is kept for use offline only now, so that the engine is not downloaded twice at
      // once. There are no service workers over plain HTTP, or in some private windows.
      navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
    },
    ({ message }) => setStatus({ state: "failed", share: 0, message }),
  );
  return loading;
}

// A new version that takes over while the engine loads would give it a mix of the two.
if (navigator.serviceWorker?.controller) {
  navigator.serviceWorker.oncontrollerchange = () => status.state !== "ready" && location.reload();
}
