// Keeps the site for use offline. A file is kept under its hash, so a new version fetches only what
// changed, and takes over only once it is whole.

const HASHES = {}; // By path. The build fills it in, which is how a browser sees a new version.

const { scope } = registration;
const opened = () => caches.open(`demine ${scope}`);
const keyOf = (path) => `${scope}${path}?${encodeURIComponent(HASHES[path])}`;

async function keep(cache, path) {
  if (await cache.match(keyOf(path))) return;
  // Hosts redirect index.html to its folder, and some add to it, so its hash is not checked.
  const response = await (path === "index.html"
    ? fetch(scope, { cache: "no-cache" })
    : fetch(path, { cache: "no-cache", integrity: HASHES[path] }).catch(() =>
        // The host can call a changed file unchanged, as when its date has not moved on.
        fetch(path, { cache: "reload", integrity: HASHES[path] }),
      ));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  await cache.put(keyOf(path), path.endsWith(".pack") ? inflated(response) : response);
}

// To inflate the engine at every visit would take longer than all the rest of its start.
function inflated({ body }) {
  const headers = { Inflated: "gzip" };
  return new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers });
}

async function install() {
  const cache = await opened();
  await Promise.all(Object.keys(HASHES).map((path) => keep(cache, path)));
  await skipWaiting();
}

async function dropOldVersions() {
  const cache = await opened();
  const current = new Set(Object.keys(HASHES).map(keyOf));
  for (const { url } of await cache.keys()) if (!current.has(url)) await cache.delete(url);
  await clients.claim();
}

async function answer(path, request) {
  return (await (await opened()).match(keyOf(path), { ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const path = address.startsWith(scope) && (address.slice(scope.length) || "index.html");
  if (Object.hasOwn(HASHES, path)) event.respondWith(answer(path, event.request));
});
