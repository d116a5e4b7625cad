// Keeps the progress in the browser. Each change reads it afresh, since other tabs change it too.

import { noProgress, VERSION } from "./history.js";

/** @typedef {import("./history.js").Progress} Progress */

const KEY = "spurv.progress";
/** Holds what could not be stored, while the page is open. @type {Progress | null} */
let unstored = null;

/** @returns {Progress} */
export function readProgress() {
  try {
    const kept = unstored ?? JSON.parse(localStorage.getItem(KEY) ?? "null") ?? noProgress();
    if (kept.version === VERSION) return kept;
  } catch {
    // As with a later release's format, what is there is left untouched.
  }
  return (unstored = noProgress());
}

/** @param {(progress: Progress) => void} change */
export function changeProgress(change) {
  const progress = readProgress();
  change(progress);
  try {
    if (!unstored) localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    unstored = progress;
  }
}

export function isStored() {
  return !unstored;
}
