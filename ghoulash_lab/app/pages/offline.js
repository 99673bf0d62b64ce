// Made by `ghoulash-lab site`, which replaces this file.
// The service worker: it keeps one whole build, and shows it when the host cannot be reached.
const BUILD = {};
const PREFIX = `ghoulash-lab ${registration.scope} `;
const CACHE = PREFIX + BUILD.copies["index.html"];
// Milliseconds that the host has to answer, before the kept build is shown.
const PATIENCE = 4000;

async function keepAll() {
  const cache = await caches.open(CACHE);
  const left = [...BUILD.files];
  const work = async () => {
    for (let file; (file = left.pop()); ) {
      const reply = (await caches.match(file)) ?? (await fetch(file));
      if (!reply.ok) throw new Error(`${file}: ${reply.status}`);
      await cache.put(file, reply);
    }
  };
  await Promise.all([work(), work(), work()]);
}

// A new worker waits until every page of the old build is closed. Only then do its files go.
async function dropOthers() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function newest(request, copy) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const asked = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const reply = await Promise.race([asked.catch(() => null), late]);
  if (reply && reply.status < 500) return reply;
  const kept = await caches.match(copy);
  // A fresh response, so that the page's address stays the one that was asked for.
  return kept ? new Response(kept.body, { headers: { "Content-Type": "text/html; charset=utf-8" } }) : asked;
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOthers()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].slice(registration.scope.length) || "index.html";
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  if (Object.hasOwn(BUILD.copies, path)) event.respondWith(newest(request, BUILD.copies[path]));
  else if (path.startsWith("ghoulash/")) event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
});
