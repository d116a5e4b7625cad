// The sheets that this browser has opened, so that a closed tab does not lose the link.

import { recall, remember } from "../preferences.js";

/** @typedef {{id: string, token: string, names: string[], opened: number}} Recent */

const MOST = 30;

/** @returns {Recent[]} The newest first. */
export const recentSheets = () => recall("sheets", []);

/** @type {(id: string, token: string, names: string[]) => void} */
export function noteOpened(id, token, names) {
  const known = recentSheets().find((sheet) => sheet.id === id);
  const others = recentSheets().filter((sheet) => sheet.id !== id);
  remember("sheets", [{ id, token: token || (known?.token ?? ""), names, opened: Date.now() }, ...others].slice(0, MOST));
}
