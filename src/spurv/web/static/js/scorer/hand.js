// The tiles entered so far, as a value. Each edit returns a new hand.

/** @typedef {{tiles: string[], exposed: boolean, won?: string}} Group `won` is the winning tile, if it lies here. */
/**
 * The tiles as they lie. Marking the winning tile never changes a set, so the mark can be moved.
 * @typedef {object} Hand
 * @property {string[]} loose
 * @property {Group[]} melds
 * @property {string[]} bonus
 * @property {string | null} tile The winning tile, unless it lies in a meld.
 * @property {boolean} [wasWhole] Tiles were taken from all 14, so the last one added need not have won.
 */
/** @typedef {"tile" | "pair" | "chow" | "pung" | "kong"} Shape */
/** @typedef {{tile: string, meld?: Group, winning?: boolean}} Place One tile, and where it lies. */

/** @type {Hand} */
export const EMPTY = { loose: [], melds: [], bonus: [], tile: null };
export const SUITS = Object.entries({ m: 9, p: 9, s: 9, z: 7, f: 8 }).map(([suit, length]) => Array.from({ length }, (_, at) => at + 1 + suit));
export const WINNING_SIZE = 14;

const ORDER = SUITS.flat();
const ALIKE = { tile: 1, pair: 2, pung: 3, kong: 4 };

/** @param {string} tile */
export const isBonus = (tile) => tile[1] === "f";

/** @param {string[]} tiles */
export const sorted = (tiles) => [...tiles].sort((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));

/**
 * A kong counts as three tiles, and a bonus tile as none.
 * @param {Hand} hand
 */
export const sizeOf = (hand) => hand.loose.length + 3 * hand.melds.length + (hand.tile ? 1 : 0);

/** @param {Shape} shape */
export const sizeOfShape = (shape) => (shape === "tile" || shape === "pair" ? ALIKE[shape] : 3);

/** @param {Hand} hand */
export const winningMeld = (hand) => hand.melds.find((meld) => meld.won);

/** @param {Hand} hand */
export const winningTile = (hand) => hand.tile ?? winningMeld(hand)?.won ?? null;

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
  return tiles.length > 0 && tiles.every((tile) => ORDER.includes(tile) && copies(tile) <= (isBonus(tile) ? 1 : 4));
}

/**
 * Of concealed sets only a kong lies apart from the other tiles.
 * @param {Hand} hand
 * @param {Group} group
 * @returns {Hand}
 */
export function add(hand, group) {
  const { tiles, exposed, won } = group;
  if (isBonus(tiles[0])) return { ...hand, bonus: sorted([...hand.bonus, ...tiles]) };
  if (exposed || tiles.length === 4) return { ...hand, melds: [...hand.melds, group] };
  return { ...hand, loose: sorted([...hand.loose, ...minus(tiles, won ? [won] : [])]), tile: won ?? hand.tile };
}

/**
 * After a tap on the keypad. A fourteenth tile that is entered singly won, unless it mends a slip.
 * @param {Hand} hand
 * @param {Group} group
 */
export function keyed(hand, group) {
  const [first] = group.tiles;
  const completes = group.tiles.length === 1 && sizeOf(hand) === WINNING_SIZE - 1;
  return add(hand, completes && !hand.wasWhole && !winningTile(hand) ? { ...group, won: first } : group);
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
 * The same tiles, with none marked as winning.
 * @param {Hand} hand
 * @returns {Hand}
 */
export function unmarked(hand) {
  const melds = hand.melds.map(({ tiles, exposed }) => ({ tiles, exposed }));
  return { ...hand, loose: hand.tile ? sorted([...hand.loose, hand.tile]) : hand.loose, melds, tile: null };
}

/**
 * @param {Hand} hand
 * @param {Place} place
 * @returns {Hand}
 */
export function wonWith(hand, { tile, meld }) {
  const plain = unmarked(hand);
  if (!meld) return { ...withoutTiles(plain, [tile]), tile };
  return { ...plain, melds: plain.melds.map((each, at) => (hand.melds[at] === meld ? { ...each, won: tile } : each)) };
}

/**
 * The hand as it is scored: a set that the winning tile completed was not on the table before it.
 * @param {Hand} hand
 */
export function takenUp(hand) {
  const meld = winningMeld(hand);
  return meld ? add(withoutMeld(hand, meld), { ...meld, exposed: false }) : hand;
}

/**
 * The reverse of `takenUp`, if the winning tile and the concealed ones make this set.
 * @param {Hand} hand
 * @param {string[]} tiles
 */
export function laidDown(hand, tiles) {
  const plain = unmarked(hand);
  if (!hand.tile || tiles.length !== 3 || !setsWith(plain, hand.tile).some((set) => set.join() === tiles.join())) return hand;
  return add(withoutTiles(plain, tiles), { tiles, exposed: true, won: hand.tile });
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
