// Keeps one whole build for use offline. The build puts three constants above this line:
// BUILD, FILES (address -> hash) and UNPACKED (address -> the type of its content).
//
// A build takes over only once every file is stored and matches its hash. Pages that are already open
// go on using their own build: files are named by content, and old caches stay until no page needs them.
const PREFIX = `bayescalc ${registration.scope} `;
const CACHE = PREFIX + BUILD;
const PAGE = "index.html";

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function stored(address) {
  for (const cacheName of new Set([CACHE, ...(await ourCaches())])) {
    const response = await caches.match(address, { cacheName });
    if (response) return response;
  }
}

async function download(address) {
  const attempt = (cache) => fetch(address, { integrity: FILES[address], cache });
  const response = await attempt("force-cache").catch(() => attempt("reload"));
  // A host may redirect index.html to its folder, and a redirected response cannot answer a navigation.
  return new Response(response.body, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

async function unpack(address) {
  const packed = (await stored(address)) ?? (await fetch(address));
  const content = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return new Response(content, { headers: { "Content-Type": UNPACKED[address] } });
}

// What an interrupted attempt stored is kept, so the next one resumes.
async function fill() {
  const cache = await caches.open(CACHE);
  for (const address of Object.keys(FILES)) {
    if (await cache.match(address)) continue;
    const unchanged = address.startsWith("files/") && (await stored(address));
    await cache.put(address, unchanged || (await download(address)));
  }
  for (const address of Object.keys(UNPACKED)) {
    if (!(await cache.match(`${address}.unpacked`))) await cache.put(`${address}.unpacked`, await unpack(address));
  }
}

async function dropOldBuilds() {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const alone = pages.filter(({ url }) => url.startsWith(registration.scope)).length <= 1;
  if (!alone || registration.installing || registration.waiting) return;
  // Caches are listed oldest first; a later one is an update that is still being downloaded.
  const names = await ourCaches();
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}

addEventListener("install", (event) => event.waitUntil(fill().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  const reply = (complete) => event.source.postMessage({ build: BUILD, complete });
  event.waitUntil(fill().then(() => reply(true), () => reply(false)));
});

addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !url.startsWith(registration.scope)) return;
  const address = url.slice(registration.scope.length) || PAGE;
  if (address === PAGE) {
    event.respondWith(caches.match(PAGE, { cacheName: CACHE }).then((page) => page ?? fetch(event.request)));
    event.waitUntil(dropOldBuilds());
  } else if (address in FILES || address.startsWith("files/")) {
    const packed = address.match(/(.*)\.unpacked$/)?.[1];
    event.respondWith(stored(address).then((file) => file ?? (packed ? unpack(packed) : fetch(event.request))));
  }
});
