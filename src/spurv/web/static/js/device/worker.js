// Runs spurv's Python under Pyodide, and answers one request at a time.

import { joined, parted, unpacked } from "./packs.js";
import { failureOf, readDocument, removeDocument, writeDocument } from "./store.js";

const folder = new URL("../../../", import.meta.url).href;
const [, root, release] = /^(.*\/)app\/(\w+)\/$/.exec(folder) ?? [];
const PYTHONPATH = "/python";
const BYTECODE = `${folder}bytecode`;

const download = fetch.bind(self);
const unpack = async (/** @type {string} */ name) => unpacked(await download(folder + name));

async function start() {
  const wasm = unpack("pyodide/wasm.packed");
  // Pyodide takes its WebAssembly from nowhere but `fetch`, and may fetch nothing from elsewhere.
  self.fetch = async (address) => (String(address).endsWith(".wasm") ? new Response(await wasm, { headers: { "Content-Type": "application/wasm" } }) : download(address));
  const [{ loadPyodide }, { default: createPyodideModule }, sources, bytecode] = await Promise.all([
    import(`${folder}pyodide/pyodide.js`),
    import(`${folder}pyodide/asm.js`),
    unpack("python.packed").then((stream) => new Response(stream).arrayBuffer()),
    self.caches?.match(BYTECODE).then((kept) => kept?.arrayBuffer(), () => undefined),
    wasm, // Pyodide would wait for ever for one that fails
  ]);
  const fsInit = (/** @type {any} */ files) => {
    for (const [name, content] of [...parted(sources), ...(bytecode ? parted(bytecode) : [])]) {
      const path = name.startsWith("/") ? name : `${PYTHONPATH}/${name}`;
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, content, { canOwn: true });
    }
  };
  const indexURL = `${folder}pyodide/`;
  const pyodide = await loadPyodide({ indexURL, packageBaseUrl: indexURL, env: { PYTHONPATH }, createPyodideModule, fsInit });
  const python = pyodide.pyimport("spurv.device.browser");
  return { python, store: python.start(database, grouped, pluralCategory), files: pyodide.FS };
}

/** @type {(number: string, language: string) => string} */
const grouped = (number, language) => BigInt(number).toLocaleString(language);
/** @type {(count: string, language: string) => string} */
const pluralCategory = (count, language) => new Intl.PluralRules(language).select(Number(count));

/** @param {Promise<unknown>} work */
const asJson = (work) => work.then((found) => found ?? null, (error) => ({ failure: failureOf(error) })).then((found) => JSON.stringify(found));

/** The `Database` of spurv/device/store.py. */
const database = {
  read: (/** @type {string} */ id, /** @type {number} */ after) => asJson(readDocument(id, Number(after))),
  remove: (/** @type {string} */ id) => asJson(removeDocument(id)),
  write(/** @type {string} */ text, /** @type {string} */ change) {
    const { midHand, ...document } = JSON.parse(text);
    return asJson(writeDocument({ ...document, changed: Date.now(), ...(midHand && { pinned: release }) }, [JSON.parse(change)]));
  },
};

/** @param {{method: string, path: string, token: string, body: Blob}} request */
async function answer({ method, path, token, body }) {
  const { python, store, files } = await started;
  if (method === "COMPILE") {
    const compiled = JSON.parse(python.compile_all()).map((/** @type {string} */ name) => [name, files.readFile(name)]);
    await (await caches.open(`spurv ${root} ${release}`)).put(BYTECODE, new Response(joined(compiled)));
  }
  if (method === "COMPILE" || method === "START") return { body: "", media_type: "text/plain", status: 200 };
  return JSON.parse(await python.answer(store, method, path, token, await body.arrayBuffer()));
}

const started = start();
/** @type {Promise<unknown>} */
let turn = started.catch(() => postMessage({ broken: true }));

onmessage = ({ data: request }) => {
  turn = turn
    .then(() => answer(request))
    .then(
      (answer) => postMessage({ number: request.number, answer }),
      (error) => postMessage({ number: request.number, fault: String(error) }),
    );
};
