// Served in place of engine.js, to carry out the orders of the `engine` fixture.
import { send as reallySend } from "./engine.js?real";

export { runsInBrowser, watchEngine } from "./engine.js?real";

export async function send(route, body, query) {
  const orders = await engineWasAsked(route, body instanceof Blob ? null : JSON.parse(body));
  const offline = { error: "offline", message: "the engine gave no answer" };
  const answer = orders.fails ? offline : await reallySend(route, body, query);
  while (await engineIsHeld(route)) await new Promise((resolve) => setTimeout(resolve, 20));
  return { ...answer, ...orders.changes };
}
