// What it takes to count a table's finished hands. It is kept for a table whose seat is given up.

import { api } from "../api.js";
import { recall, remember } from "../preferences.js";
import { isOnDevice } from "../site.js";
import { botHands } from "../table/bot-hands.js";
import { findSeat, mySeats } from "../table/seats.js";

/** @typedef {{since: number, player: number, hands: number, botHands: number[], over: boolean}} Played */

const STORED_AS = "uncounted.1";

/** By table. @returns {Record<string, Played>} */
export const uncounted = () => recall(STORED_AS, {});

/**
 * Null where this browser has no seat.
 * @param {string} table
 * @returns {Promise<Played | null>}
 */
export async function playedAt(table) {
  const asked = api("GET", `/api/tables/${encodeURIComponent(table)}/view`); // with the token, it would take the seat back from its bot
  const [view, player] = await Promise.all([asked, findSeat(table)]);
  const seat = mySeats()[table];
  if (player === null || !seat) return null;
  return { since: seat.since, player, hands: view.history.length, botHands: botHands(view, player, seat.watch), over: view.over };
}

/**
 * Call it before the seat is forgotten. A game on the device is deleted, which leaves nothing to count.
 * @param {string} table
 */
export async function countLater(table) {
  const played = isOnDevice(table) || !mySeats()[table]?.token ? null : await playedAt(table);
  if (played?.hands) remember(STORED_AS, { ...uncounted(), [table]: played });
}

/** @param {string} table */
export function noteCounted(table) {
  const kept = uncounted();
  if (!(table in kept)) return;
  delete kept[table];
  remember(STORED_AS, kept);
}
