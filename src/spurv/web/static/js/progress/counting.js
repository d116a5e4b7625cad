// Counts the hands that this browser's tables have finished since it last looked.

import { api, Refusal } from "../api.js";
import { mySeats } from "../table/seats.js";
import { addHand, leaveOut } from "./history.js";
import { changeProgress, isStored, readProgress } from "./stored.js";
import { noteCounted, playedAt, uncounted } from "./uncounted.js";

/**
 * A table that cannot be read now is tried again next time.
 * @param {() => void} onHand
 * @returns {Promise<Error[]>} One for each such table.
 */
export async function countNewHands(onHand) {
  const [{ closed }, givenUp] = [readProgress(), uncounted()];
  const seats = Object.fromEntries(Object.entries(mySeats()).filter(([, seat]) => seat.token));
  const problems = [];
  for (const [table] of Object.entries({ ...givenUp, ...seats }).sort(([, one], [, other]) => one.since - other.since)) {
    try {
      const played = closed.includes(table) ? null : ((table in seats && (await playedAt(table))) || givenUp[table]);
      if (played) await countTable(table, played, onHand);
      if (isStored()) noteCounted(table);
    } catch (error) {
      if (error instanceof Refusal && error.status === 404) changeProgress((progress) => leaveOut(progress, table));
      else problems.push(/** @type {Error} */ (error));
    }
  }
  return problems;
}

/**
 * @param {string} table
 * @param {import("./uncounted.js").Played} played
 * @param {() => void} onHand
 */
async function countTable(table, { since, player, hands, botHands, over }, onHand) {
  const counted = Object.keys(readProgress().games[table]?.hands ?? {}).length;
  if (counted < hands) {
    const body = new Blob([await api("GET", `/api/tables/${encodeURIComponent(table)}/record`)]);
    for (let hand = counted + 1; hand <= hands; hand++) {
      const judged = await api("POST", `/api/records/mistakes?hand=${hand}&player=${player}`, { body });
      changeProgress((progress) => addHand(progress, { table, since, hand, byBot: botHands.includes(hand) }, judged));
      onHand();
    }
  }
  if (over) changeProgress((progress) => leaveOut(progress, table));
}
