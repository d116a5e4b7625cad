// The tables that this browser has a seat at. The server keeps only the tokens' hashes.

import { api, randomKey } from "../api.js";
import { recall, remember } from "../preferences.js";

/** @typedef {{token?: string, host?: string, key?: string, since: number}} Seat */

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
 * The key is kept first, so that a lost answer cannot cost the seat.
 * @param {string} id
 * @param {string} name
 */
export async function sitDown(id, name) {
  const key = mySeats()[id]?.key ?? randomKey();
  keepSeat(id, { key });
  const { token } = await api("POST", `/api/tables/${id}/join`, { body: { name, key } });
  keepSeat(id, { token });
}
