// The order in which a player keeps their own tiles. It touches no DOM.

/**
 * @typedef {object} Kept
 * @property {string} deal Which hand of which table.
 * @property {string} moment Tells one draw from the next.
 * @property {string[]} tiles
 */

const VERSION = 1;
const MOST_DEALS = 8;

export class Order {
  /** @type {Kept | undefined} */
  #kept;
  #deal = "";
  #moment = "";

  /**
   * @param {() => any} read What was written, which outlives a reload.
   * @param {(stored: {version: number, deals: Kept[]}) => void} write
   */
  constructor(read, write) {
    this.read = read;
    this.write = write;
  }

  get isSorted() {
    return !this.#kept;
  }

  /**
   * The tiles as they now stand. Those that have come since go last, and the drawn one after them.
   * @param {{deal: string, moment: string, sorted: string[], drawn: string | null}} hand `sorted` lacks the drawn tile.
   * @param {number} picked Where the tile last picked stands, since of two alike it is the one that left.
   */
  follow({ deal, moment, sorted, drawn }, picked = -1) {
    if (deal !== this.#deal) this.#kept = this.#stored().find((kept) => kept.deal === deal);
    [this.#deal, this.#moment] = [deal, moment];
    const apart = drawn ? [drawn] : [];
    if (!this.#kept) return [...sorted, ...apart];
    if (this.#kept.moment === moment) return inOrderOf(this.#kept.tiles, [...sorted, ...apart]);

    const before = [...this.#kept.tiles];
    const copies = (/** @type {string[]} */ tiles) => tiles.filter((tile) => tile === before[picked]).length;
    if (copies(before) > copies(sorted)) before.splice(picked, 1);
    const tiles = [...inOrderOf(before, sorted), ...apart];
    this.keep(tiles);
    return tiles;
  }

  /** @param {string[] | null} tiles Null goes back to sorted. */
  keep(tiles) {
    this.#kept = tiles ? { deal: this.#deal, moment: this.#moment, tiles } : undefined;
    const others = this.#stored().filter(({ deal }) => deal !== this.#deal);
    this.write({ version: VERSION, deals: [...others, ...(this.#kept ? [this.#kept] : [])].slice(-MOST_DEALS) });
  }

  /** @returns {Kept[]} */
  #stored() {
    const stored = this.read();
    return stored?.version === VERSION ? stored.deals : [];
  }
}

/**
 * @param {string[]} order
 * @param {string[]} held
 */
function inOrderOf(order, held) {
  const rest = [...held];
  const stayed = order.flatMap((tile) => (rest.includes(tile) ? rest.splice(rest.indexOf(tile), 1) : []));
  return [...stayed, ...rest];
}
