// Turns a sheet of this device's into a shared one. Every step can be repeated, and until the last
// the sheet is still this device's, so one that is cut short loses nothing.

import { Refusal, api, randomKey } from "../api.js";
import { byId, html, toast } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { words } from "../words.js";
import { button, openDialog } from "./dialog.js";
import { addressOf, noteOpened } from "./recent.js";
import { openStore } from "./stored.js";

/** @typedef {import("./outbox.js").Outbox} Outbox */

const CONFLICT = 409;
const TOO_MANY_REQUESTS = 429;
const PAUSE_MS = 2000;

/** @type {(path: string, body: unknown, token: string) => Promise<any>} */
async function post(path, body, token) {
  for (;;) {
    try {
      return await api("POST", `/api/sheets/import/${path}`, { body: new Blob([JSON.stringify(body)], { type: "application/json" }), token, on: "server" });
    } catch (error) {
      if (!(error instanceof Refusal && error.status === TOO_MANY_REQUESTS)) throw error;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}

/** @type {(sheet: Outbox, newKey?: string) => Promise<void>} */
async function upload(sheet, newKey) {
  const { start, key } = await api("GET", `/sheets/${sheet.id}/start`);
  const { id, token } = await post("start", start, newKey ?? key);
  for (let sent = 0; ; ) {
    const { changes } = await api("POST", `/sheets/${sheet.id}/move`, { body: { id, token, sent } });
    if (!changes.length) return remember("sheet-just-shared", id);
    try {
      await post(`changes/${id}`, changes, token);
    } catch (error) {
      if (error instanceof Refusal && error.status === CONFLICT) return offerAnew(sheet, { id, token });
      throw error;
    }
    sent += changes.length;
  }
}

/**
 * For a sheet that was restored from a file, and whose original has been shared.
 * @type {(sheet: Outbox, shared: {id: string, token: string}) => void}
 */
function offerAnew(sheet, shared) {
  const other = html("a", { href: addressOf(shared) }, words("sheets.device.see_shared"));
  const anew = button(words("sheets.device.share_anew"), () => (dialog.close(), share(sheet, randomKey())), "primary");
  const dialog = openDialog(words("sheets.share.title"), [html("p", {}, words("sheets.device.shared_already"), " ", other)], [anew]);
}

/**
 * @param {Outbox} sheet
 * @param {string} [newKey] Makes another shared sheet than the one that its own key makes.
 */
export async function share(sheet, newKey) {
  const control = byId("share");
  if (control.ariaDisabled === "true") return;
  const label = control.textContent;
  Object.assign(control, { ariaDisabled: "true", textContent: words("sheets.device.sharing") });
  try {
    await upload(sheet, newKey);
    await sheet.sync(true);
  } catch (error) {
    toast(error instanceof Refusal && error.status === 0 ? words("sheets.device.share_later") : error);
  }
  Object.assign(control, { ariaDisabled: null, textContent: label });
}

/**
 * Leaves for the shared sheet, and so never resolves. What still waits here goes there.
 * @param {Outbox} sheet
 * @param {{id: string, token: string}} shared
 */
export function follow({ id, items, told }, shared) {
  const [here, there] = [id, shared.id].map((each) => openStore(each, told, { recall, remember }));
  const known = there.read();
  there.write([...known, ...items.filter((item) => !known.some(({ key }) => key === item.key))]);
  here.write([]);
  noteOpened(shared.id, shared.token, told.names);
  location.replace(addressOf(shared));
  return new Promise(() => {});
}

/**
 * True once, so that the press on Share ends with the links.
 * @param {string} id
 */
export function isJustShared(id) {
  if (recall("sheet-just-shared", "") !== id) return false;
  remember("sheet-just-shared", "");
  return true;
}
