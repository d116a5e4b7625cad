// The device's documents, in IndexedDB. Each has a head, and changes numbered from 1.

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} kind
 * @property {number} number Of its last change.
 * @property {any} head
 * @property {number} changed
 * @property {string} [pinned] The release that a hand in play was dealt under.
 */

/** Carries the id of each document that changes, to every tab. */
export const NEWS = "spurv-documents";

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function database() {
  return (opened ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("spurv", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("documents", { keyPath: "id" }).createIndex("pinned", "pinned");
      opening.result.createObjectStore("changes");
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      opening.result.onversionchange = () => opening.result.close();
      resolve(opening.result);
    };
  }));
}

/**
 * Resolves with the requests' results once all is on disk.
 * @param {IDBTransactionMode} mode
 * @param {(documents: IDBObjectStore, changes: IDBObjectStore) => IDBRequest[]} work
 * @returns {Promise<any[]>}
 */
async function transact(mode, work) {
  try {
    const transaction = (await database()).transaction(["documents", "changes"], mode, { durability: "strict" });
    const requests = work(transaction.objectStore("documents"), transaction.objectStore("changes"));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return requests.map((request) => request.result);
  } catch (error) {
    opened = undefined; // Safari closes it under a page that has been in the background
    throw error;
  }
}

/** @type {(id: string, after?: number) => IDBKeyRange} */
const changesOf = (id, after = 0) => IDBKeyRange.bound([id, after], [id, Infinity], true);

/**
 * Of all kinds, the last changed first.
 * @returns {Promise<Kept[]>}
 */
export async function listDocuments() {
  const [all] = await transact("readonly", (documents) => [documents.getAll()]);
  return all.sort((/** @type {Kept} */ one, /** @type {Kept} */ other) => other.changed - one.changed);
}

/**
 * @param {string} id
 * @returns {Promise<(Kept & {changes: unknown[]}) | null>} With the changes numbered above `after`.
 */
export async function readDocument(id, after = 0) {
  const [document, changes] = await transact("readonly", (documents, changes) => [documents.get(id), changes.getAll(changesOf(id, after))]);
  return document ? { ...document, changes } : null;
}

/**
 * Fails with a ConstraintError if one of those numbers is taken, so that two tabs cannot fork it.
 * @param {Kept} document
 * @param {unknown[]} latest The changes up to its `number`.
 */
export async function writeDocument(document, latest) {
  const first = document.number - latest.length + 1;
  await transact("readwrite", (documents, changes) => [...latest.map((change, at) => changes.add(change, [document.id, first + at])), documents.put(document)]);
  announce(document.id);
}

/** @param {string} id */
export async function removeDocument(id) {
  await transact("readwrite", (documents, changes) => [documents.delete(id), changes.delete(changesOf(id))]);
  announce(id);
}

/** @param {string} id */
function announce(id) {
  const channel = new BroadcastChannel(NEWS);
  channel.postMessage(id);
  channel.close();
}

/**
 * As a refusal's code.
 * @param {any} error
 */
export function failureOf(error) {
  return error?.name === "ConstraintError" ? "overtaken" : error?.name === "QuotaExceededError" ? "store_full" : "store_forbidden";
}

/** Asks the browser not to clear the site's storage when it runs short of room. Firefox asks the user. */
export const askToPersist = () => void navigator.storage?.persist?.().catch(() => {});
