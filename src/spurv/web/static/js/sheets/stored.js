// How a sheet's unsent changes are kept in the browser.
//
// Version 2 is `sheet.ID.outbox`: `{version, items}`. Version 1 is two lists, `sheet.ID.waiting`
// and `sheet.ID.refused`, of changes to single boxes, which are gathered here into whole hands.

import { asAnswered, isBlank, isComplete } from "./boxes.js";
import { handOf } from "./pending.js";

/** @typedef {import("./fields.js").View} View */
/** @typedef {import("./pending.js").Change} Change */
/** @typedef {import("./pending.js").Item} Item */
/** @typedef {{recall: (name: string, fallback: any) => any, remember: (name: string, value: unknown) => void}} Storage */
/** @typedef {{read: () => Item[], write: (items: Item[]) => void}} Store */
/** @typedef {{change: Change & {key: string}, code?: string, message?: string}} OldItem */

const VERSION = 2;
const OLD_CLASHES = ["changed_meanwhile", "hand_gone", "earlier_hand_open"];

/**
 * @param {string} id
 * @param {View} view
 * @param {Storage} storage
 * @returns {Store}
 */
export function openStore(id, view, { recall, remember }) {
  const read = () => recall(`sheet.${id}.outbox`, { items: [] }).items;
  const write = (/** @type {Item[]} */ items) => remember(`sheet.${id}.outbox`, { version: VERSION, items });
  const refused = recall(`sheet.${id}.refused`, []);
  const waiting = recall(`sheet.${id}.waiting`, []).map((/** @type {Change} */ change) => ({ change }));
  if (refused.length || waiting.length) {
    write([...read(), ...byHand(refused, view), ...byHand(waiting, view)]);
    for (const list of ["refused", "waiting"]) remember(`sheet.${id}.${list}`, []);
  }
  return { read, write };
}

/**
 * @param {OldItem[]} old
 * @param {View} view
 */
function byHand(old, view) {
  /** @type {Item[]} */
  const items = [];
  for (const { change: { key, ...change }, code, message = "" } of old) {
    const refusal = code ? { status: OLD_CLASHES.includes(code) ? 409 : 422, code, message } : undefined;
    if (change.action !== "write" && change.action !== "save") {
      items.push({ key, change, refusal });
      continue;
    }
    const begun = items.findLast((item) => item.change.hand === change.hand && item.change.action === "fill" && !item.change.save);
    const { were, now } = begun?.change ?? {};
    const hand = { action: "fill", hand: change.hand, were: { ...change.were, ...were }, now: { ...now, ...change.now }, save: change.action === "save" };
    // The old key may have been used, for what is now only a part of the change.
    if (begun) begun.change = hand;
    else items.push({ key: `${key}-${VERSION}`, change: hand, refusal });
  }
  return items.map((item) => (item.change.action === "fill" ? { ...item, change: madeWhole(item.change, view) } : item));
}

/**
 * The boxes that the phone did not touch were not kept, so those of the sheet stand in if need be.
 * @param {Change} change
 * @param {View} view
 * @returns {Change}
 */
function madeWhole(change, view) {
  const { hand, were = {}, now = {}, save } = change;
  const theirs = handOf(view, hand)?.fields;
  if (!save && hand !== view.next.id && !isBlank(were)) {
    return theirs ? { action: "correct", hand, were: { ...theirs, ...were }, now: asAnswered({ ...theirs, ...now }, view) } : { action: "write", hand, were, now };
  }
  const rest = isComplete(asAnswered(now, view), view) ? {} : theirs;
  const whole = { ...rest, ...now };
  return { ...change, were: { ...rest, ...were }, now: save ? asAnswered(whole, view) : whole };
}
