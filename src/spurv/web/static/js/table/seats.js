// The tables that this browser has a seat at. The server keeps only the tokens' hashes.

import { api, randomKey } from "../api.js";
import { recall, remember } from "../preferences.js";

/** @typedef {{token?: string, host?: string, key?: string, since: number, watch?: import("./bot-hands.js").Watch} & import("./own-moves.js").Tally} Seat */

const MOST_TRIED = 200;

/** @returns {Record<string, Seat>} */
export function mySeats() {
  return recall("tables", {});
}

/**
 * @param {string} id
 * @param {Partial<Seat> | null} fields Null forgets the table.
 */
export function keepSeat(id, fields) {
  const seats = mySeats();
  if (fields) seats[id] = { ...(seats[id] ?? { since: Date.now() }), ...fields };
  else delete seats[id];
  remember("tables", seats);
}

/**
 * This browser's player at a table, or null. A rematch has the tokens of the game before it, so a
 * seat may be found under another table's id.
 * @param {string} id
 * @returns {Promise<number | null>}
 */
export async function findSeat(id) {
  const [kept, all] = [mySeats()[id], Object.values(mySeats())];
  const seats = kept?.token ? [kept] : all.filter((seat) => seat.token).sort((one, other) => other.since - one.since).slice(0, MOST_TRIED);
  if (seats.length === 0) return null;
  const { token, player } = await api("POST", `/api/tables/${encodeURIComponent(id)}/recognise`, { body: { tokens: seats.map((seat) => seat.token) } });
  if (token && !kept?.token) keepSeat(id, { token, host: seats.find((seat) => seat.token === token)?.host, known: 0 });
  return player;
}

/**
 * The key is kept first, so that a lost answer cannot cost the seat.
 * @param {string} id
 * @param {string} name
 */
export async function sitDown(id, name) {
  const key = mySeats()[id]?.key ?? randomKey();
  keepSeat(id, { key });
  const { token } = await api("POST", `/api/tables/${id}/join`, { body: { name, key } });
  keepSeat(id, { token, known: 0 });
}
