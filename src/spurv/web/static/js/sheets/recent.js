// The sheets that this browser has opened, so that a closed tab does not lose the link.

import { listDocuments } from "../device/store.js";
import { recall, remember } from "../preferences.js";
import { address, isOnDevice, serverless } from "../site.js";

/** @typedef {{id: string, token: string, names: string[], opened: number}} Recent */

const MOST = 30;

/** @returns {Recent[]} The newest first. */
export const recentSheets = () => recall("sheets", []);

/** @param {{id: string, token: string}} sheet */
export const addressOf = ({ id, token }) => address(`/sheets/${id}${token && `#${token}`}`);

/**
 * With all that live on this device, however old, since no link leads to those.
 * @returns {Promise<Recent[]>}
 */
export async function allSheets() {
  const own = (await listDocuments().catch(() => [])).filter(({ kind }) => kind === "sheet");
  const recent = recentSheets().filter(({ id }) => (isOnDevice(id) || !serverless) && !own.some((each) => each.id === id && each.head.moved));
  const older = own.filter(({ id, head }) => !head.moved && Array.isArray(head.names) && !recent.some((each) => each.id === id));
  return [...recent, ...older.map(({ id, head, changed }) => ({ id, token: "", names: head.names, opened: changed }))].sort((one, other) => other.opened - one.opened);
}

/** @type {(id: string, token: string, names: string[]) => void} */
export function noteOpened(id, token, names) {
  const known = recentSheets().find((sheet) => sheet.id === id);
  const others = recentSheets().filter((sheet) => sheet.id !== id);
  remember("sheets", [{ id, token: token || (known?.token ?? ""), names, opened: Date.now() }, ...others].slice(0, MOST));
}
