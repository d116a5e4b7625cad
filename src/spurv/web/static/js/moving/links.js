// Seats as a link's fragment, which a browser sends to no server. It touches no DOM.
//
// The fragment is `seats1.COUNT`, and then `-ID.SINCE.TOKEN` for each seat, with `.HOST` for a host.

/** @typedef {import("../table/seats.js").Seat} Seat */
/** @typedef {Record<string, Seat>} Seats */

const HEAD = /^seats1\.(\d{1,6})$/;
const ENTRY = /^([a-z0-9]{14})\.([0-9a-z]{1,9})\.([0-9a-f]{40})(?:\.([0-9a-f]{40}))?$/;
/** A phone's camera reads this many from another phone's screen. */
const IN_ONE_CODE = 6;

/**
 * The seats that a link can carry, newest first. A game that is played on the device is not among them.
 * @param {Seats} seats
 */
export function movable(seats) {
  const entries = Object.entries(seats).sort(([, one], [, other]) => other.since - one.since);
  return entries.filter((entry) => ENTRY.test(spelt(entry)));
}

/** @param {[string, Seat]} entry */
function spelt([id, { since, token, host }]) {
  return [id, Math.round(since).toString(36), token ?? "none", host].filter(Boolean).join(".");
}

/** @param {[string, Seat][]} entries */
export function fragmentOf(entries) {
  return [`seats1.${entries.length}`, ...entries.map(spelt)].join("-");
}

/** @param {[string, Seat][]} entries */
export function fragmentsForCodes(entries) {
  return Array.from({ length: Math.ceil(entries.length / IN_ONE_CODE) }, (_, part) => fragmentOf(entries.slice(part * IN_ONE_CODE, (part + 1) * IN_ONE_CODE)));
}

/**
 * Adds a link's seats to a device's own, which always stay. Null if the fragment is not such a link.
 * @param {Seats} own
 * @param {string} fragment
 */
export function merged(own, fragment) {
  if (!fragment.startsWith("seats")) return null;
  const [head, ...texts] = fragment.split("-");
  const count = HEAD.exec(head)?.[1];
  const entries = count ? texts.map((text) => ENTRY.exec(text)).filter((found) => found !== null) : [];
  const outcome = { seats: { ...own }, added: 0, known: 0, clashing: 0, damaged: Number(count) !== entries.length };
  for (const [, id, since, token, host] of entries) {
    const kept = outcome.seats[id];
    if (kept?.token && kept.token !== token) {
      outcome.clashing++;
      continue;
    }
    outcome[kept?.token ? "known" : "added"]++;
    outcome.seats[id] = { ...(host && { host }), ...(kept ?? { since: parseInt(since, 36) }), token };
  }
  return outcome;
}
