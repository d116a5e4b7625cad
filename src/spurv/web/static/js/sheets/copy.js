// Keeps the server's last view of a shared sheet, from which spurv/device/sheets_copy.py goes on.

import { listDocuments, removeDocument, writeDocument } from "../device/store.js";
import { recentSheets } from "./recent.js";

/** @typedef {import("./fields.js").View} View */

const KIND = "sheet-copy";
const VERSION = 1;

/**
 * Without the earlier hands that somebody has asked to see.
 * @param {View} view
 * @returns {View}
 */
export function lastPartOf(view) {
  const hands = view.hands.slice(view.hands.length - (view.basis?.kept ?? 0));
  return { ...view, hands, games: view.games.filter(({ number }) => number >= (hands[0]?.game ?? 0)) };
}

export const copy = {
  hasFailed: false,
  number: -1,

  /** @type {(id: string, link: string, view: View) => Promise<void>} */
  async keep(id, link, view) {
    if (view.number === copy.number && !copy.hasFailed) return;
    copy.number = view.number;
    const document = { id, kind: KIND, number: 0, changed: Date.now(), head: { version: VERSION, link, view: lastPartOf(view) } };
    copy.hasFailed = await writeDocument(document, []).then(() => false, () => true);
  },
};

/** @param {string} open The sheet that this page shows. */
export async function dropUnlistedCopies(open) {
  const listed = [open, ...recentSheets().map(({ id }) => id)];
  for (const { id, kind } of await listDocuments()) if (kind === KIND && !listed.includes(id)) await removeDocument(id);
}
