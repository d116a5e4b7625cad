// What this browser remembers. Every page loads this, so that tiles look the same on all.

/** Stands in where the browser refuses storage. */
const memory = new Map();

/** @type {(error: unknown) => void} */
let noteFailure;
/** Resolves with the browser's error when something is first kept in this page alone. */
export const notStored = new Promise((resolve) => (noteFailure = resolve));

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  try {
    return memory.get(name) ?? JSON.parse(localStorage.getItem(`spurv.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`spurv.${name}`, JSON.stringify(value));
    memory.delete(name);
  } catch (error) {
    noteFailure(error);
    memory.set(name, value);
  }
}

/** @param {string} name Its value lasts only as long as this page. */
export const isUnstored = (name) => memory.has(name);

export function applyPreferences() {
  document.body.classList.toggle("no-indices", !recall("indices", true));
}

applyPreferences();
