// Takes a game off the list. Until the page is left, that can be undone.

import { readDocument, removeDocument, writeDocument } from "../device/store.js";
import { html, svg, toast } from "../dom.js";
import { countLater } from "../progress/uncounted.js";
import { isOnDevice } from "../site.js";
import { keepSeat, mySeats } from "../table/seats.js";
import { words } from "../words.js";

/** The rows that offer to undo, which outlive a new drawing of the list. @type {Map<string, {id: string, since: number, row: HTMLElement}>} */
export const removedGames = new Map();

/**
 * Resolves with the function that puts it back.
 * @param {string} id
 */
async function remove(id) {
  await countLater(id);
  const [seat, stored] = [mySeats()[id], isOnDevice(id) ? await readDocument(id) : null];
  if (stored) await removeDocument(id);
  keepSeat(id, null);
  return async () => {
    if (stored) {
      const { changes, ...document } = stored;
      await writeDocument(document, changes);
    }
    if (seat) keepSeat(id, seat);
  };
}

/**
 * Gives a game's row its button.
 * @param {HTMLElement} row
 * @param {{id: string, since: number, title: string, over: boolean}} game
 */
export function removable(row, { id, since, title, over }) {
  const cross = svg("svg", { viewBox: "0 0 16 16", width: 16, height: 16, "aria-hidden": "true" }, svg("path", { d: "M3 3l10 10M13 3L3 13", stroke: "currentColor", "stroke-width": 1.6 }));
  const button = html("button", { class: "quiet remove", "aria-label": words("start.remove", { game: title }) }, cross);
  const notice = html("div", { id: `removed-${id}`, class: "muted" }, words(isOnDevice(id) ? "start.deleted" : over ? "start.removed" : "start.removed_seat"));
  const undo = html("button", { "aria-describedby": notice.id }, words("start.undo"));
  const gap = html("li", {}, notice, undo);
  let putBack = async () => {};
  onePressAtATime(button, async () => {
    putBack = await remove(id);
    removedGames.set(id, { id, since, row: gap });
    row.replaceWith(gap);
    undo.focus();
  });
  onePressAtATime(undo, async () => {
    await putBack();
    removedGames.delete(id);
    gap.replaceWith(row);
    button.focus();
  });
  row.append(button);
  return row;
}

/**
 * A second removal would find nothing to keep for the undoing.
 * @param {HTMLElement} button
 * @param {() => Promise<void>} work
 */
function onePressAtATime(button, work) {
  let busy = false;
  button.onclick = async () => {
    if (busy) return;
    busy = true;
    await work().catch(toast);
    busy = false;
  };
}
