// Keeps a release's files, and answers with its loader page where no server does.
// spurv/release/tree.py puts `self.release` above this. It is a classic script, which all browsers take.

const { name: current, files, serverless, loader } = self.release;
const root = self.registration.scope;
const cachePrefix = `spurv ${root} `;
const folderOf = (release) => `${root}app/${release}/`;

const PATIENCE_MS = 2000;
const DOWNLOADS_AT_ONCE = 6;
/** A game that was left in mid-hand keeps its release for this long. */
const PINNED_MS = 90 * 24 * 3600 * 1000;
const PAGES = /^(score|house|replay|progress|puzzles|(clubs|rules|sheets|t)(\/[\w-]+){0,2})?\/?$/;
const OWN_ID = /\bmy-[a-z0-9]{14}\b/;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldReleases().then(() => self.clients.claim())));
self.addEventListener("message", (event) => {
  if (event.data === "claim") event.waitUntil(self.clients.claim()); // after a forced reload
});
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root)) return;
  const [path] = request.url.slice(root.length).split(/[?#]/);
  if (path.startsWith("app/")) event.respondWith(caches.match(request.url).then((kept) => kept ?? fetch(request)));
  else if (request.mode === "navigate" && PAGES.test(path.replace(/index\.html$/, ""))) event.respondWith(page(request, path));
  else if (path === "manifest.webmanifest") event.respondWith(fetch(request).catch(() => caches.match(`${folderOf(current)}manifest`)));
});

/** All or nothing: the loader is stored last, and a release without one is never used. */
async function install() {
  const cache = await caches.open(cachePrefix + current);
  const waiting = [...files];
  const download = async () => {
    while (waiting.length) {
      const address = folderOf(current) + waiting.shift();
      if (!(await cache.match(address))) await cache.add(address);
      await tell({ progress: 1 - waiting.length / files.length });
    }
  };
  try {
    await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
    await cache.put(`${folderOf(current)}manifest`, await fetch(`${root}manifest.webmanifest`));
    const headers = { "Content-Type": "text/html; charset=utf-8", ...(!serverless && { "Content-Security-Policy": "frame-ancestors 'none'" }) };
    await cache.put(`${folderOf(current)}loader`, new Response(loader.replaceAll("RELEASE/", folderOf(current)), { headers }));
  } catch (error) {
    waiting.length = 0;
    await tell({ full: error.name === "QuotaExceededError" });
    throw error;
  }
  // Open pages lose nothing by it, since each asks for its own release's files.
  await self.skipWaiting();
}

async function tell(message) {
  for (const client of await self.clients.matchAll({ includeUncontrolled: true })) client.postMessage(message);
}

async function page(request, path) {
  const [id] = OWN_ID.exec(request.url) ?? [];
  if (id || serverless) return (await loaderOf((await pins()).get(id))) ?? (await loaderOf(current)) ?? fetch(request);
  const answer = fetch(request).then((response) => ([502, 503, 504].includes(response.status) ? Promise.reject(response) : response));
  // Only the server can show one of its tables or clubs, or a sheet that has no copy here, so that is worth any wait.
  const [, sheet] = /^sheets\/(\w+)/.exec(path) ?? [];
  const giveUp = async (reject) => (!sheet || (await readDocuments((documents) => documents.getAllKeys(sheet))).length) && reject();
  const tooLate = new Promise((_, reject) => /^(t|clubs)\b/.test(path) || setTimeout(giveUp, PATIENCE_MS, reject));
  return Promise.race([answer, tooLate]).catch(async () => (await loaderOf(current)) ?? answer);
}

const loaderOf = (release) => release && caches.match(`${folderOf(release)}loader`);

/** The release that each game in mid-hand was dealt under. js/device/store.js has the format. */
async function pins() {
  const pinned = await readDocuments((documents) => documents.index("pinned").getAll());
  return new Map(pinned.filter((one) => one.changed > Date.now() - PINNED_MS).map((one) => [one.id, one.pinned]));
}

function readDocuments(ask) {
  return new Promise((resolve) => {
    const opening = indexedDB.open("spurv");
    opening.onupgradeneeded = () => opening.transaction.abort(); // there is none, and pages make it
    opening.onerror = () => resolve([]);
    opening.onsuccess = () => {
      const reading = ask(opening.result.transaction("documents").objectStore("documents"));
      reading.onerror = opening.onerror;
      reading.onsuccess = () => resolve(reading.result);
      opening.result.close();
    };
  });
}

/** The last one stays while a page is open, since that page may still need its files. */
async function dropOldReleases() {
  const older = (await caches.keys()).filter((key) => key.startsWith(cachePrefix)).map((key) => key.slice(cachePrefix.length));
  const whole = [];
  for (const release of older) if (release !== current && (await loaderOf(release))) whole.push(release);
  const needed = [current, ...(await pins()).values()];
  if ((await self.clients.matchAll({ includeUncontrolled: true })).length) needed.push(whole.at(-1));
  await Promise.all(older.filter((release) => !needed.includes(release)).map((release) => caches.delete(cachePrefix + release)));
}
