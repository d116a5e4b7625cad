// Keeps the replay's place in its address and in the links to other languages.

import { address } from "../site.js";

let timer = 0;

/** @returns {NodeListOf<HTMLAnchorElement>} */
const languageLinks = () => document.querySelectorAll(".languages a");

/**
 * @param {URLSearchParams} place
 * @param {Blob | null} file The record, unless it is a table's. No address can hold it.
 */
export function notePlace(place, file) {
  // Browsers refuse an address that changes as often as a slider can.
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", file ? address("/replay") : `?${place}`), 150);
  for (const link of languageLinks()) {
    link.href = `?${place}&lang=${link.hreflang}`;
    link.onclick = file && ((event) => reloadWith(file, link.href, event));
  }
}

/**
 * @param {Blob} file
 * @param {string} target
 * @param {Event} click
 */
async function reloadWith(file, target, click) {
  click.preventDefault();
  const record = await file.arrayBuffer();
  clearTimeout(timer);
  history.replaceState({ record }, "", target);
  location.reload();
}

/** The file that was open before the language was changed. */
export function keptFile() {
  return history.state?.record ? new Blob([history.state.record]) : null;
}
