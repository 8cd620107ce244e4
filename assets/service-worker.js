// Keeps one whole build for use offline. The build puts three constants above this line:
// BUILD, FILES (address -> hash) and UNPACKED (name of a part that is also kept unpacked -> its type).
//
// A build takes over only once every file is stored and matches its hash. Pages that are already open
// go on using their own build: files are named by content, and old caches stay until no page needs them.
const PREFIX = `bayescalc ${registration.scope} `;
const CACHE = PREFIX + BUILD;
const PAGE = "index.html";

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const packedForm = (address) => address.match(/(.*)\.unpacked$/)?.[1];

async function isIntact(address, response) {
  try {
    const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
    return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}` === FILES[address];
  } catch {
    return false;
  }
}

// A copy from any build's cache. The hashes of another build's files are not known here.
async function stored(address, { checked = address in FILES } = {}) {
  for (const cacheName of new Set([CACHE, ...(await ourCaches())])) {
    const response = await caches.match(address, { cacheName });
    if (response && (!checked || (await isIntact(address, response.clone())))) return response;
  }
}

async function download(address) {
  const attempt = (cache) => fetch(address, { integrity: FILES[address], cache });
  const response = await attempt("force-cache").catch(() => attempt("reload"));
  // A host may redirect index.html to its folder, and a redirected response cannot answer a navigation.
  return new Response(response.body, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

// Unpacking checks the part's length and checksum.
async function unpack(address) {
  const packed = (await stored(address)) ?? (await fetch(address));
  const content = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return new Response(content, { headers: { "Content-Type": UNPACKED[address.match(/-(\w+)\.bin$/)[1]] } });
}

// Gives the addresses that it dropped.
async function dropDamaged() {
  const cache = await caches.open(CACHE);
  const damaged = [];
  for (const address of Object.keys(FILES)) {
    const response = await cache.match(address);
    if (response && !(await isIntact(address, response))) damaged.push(address);
  }
  await Promise.all(damaged.map((address) => cache.delete(address)));
  return damaged;
}

// What an interrupted attempt stored is kept, so the next one resumes.
async function fill() {
  const cache = await caches.open(CACHE);
  for (const address of Object.keys(FILES)) {
    if (await cache.match(address)) continue;
    const packed = packedForm(address);
    await cache.put(address, (await stored(address)) ?? (await (packed ? unpack(packed) : download(address))));
  }
}

async function check(page) {
  if ((await dropDamaged()).some(packedForm)) page.postMessage({ unpackedWasDamaged: true });
  page.postMessage({ build: BUILD, complete: await fill().then(() => true, () => false) });
}

async function answer(address, request) {
  const packed = packedForm(address);
  // Hashing the large unpacked parts would slow every start, so the page has them checked just after it.
  if (packed) return (await stored(address, { checked: false })) ?? unpack(packed);
  return (await stored(address)) ?? fetch(request);
}

async function dropOldBuilds() {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const alone = pages.filter(({ url }) => url.startsWith(registration.scope)).length <= 1;
  if (!alone || registration.installing || registration.waiting) return;
  // Caches are listed oldest first; a later one is an update that is still being downloaded.
  const names = await ourCaches();
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}

addEventListener("install", (event) => event.waitUntil(dropDamaged().then(fill).then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(check(event.source)));

addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !url.startsWith(registration.scope)) return;
  const address = url.slice(registration.scope.length) || PAGE;
  if (address in FILES || address.startsWith("files/")) event.respondWith(answer(address, event.request));
  if (address === PAGE) event.waitUntil(dropOldBuilds());
});
