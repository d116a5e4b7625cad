// What a phone has entered and the sheet does not have yet, in order, and with one item for a hand.

import { differing, only, same } from "./boxes.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./fields.js").View} View */
/** @typedef {{action: string, hand?: string, were?: Fields, now?: Fields, save?: boolean, [more: string]: unknown}} Change */
/** @typedef {{status: number, code: string, message: string}} Refused */
/**
 * @typedef {object} Item
 * @property {string} key
 * @property {Change} change
 * @property {boolean} [sent] It may have reached the server, so it must go again just as it is.
 * @property {string} [amends] The key of the waiting hand that it corrects.
 * @property {Refused} [refusal] It stays until its author decides.
 */

/** The status of a change that is wrong in itself, whatever others did. */
export const FAULTY = 422;

/** @type {(view: View, id: string | undefined) => import("./fields.js").Hand | undefined} */
export const handOf = (view, id) => (view.next.id === id ? view.next : view.hands.findLast((hand) => hand.id === id));

/** @type {(item: Item) => boolean} Whether it does more than fill in the open hand. */
export const isStep = ({ change }) => change.action !== "fill" || Boolean(change.save);

/** @type {(change: Change) => Fields} */
export const changedBoxes = ({ were = {}, now = {} }) => only(now, differing(were, now));

/**
 * Joins a change to the last one of its hand, if that can still be altered.
 * @param {Item[]} items
 * @param {Item} item
 * @returns {Item[]}
 */
export function withItem(items, item) {
  const { change } = item;
  const last = items.findLast((each) => each.change.hand === change.hand);
  const continues = change.action === "fill" || (change.action === "correct" && same(change.were, last?.change.now));
  if (!last || last.sent || last.change.save || last.change.action !== change.action || !continues) return [...items, item];
  const [first, boxes] = [last.change.were ?? {}, changedBoxes(last.change)];
  const filled = { were: { ...change.were, ...only(first, Object.keys(boxes)) }, now: { ...change.now, ...boxes, ...changedBoxes(change) } };
  const joined = { ...change, ...(change.action === "fill" ? filled : { were: first }) };
  const refusal = last.refusal?.status === FAULTY ? undefined : last.refusal;
  return items.map((each) => (each === last ? { ...last, change: joined, refusal } : each));
}

/**
 * A hand that was corrected while it waited goes as one, so that a dispute is about its last version.
 * @param {Item[]} items
 */
export function withAmendsFolded(items) {
  const folded = items.filter(({ sent, refusal, amends }) => !sent && !refusal && items.some((each) => each.key === amends && !each.sent));
  return items
    .filter((item) => !folded.includes(item))
    .map((item) => {
      const last = folded.findLast(({ amends }) => amends === item.key);
      return last ? { ...item, change: { ...item.change, now: last.change.now } } : item;
    });
}

/**
 * Marks an item as refused. What has been entered for its hand meanwhile joins it.
 * @param {Item[]} items
 * @param {string} key
 * @param {Refused} refusal
 */
export function withRefusal(items, key, refusal) {
  const marked = items.map((item) => (item.key === key ? { key, change: item.change, refusal } : item));
  return withAmendsFolded(marked).reduce((joined, item) => (item.sent || item.refusal ? [...joined, item] : withItem(joined, item)), /** @type {Item[]} */ ([]));
}

/** @type {(item: Item, view: View) => boolean} */
export const needsChoice = ({ refusal, change }, view) =>
  refusal !== undefined && (refusal.code !== "earlier_hand_open" || Number(change.hand) > Number(view.next.id));

/**
 * A new hand waits for those that were entered before it, since they decide who is East in it.
 * @param {Change} earlier
 * @param {Change} later
 * @param {View} view
 */
export function holdsBack(earlier, later, view) {
  if (later.hand !== undefined && earlier.hand === later.hand) return true;
  if (later.action !== "fill") return false;
  // An undo can open a hand again, and that one then comes first.
  if (earlier.save) return Number(earlier.hand) <= Math.max(Number(view.next.id), Number(later.hand));
  return earlier.action === "add" || earlier.action === "correct";
}

/** @type {(items: Item[], view: View) => Item | undefined} */
export const nextToSend = (items, view) =>
  items.find((item) => item.sent) ??
  items.find((item, at) => !needsChoice(item, view) && !items.slice(0, at).some(({ change }) => holdsBack(change, item.change, view)));

/**
 * A hand as this phone shows it. A saved hand is the sheet's for as long as it is disputed.
 * @param {Item[]} items
 * @param {View} view
 * @param {string} id
 * @returns {Fields}
 */
export function fieldsOf(items, view, id) {
  let fields = handOf(view, id)?.fields ?? {};
  const isSaved = view.hands.some((hand) => hand.id === id);
  for (const { change, refusal } of items.filter((item) => item.change.hand === id)) {
    if (isSaved && change.action === "correct" && !refusal) fields = change.now ?? {};
    if (!isSaved && change.action === "fill") fields = change.save || refusal ? (change.now ?? {}) : { ...fields, ...changedBoxes(change) };
  }
  return fields;
}

/**
 * The id of the hand that this phone is to fill in, past those that it has saved and not sent.
 * @param {Item[]} items
 * @param {View} view
 */
export function openHand(items, view) {
  const saved = items.filter(({ change }) => change.save).map(({ change }) => Number(change.hand));
  let id = Number(view.next.id);
  while (saved.includes(id)) id++;
  return String(id);
}
