// The hands in which a bot may have moved for this browser's seat. It touches no DOM.
//
// A record does not tell who made a seat's moves, and a view tells only that a bot has made more.
// So all hands since the last view are in doubt.

/**
 * @typedef {object} Watch
 * @property {number} hand The first that was not over at the last view.
 * @property {number} stoodIn As the last view had it.
 * @property {number[]} botHands
 */

/** @type {Watch} */
const NEVER_SEEN = { hand: 1, stoodIn: 0, botHands: [] };

/**
 * @param {Watch} watch
 * @param {number} last
 */
function inDoubtUpTo({ hand, botHands }, last) {
  const unseen = Array.from({ length: last - hand + 1 }, (_, at) => hand + at);
  return [...new Set([...botHands, ...unseen])];
}

/**
 * @param {{stood_in?: number, hand_number: number, history: unknown[]}} view The seat's own.
 * @param {Watch} [watch]
 * @returns {Watch}
 */
export function watched({ stood_in = 0, hand_number, history }, watch = NEVER_SEEN) {
  const botHands = stood_in > watch.stoodIn ? inDoubtUpTo(watch, hand_number) : watch.botHands;
  return { hand: history.length + 1, stoodIn: Math.max(stood_in, watch.stoodIn), botHands };
}

/**
 * @param {{players: {away?: boolean}[], history: unknown[]}} view A spectator's will do.
 * @param {number} player
 * @param {Watch} [watch]
 */
export function botHands({ players, history }, player, watch = NEVER_SEEN) {
  return players[player].away ? inDoubtUpTo(watch, history.length) : watch.botHands;
}
