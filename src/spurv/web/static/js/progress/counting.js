// Counts the hands that this browser's tables have finished since it last looked.

import { api, Refusal } from "../api.js";
import { findSeat, mySeats } from "../table/seats.js";
import { addHand, leaveOut } from "./history.js";
import { changeProgress, readProgress } from "./stored.js";

/**
 * A table that cannot be read now is tried again next time.
 * @param {() => void} onHand
 * @returns {Promise<Error[]>} One for each such table.
 */
export async function countNewHands(onHand) {
  const { closed } = readProgress();
  const seats = Object.entries(mySeats()).filter(([table, seat]) => seat.token && !closed.includes(table));
  const problems = [];
  for (const [table, { since }] of seats.sort(([, one], [, other]) => one.since - other.since)) {
    try {
      await countTable(table, since, onHand);
    } catch (error) {
      if (error instanceof Refusal && error.status === 404) changeProgress((progress) => leaveOut(progress, table));
      else problems.push(/** @type {Error} */ (error));
    }
  }
  return problems;
}

/**
 * @param {string} table
 * @param {number} since
 * @param {() => void} onHand
 */
async function countTable(table, since, onHand) {
  const path = `/api/tables/${encodeURIComponent(table)}`;
  const { history, over } = await api("GET", `${path}/view`); // with the token, it would take the seat back from its bot
  const counted = Object.keys(readProgress().games[table]?.hands ?? {}).length;
  if (counted < history.length) {
    const [text, player] = await Promise.all([api("GET", `${path}/record`), findSeat(table)]);
    for (let hand = counted + 1; player !== null && hand <= history.length; hand++) {
      const judged = await api("POST", `/api/records/mistakes?hand=${hand}&player=${player}`, { body: new Blob([text]) });
      changeProgress((progress) => addHand(progress, { table, since, hand }, judged));
      onHand();
    }
  }
  if (over) changeProgress((progress) => leaveOut(progress, table));
}
