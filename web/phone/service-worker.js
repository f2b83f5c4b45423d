// Keeps one whole version of the site. A new one waits until the page asks for it or is closed.
"use strict";

// The build fills this in: {version, shared, canvaskit, skwasm}, the last three as {path: hash}.
const BUILD = {};

const SCOPE = registration.scope;
const CACHE = `scorekeeper ${SCOPE}`;
// A browser uses one of Flutter's two renderers, and names it in this script's address.
const FILES = { ...BUILD.shared, ...BUILD[location.search.slice(1)] };

// With the hash in the key, two versions share the files that did not change.
const keyOf = (path) => new URL(`${path}?${encodeURIComponent(FILES[path])}`, SCOPE).href;

async function keep(cache, path) {
  if (await cache.match(keyOf(path))) return;
  // The hash refuses a stale or half-published file, so two versions never mix.
  const get = (mode) => fetch(new URL(path, SCOPE), { integrity: FILES[path], cache: mode });
  const response = await get("force-cache").catch(() => get("reload"));
  // A fresh response, since one that was redirected cannot answer a navigation.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await cache.put(keyOf(path), new Response(await response.blob(), { headers }));
}

async function keepAll() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(FILES).map((path) => keep(cache, path)));
}

async function dropOtherVersions() {
  const cache = await caches.open(CACHE);
  const wanted = new Set([...Object.keys(FILES).map(keyOf), `${SCOPE}snapshot?${BUILD.version}`]);
  // A still newer version may be filling the cache already. It will tidy up in its turn.
  if (!registration.installing && !registration.waiting) {
    for (const key of await cache.keys()) if (!wanted.has(key.url)) await cache.delete(key);
  }
  await clients.claim();
}

async function answer(path, request) {
  return (await caches.match(keyOf(path), { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (!address.startsWith(SCOPE)) return;
  const path = decodeURI(address.slice(SCOPE.length)) || "index.html";
  if (Object.hasOwn(FILES, path)) event.respondWith(answer(path, event.request));
  // Flutter asks for Noto fonts that we do not ship. A weak connection must not keep it waiting.
  else if (path.startsWith("assets/fonts/")) event.respondWith(new Response("", { status: 404 }));
});
