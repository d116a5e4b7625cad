// Reads a file of saved data, and decides how it joins what a browser already holds.

/** @typedef {import("./store.js").Kept & {changes: unknown[]}} Whole */

export const VERSION = 1;
const ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

/** @type {(value: unknown) => value is Record<string, any>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {any} saved */
const isWhole = (saved) =>
  isObject(saved) && /^[\w-]{1,64}$/.test(saved.id) && [saved.id, saved.kind].every((text) => typeof text === "string") &&
  Number.isFinite(saved.changed) && isObject(saved.head) && Array.isArray(saved.changes) && saved.changes.length === saved.number;

/**
 * @param {string} text
 * @returns {{local: Record<string, string>, documents: Whole[]} | "not_a_backup" | "newer_backup"}
 */
export function readBackup(text) {
  const backup = parsed(text);
  if (backup?.spurv !== "device") return "not_a_backup";
  if (backup.version > VERSION) return "newer_backup";
  const { local, documents } = backup;
  const isSound = isObject(local) && Object.values(local).every((value) => typeof value === "string") && Array.isArray(documents) && documents.every(isWhole);
  return isSound ? { local, documents } : "not_a_backup";
}

/**
 * What to write for a saved document, if anything. One that went on differently here stays, and
 * the saved one comes beside it, under an id that is the same each time.
 * @param {Whole} saved
 * @param {(id: string) => Promise<Whole | null>} read
 * @returns {Promise<{document: import("./store.js").Kept, latest: unknown[]} | null>}
 */
export async function planFor(saved, read) {
  const { changes, ...document } = saved;
  const held = (await read(saved.id))?.changes ?? [];
  if (held.slice(0, changes.length).every((change, at) => same(change, changes[at]))) {
    return changes.length > held.length ? { document, latest: changes.slice(held.length) } : null;
  }
  return saved.id.startsWith("my-") ? planFor({ ...saved, id: nextId(saved.id) }, read) : null; // the server has the others
}

/** @type {(id: string) => string} */
function nextId(id) {
  const at = ID_LETTERS.indexOf(id.slice(-1)) + 1;
  return at < ID_LETTERS.length ? id.slice(0, -1) + ID_LETTERS[at] : nextId(id.slice(0, -1)) + ID_LETTERS[0];
}

/**
 * For one name in local storage. Lists and objects are joined, and of two settings this browser's stays.
 * @param {string | null} held
 * @param {string} saved
 */
export function mergedValue(held, saved) {
  return held === null ? saved : (JSON.stringify(joined(parsed(held), parsed(saved))) ?? held);
}

/** @type {(held: any, saved: any) => unknown} */
function joined(held, saved) {
  if (Array.isArray(held) && Array.isArray(saved)) {
    const identity = (/** @type {any} */ item) => JSON.stringify(item?.id ?? item?.key ?? item);
    if (![...held, ...saved].every(isObject)) return held.length ? held : saved; // such as four names
    const [known, savedAs] = [new Set(held.map(identity)), new Map(saved.map((item) => [identity(item), item]))];
    const filledIn = (/** @type {any} */ item) => ("id" in item ? joined(item, savedAs.get(identity(item))) : item);
    return [...held.map(filledIn), ...saved.filter((item) => !known.has(identity(item)))];
  }
  if (!isObject(held) || !isObject(saved)) return held === "" || held == null ? (saved ?? held) : held;
  return Object.fromEntries(Object.keys({ ...held, ...saved }).map((name) => [name, joined(held[name], saved[name])]));
}
