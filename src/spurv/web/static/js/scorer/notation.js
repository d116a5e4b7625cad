// A hand in plain notation. Reading other spellings, and naming faults, is for the server.

import { EMPTY, WINNING_SIZE, add, canAdd, isBonus, sizeOf, sorted, takenUp, tilesOfShape, withoutTiles } from "./hand.js";

/** @typedef {import("./hand.js").Hand} Hand */

const PART = /\[(\d+[mpsz])\]|\((\d+[mpsz])\)|(\d+[mpszf])|\S/g;

/** @param {string[]} tiles */
export const spell = (tiles) => tiles.map((tile, at) => (tiles[at + 1]?.[1] === tile[1] ? tile[0] : tile)).join("");

/** @param {string} run Such as `345p`. */
export const tilesOfRun = (run) => sorted([...run.slice(0, -1)].map((digit) => digit + run.slice(-1)));

/**
 * As the server prints it: the tiles that waited, and the one that won.
 * @param {Hand} hand
 */
export function notation(hand) {
  const { loose, melds, bonus, tile } = takenUp(hand);
  const sets = melds.map(({ tiles, exposed }) => (exposed ? `[${spell(tiles)}]` : `(${spell(tiles)})`));
  return { hand: [spell(loose), ...sets, spell(bonus)].filter(Boolean).join(" "), tile };
}

/**
 * Null unless it is plain notation without a fault.
 * @param {string} text With or without the winning tile.
 * @param {string | null} tile
 * @returns {Hand | null}
 */
export function readHand(text, tile) {
  let hand = EMPTY;
  for (const [, exposed, kong, loose] of text.toLowerCase().matchAll(PART)) {
    const tiles = tilesOfRun(exposed ?? kong ?? loose ?? "");
    if (!canAdd(hand, tiles)) return null;
    const is = (/** @type {import("./hand.js").Shape} */ shape) => tilesOfShape(shape, tiles[0]).join() === tiles.join();
    if (loose) for (const each of tiles) hand = add(hand, { tiles: [each], exposed: false });
    else if (is("kong") || (exposed && (is("pung") || is("chow")))) hand = add(hand, { tiles, exposed: Boolean(exposed) });
    else return null;
  }
  if (tile === null) return hand;
  if (sizeOf(hand) === WINNING_SIZE) hand = withoutTiles(hand, [tile]);
  return canAdd(hand, [tile]) && !isBonus(tile) && sizeOf(hand) !== WINNING_SIZE ? { ...hand, tile } : null;
}
