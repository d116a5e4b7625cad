// What can be done with a tile that has been entered.

import { WINNING_SIZE, add, isBonus, setsWith, sizeOf, unmarked, winningMeld, withoutMeld, withoutTiles, wonWith } from "./hand.js";

/** @typedef {import("./hand.js").Hand} Hand */
/** @typedef {import("./hand.js").Place} Place */
/** @typedef {[label: string, result: Hand]} Mend */

/** @param {Place} place */
export const couldWin = ({ tile, meld }) => !isBonus(tile) && meld?.tiles.length !== 4;

/**
 * @param {import("./hand.js").Group} meld
 * @returns {Place[]}
 */
export const placesIn = (meld) => meld.tiles.map((tile, at) => ({ tile, meld, winning: at === meld.tiles.lastIndexOf(meld.won ?? "") }));

/**
 * The mends at a place, as rows: the tiles concerned, and what can be done with them.
 * @param {Hand} hand
 * @param {Place} place
 * @param {boolean} mayWin
 * @returns {[string[], Mend[]][]}
 */
export function mendsAt(hand, place, mayWin) {
  const { tile, meld, winning } = place;
  const whole = sizeOf(hand) === WINNING_SIZE;
  /** @type {(rest: Hand) => Mend} */
  const remove = (rest) => ["remove", { ...rest, wasWhole: sizeOf(rest) > 0 && (hand.wasWhole || (whole && !isBonus(tile))) }];
  /** @type {Mend[]} */
  const mark = winning ? [["unmark", unmarked(hand)]] : mayWin && whole && couldWin(place) ? [["mark", wonWith(hand, place)]] : [];
  if (meld) {
    const rest = withoutMeld(hand, meld);
    const turned = add(rest, { ...meld, exposed: !meld.exposed });
    /** @type {[string[], Mend[]][]} */
    const rows = [[meld.tiles, [[meld.exposed ? "conceal" : "expose", turned], remove(rest)]], [[tile], mark]];
    return meld === winningMeld(hand) ? rows.reverse() : rows;
  }
  if (winning) return [[[tile], [...mark, ["remove", { ...hand, tile: null, wasWhole: !whole && hand.wasWhole }]]]];
  /** @type {[string[], Mend[]][]} */
  const sets = setsWith(hand, tile).map((tiles) => {
    const rest = withoutTiles(hand, tiles);
    /** @type {Mend[]} */
    const declare = tiles.length === 4 ? [["declare", add(rest, { tiles, exposed: false })]] : [];
    return [tiles, [...declare, ["expose", add(rest, { tiles, exposed: true })], remove(rest)]];
  });
  return [[[tile], [...mark, remove(withoutTiles(hand, [tile]))]], ...sets];
}
