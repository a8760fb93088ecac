// The way to the engine of demine serve. The site with no server has its own file of this name.

export const runsInBrowser = false;

/** Calls `listener({state, share, message})` now and at each change: "loading", "ready" or "failed". */
export function watchEngine(listener) {
  listener({ state: "ready", share: 1, message: "" });
}

/** The answer's JSON, which has an `error` if it is a refusal. `body` is a Blob, or JSON text. */
export async function send(route, body, query, signal) {
  const headers = body instanceof Blob ? {} : { "Content-Type": "application/json" };
  try {
    return await (await fetch(`api/${route}?${query}`, { method: "POST", body, headers, signal })).json();
  } catch {
    const message = "the server gave no answer: check that demine serve is still running";
    return { error: "offline", message };
  }
}
