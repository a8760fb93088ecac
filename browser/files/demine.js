// demine for JavaScript. The engine runs in a web worker, so it never blocks the caller's page.
// demine.d.ts describes every call.

import { Connection, Refusal } from "./connection.js";

/** @type {typeof import("./demine.js").load} */
export async function load({ onProgress } = {}) {
  const connection = new Connection(onProgress);
  await connection.ready;

  /** @type {import("./demine.js").Demine["ask"]} */
  async function ask(route, body, { query = {}, signal } = {}) {
    const given = Object.entries(query).filter(([, value]) => value != null);
    const fields = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    const answer = await connection.send(route, encoded(body), String(fields), signal);
    if (answer.error) throw new Refusal(answer);
    return answer;
  }

  /**
   * A call whose first argument is the field `subject` of its route.
   * @param {string} route
   * @param {string} subject
   * @returns {(value: string, options?: import("./demine.js").Abortable) => Promise<any>}
   */
  const asking =
    (route, subject) =>
    async (value, { signal, ...options } = {}) =>
      ask(route, { ...options, [subject]: value }, { signal });

  return {
    analyze: asking("analyze", "position"),
    hint: asking("hint", "position"),
    move: asking("move", "position"),
    generate: asking("generate", "board"),
    async review(file, { signal, ...query } = {}) {
      const name = file instanceof File ? file.name : undefined;
      return ask("review", new Blob([file]), { query: { name, ...query }, signal });
    },
    ask,
    close: () => connection.close(),
  };
}

/**
 * A file or a text is sent as it is, and anything else as JSON. A BigInt is sent as its digits.
 * @param {unknown} body
 */
function encoded(body) {
  if (body instanceof Blob || typeof body === "string") return body;
  return JSON.stringify(body, (_, value) => (typeof value === "bigint" ? String(value) : value));
}
