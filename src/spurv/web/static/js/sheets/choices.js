// Two versions of one hand, and what each choice between them comes to.

import { asAnswered, isBlank, isComplete, same } from "./boxes.js";
import { FAULTY, changedBoxes, handOf, openHand } from "./pending.js";

/** @typedef {import("./fields.js").Hand} Hand */
/** @typedef {import("./fields.js").View} View */
/** @typedef {import("./pending.js").Change} Change */
/** @typedef {import("./pending.js").Item} Item */
/** @typedef {"keep" | "mine" | "add"} Choice */

const CLASH = 409;

/**
 * The sheet's version. For a new hand whose like was removed, it is the one that took the place.
 * @param {Change} change
 * @param {View} view
 * @returns {Hand | undefined}
 */
export function theirsOf({ action, hand }, view) {
  if (action === "insert") return undefined;
  const follows = (/** @type {Hand} */ { id }) => !id.startsWith("+") && Number(id) > Number(hand);
  return handOf(view, hand) ?? (action === "fill" ? [...view.hands, view.next].find(follows) : undefined);
}

/**
 * The waiting hands that come after all of the sheet's, in order.
 * @param {Item[]} items
 * @param {View} view
 */
export const newHands = (items, view) =>
  items.filter(({ change }) => change.action === "add" || (change.save && (Number(change.hand) >= Number(view.next.id) || theirsOf(change, view) === view.next)));

/** @type {(hand: Hand, view: View) => import("./fields.js").Fields} */
export const answersOf = (hand, view) => (hand === view.next ? hand.fields : asAnswered(hand.fields, view));

/**
 * This phone's version: a whole hand, unless it only differs about some boxes of the sheet's.
 * @param {Change} change
 * @param {View} view
 */
export function mineOf(change, view) {
  const [{ now = {} }, theirs] = [change, theirsOf(change, view)];
  const otherOutcome = now.outcome && !same(now.outcome, theirs?.fields.outcome);
  const whole = change.action !== "fill" || change.save || otherOutcome || isComplete(now, view);
  return whole ? now : { ...(theirs && answersOf(theirs, view)), ...changedBoxes(change) };
}

/**
 * @param {Item} item
 * @param {View} view
 * @returns {Choice[]}
 */
export function choicesFor({ change, refusal }, view) {
  if (refusal?.status !== CLASH) return ["keep"];
  const theirs = theirsOf(change, view);
  if (change.action === "remove") return theirs && theirs !== view.next ? ["keep", "mine"] : ["keep"];
  if (!change.now) return ["keep"];
  return theirs ? ["keep", "mine", "add"] : ["keep", "add"];
}

/** @type {(item: Item) => boolean} */
export const canBeMended = ({ change, refusal }) => refusal?.status === FAULTY && Boolean(change.now) && (change.action !== "fill" || Boolean(change.save));

/**
 * @param {Item[]} items
 * @param {Item} item
 * @param {Choice} choice
 * @param {View} view
 * @param {string} key For what is sent in the item's place.
 * @returns {Item[]}
 */
export function withChoice(items, item, choice, view, key) {
  const at = items.findIndex((each) => each.key === item.key);
  const { change } = item;
  const instead = choice === "mine" ? replacing(change, view) : choice === "add" ? adding(change, items, view) : null;
  const later = items.slice(at + 1).map((each) => (change.save ? renumbered(each, change, instead, view) : each));
  return [...items.slice(0, at), ...(instead ? [{ key, change: instead }] : []), ...later];
}

/** @type {(change: Change, view: View) => Change} */
function replacing(change, view) {
  const { id: hand, fields: were } = /** @type {Hand} */ (theirsOf(change, view));
  if (change.action === "remove") return { ...change, were };
  const now = mineOf(change, view);
  return hand === view.next.id ? { action: "fill", hand, were, now, save: Boolean(change.save) } : { action: "correct", hand, were, now };
}

/** @type {(change: Change, items: Item[], view: View) => Change} */
function adding(change, items, view) {
  const { now = {} } = change;
  if (change.save && isBlank(view.next.fields)) return { action: "fill", hand: view.next.id, were: {}, now, save: true };
  if (change.action !== "fill" || change.save || isComplete(now, view)) return { action: "add", now };
  const open = Number(openHand(items, view));
  return { action: "fill", hand: String(open === Number(change.hand) ? open + 1 : open), were: {}, now };
}

/**
 * The hands that this phone entered after a disputed one go on following it, wherever it ends up.
 * @param {Item} item
 * @param {Change} disputed
 * @param {Change | null} instead
 * @param {View} view
 * @returns {Item}
 */
function renumbered(item, disputed, instead, view) {
  const [id, from, next] = [item.change.hand, disputed.hand, view.next.id].map(Number);
  if (item.change.action !== "fill" || item.sent || id <= from) return item;
  const place = Number(theirsOf(disputed, view)?.id ?? next);
  const isAdded = instead?.action === "add" || (instead && Number(instead.hand) !== place);
  // Those that the sheet has versions of are still compared with them.
  const pastAdded = instead?.save && id >= next ? id + 1 : id;
  const leftEmpty = !instead && place === next && isBlank(view.next.fields);
  const moved = isAdded ? pastAdded : id + place - from - Number(leftEmpty);
  return moved === id ? item : { key: item.key, change: { ...item.change, hand: String(moved), were: {} } };
}
