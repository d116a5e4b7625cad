// The tiles entered so far, as a value. Each edit returns a new hand.

import { tilesOf } from "../tiles.js";

/** @typedef {{tiles: string[], exposed: boolean}} Group */
/** @typedef {{loose: string[], melds: Group[], bonus: string[], tile: string | null}} Hand `tile` won. */
/** @typedef {"tile" | "pair" | "chow" | "pung" | "kong"} Shape */
/** @typedef {{tile: string, meld?: Group, winning?: boolean}} Place One tile, and where it lies. */

/** @type {Hand} */
export const EMPTY = { loose: [], melds: [], bonus: [], tile: null };
export const SUITS = ["123456789m", "123456789p", "123456789s", "1234567z", "12345678f"].map(tilesOf);
export const WINNING_SIZE = 14;

const ORDER = SUITS.flat();
const ALIKE = { tile: 1, pair: 2, pung: 3, kong: 4 };

/** @param {string} tile */
export const isBonus = (tile) => tile[1] === "f";

/** @param {string[]} tiles */
const sorted = (tiles) => [...tiles].sort((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));

/** @param {string[]} tiles */
const spell = (tiles) => tiles.map((tile, at) => (tiles[at + 1]?.[1] === tile[1] ? tile[0] : tile)).join("");

/** @param {Group} meld */
export const spellMeld = ({ tiles, exposed }) => (exposed ? `[${spell(tiles)}]` : `(${spell(tiles)})`);

/**
 * As the server prints it, without the winning tile.
 * @param {Hand} hand
 */
export function notation({ loose, melds, bonus }) {
  return [spell(loose), ...melds.map(spellMeld), spell(bonus)].filter(Boolean).join(" ");
}

/**
 * Null unless it is spelled as the server prints it: reading other spellings is for the server.
 * @param {string} text
 * @param {string | null} tile
 * @returns {Hand | null}
 */
export function readHand(text, tile) {
  const known = (/** @type {string} */ part) => tilesOf(part).filter((each) => ORDER.includes(each));
  const bracketed = /[[(].*?[\])]/g;
  const melds = (text.match(bracketed) ?? []).map((meld) => ({ tiles: known(meld), exposed: meld[0] === "[" }));
  const rest = sorted(known(text.replace(bracketed, " ")));
  const hand = { loose: rest.filter((each) => !isBonus(each)), melds, bonus: rest.filter(isBonus), tile };
  return notation(hand) === text && (tile === null || ORDER.includes(tile)) ? hand : null;
}

/**
 * A kong counts as three tiles, and a bonus tile as none.
 * @param {Hand} hand
 */
export const sizeOf = (hand) => hand.loose.length + 3 * hand.melds.length + (hand.tile ? 1 : 0);

/** @param {Shape} shape */
export const sizeOfShape = (shape) => (shape === "tile" || shape === "pair" ? ALIKE[shape] : 3);

/**
 * The tiles that one tap stands for. A chow runs upwards, as far as the suit allows.
 * @param {Shape} shape
 * @param {string} tile
 * @returns {string[]}
 */
export function tilesOfShape(shape, tile) {
  if (isBonus(tile)) return [tile];
  if (shape !== "chow") return Array(ALIKE[shape]).fill(tile);
  const first = Math.min(Number(tile[0]), 7);
  return tile[1] === "z" ? [] : [0, 1, 2].map((step) => first + step + tile[1]);
}

/**
 * Whether a set of tiles has these to spare.
 * @param {Hand} hand
 * @param {string[]} tiles
 */
export function canAdd(hand, tiles) {
  const all = [...hand.loose, ...hand.melds.flatMap((meld) => meld.tiles), ...hand.bonus, hand.tile, ...tiles];
  const copies = (/** @type {string} */ tile) => all.filter((each) => each === tile).length;
  return tiles.length > 0 && tiles.every((tile) => copies(tile) <= (isBonus(tile) ? 1 : 4));
}

/**
 * Of concealed sets only a kong lies apart from the other tiles.
 * @param {Hand} hand
 * @param {Group} group
 * @returns {Hand}
 */
export function add(hand, group) {
  if (isBonus(group.tiles[0])) return { ...hand, bonus: sorted([...hand.bonus, ...group.tiles]) };
  if (group.exposed || group.tiles.length === 4) return { ...hand, melds: [...hand.melds, group] };
  return { ...hand, loose: sorted([...hand.loose, ...group.tiles]) };
}

/**
 * @param {string[]} tiles
 * @param {string[]} taken
 */
function minus(tiles, taken) {
  const left = [...tiles];
  for (const tile of taken) if (left.includes(tile)) left.splice(left.indexOf(tile), 1);
  return left;
}

/**
 * @param {Hand} hand
 * @param {string[]} tiles Concealed or bonus tiles.
 * @returns {Hand}
 */
export function withoutTiles(hand, tiles) {
  return { ...hand, loose: minus(hand.loose, tiles), bonus: minus(hand.bonus, tiles) };
}

/**
 * @param {Hand} hand
 * @param {Group} meld
 * @returns {Hand}
 */
export function withoutMeld(hand, meld) {
  return { ...hand, melds: hand.melds.filter((each) => each !== meld) };
}

/**
 * The hand with its winning tile back among the others.
 * @param {Hand} hand
 * @returns {Hand}
 */
export function unmarked(hand) {
  return hand.tile ? add({ ...hand, tile: null }, { tiles: [hand.tile], exposed: false }) : hand;
}

/**
 * A set that the winning tile completed was not on the table before it, so it is taken up.
 * @param {Hand} hand
 * @param {Place} place
 * @returns {Hand}
 */
export function wonWith(hand, { tile, meld }) {
  const whole = meld ? add(withoutMeld(hand, meld), { tiles: meld.tiles, exposed: false }) : hand;
  return { ...withoutTiles(unmarked(whole), [tile]), tile };
}

/**
 * The sets among the concealed tiles that this tile could be part of.
 * @param {Hand} hand
 * @param {string} tile
 */
export function setsWith({ loose }, tile) {
  const starts = loose.filter((first, at) => loose[at - 1] !== first && Number(first[0]) <= 7);
  return [tilesOfShape("kong", tile), tilesOfShape("pung", tile), ...starts.map((first) => tilesOfShape("chow", first))]
    .filter((set) => set.includes(tile) && !isBonus(tile))
    .filter((set) => minus(loose, set).length === loose.length - set.length);
}
