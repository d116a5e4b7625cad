// One file that saves and restores all that this browser holds. docs/offline.md has the format.

import { words } from "../words.js";
import { mergedValue, planFor, readBackup, VERSION } from "./backup-format.js";
import { saveAs } from "./downloads.js";
import { askToPersist, failureOf, listDocuments, readDocument, writeDocument } from "./store.js";

const PREFIX = "spurv.";
const LARGEST_FILE = 200_000_000;

/** @param {unknown} error */
const refused = (error) => new Error(words(failureOf(error) === "store_full" ? "site.device.full" : "site.device.forbidden"));

export async function saveAll() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    const local = Object.fromEntries(names.map((name) => [name, localStorage.getItem(name)]));
    const documents = await Promise.all((await listDocuments()).map(({ id }) => readDocument(id)));
    const text = JSON.stringify({ spurv: "device", version: VERSION, local, documents: documents.filter(Boolean) });
    saveAs(new Blob([text], { type: "application/json" }), `spurv-${new Date().toLocaleDateString("sv")}.json`);
  } catch (error) {
    throw refused(error);
  }
}

/**
 * Only adds, so one that is cut short can be done again.
 * @param {File} file
 * @returns {Promise<string>} What to tell.
 */
export async function restoreAll(file) {
  const backup = file.size > LARGEST_FILE ? "not_a_backup" : readBackup(await file.text());
  if (typeof backup === "string") throw new Error(words(`site.device.${backup}`, { name: file.name }));
  let count = 0;
  try {
    for (const saved of backup.documents) {
      const plan = await planFor(saved, readDocument);
      if (plan) await writeDocument(plan.document, plan.latest);
      count += Number(Boolean(plan));
    }
    for (const [name, text] of Object.entries(backup.local)) {
      if (name.startsWith(PREFIX)) localStorage.setItem(name, mergedValue(localStorage.getItem(name), text));
    }
  } catch (error) {
    throw refused(error);
  }
  askToPersist();
  dispatchEvent(new PageTransitionEvent("pageshow")); // the lists of games and sheets are drawn on it
  return words("site.device.restored", { count });
}
