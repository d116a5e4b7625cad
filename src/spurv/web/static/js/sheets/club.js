// What a club's sheet says about its club: where it belongs, whom it counts for, and if it is closed.

import { Live } from "../api.js";
import { clockNode } from "../clubs/clock.js";
import { titleOf } from "../clubs/wording.js";
import { html } from "../dom.js";
import { words } from "../words.js";

/**
 * @typedef {object} Belonging
 * @property {string} id
 * @property {string} name
 * @property {number} number The club's.
 * @property {Place | null} table Null if the sheet does not count.
 */
/** @typedef {{evening: import("../clubs/types.js").About, round: number, number: number, counts_for: (string | null)[], closed: boolean, changed_since_closing: boolean, clock: import("../clubs/types.js").Clock | null}} Place */

let isFollowed = false;

/**
 * Closing a sheet or starting the clock changes only the club, so the page listens to that too.
 * @param {import("./outbox.js").Outbox} sheet
 */
export function followClub(sheet) {
  if (isFollowed || !sheet.told.club) return;
  isFollowed = true;
  const heard = (/** @type {{number?: number}} */ { number }) => number && number !== sheet.told.club?.number && sheet.sync(true);
  new Live(`/api/clubs/${sheet.told.club.id}/live`, () => "", heard, () => {});
}

/** @param {import("./outbox.js").Outbox} sheet */
export function clubNodes({ id, token, connected, told: { club, names } }) {
  if (!club) return [];
  const { table } = club;
  // A table's own link reads its club too.
  const href = `/clubs/${club.id}${table ? `?evening=${table.evening.id}` : ""}${token && table?.round !== 0 ? `#${id}.${token}` : ""}`;
  const seat = table?.round ? [words("club-sheets.seat", table)] : [];
  const where = table && html("small", {}, [titleOf(table.evening), ...seat].join(" · "));
  const others = (table?.counts_for ?? []).map((member, player) => member !== names[player] && words(member ? "club-sheets.counts_for" : "club-sheets.counts_for_nobody", { name: names[player], member }));
  const state = !table ? "not_counted" : table.changed_since_closing ? "changed_since_closing" : table.closed && "closed";
  return [
    html("div", { class: "club-line" }, html("a", { href }, html("b", {}, club.name), where), connected && table?.clock && !table.closed && clockNode(table.clock)),
    others.some(Boolean) && html("p", { class: "small muted" }, others.filter(Boolean).join(" ")),
    state && html("p", { class: state === "closed" ? "notice" : "notice error", role: "status" }, words(`club-sheets.${state}`)),
  ];
}
