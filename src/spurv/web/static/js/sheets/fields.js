// What the server tells of a sheet, and the parts of a hand in words.

import { FLAGS } from "../scorer/entry.js";
import { signed, words } from "../words.js";
import { lacksSource, unscored } from "./boxes.js";

/** @typedef {{score?: number, hand?: string, win?: import("../scorer/scorer.js").Win, size?: string, claimed_kongs?: string, dealt_ready?: boolean}} Entry */
/** @typedef {Record<string, any>} Fields `outcome`, `giver`, `drawn`, `net`, `note`, `pays_for_all`, `fellow_offenders`, `misnamed`, and an Entry or null in `entry0` to `entry3`. */
/** @typedef {{from: number, to: number, amount: number, flat?: boolean}} Payment A `flat` one is not doubled for East. */
/** @typedef {{by: number, to: number, claim: string}} Misnaming */
/** @typedef {{number: number, action: string, hand: number}} Step */
/** @typedef {{code: string, message: string}} Remark */
/**
 * @typedef {object} Hand
 * @property {string} id
 * @property {number} number
 * @property {number} game
 * @property {boolean} starts_game
 * @property {string} round
 * @property {string[]} seats
 * @property {Fields} fields
 * @property {(number | null)[]} scores
 * @property {Payment[]} debts
 * @property {Payment[]} [netted] Only for a hand that is being filled in.
 * @property {number[]} net
 * @property {Remark[]} faults
 * @property {Remark[]} warnings
 */
/**
 * @typedef {object} View
 * @property {number} number
 * @property {string[]} names
 * @property {number[]} seating The players, in the order of play.
 * @property {string} rules
 * @property {boolean} east_doubles
 * @property {boolean} mistakes Whether the rules know short, long and false hands.
 * @property {boolean} losers_score
 * @property {boolean} giver_pays
 * @property {{pays_for_all: boolean, shared_false_calls: boolean, misnamed: Record<string, number>, misnamed_win: string | false, most: number}} [penalties] Those that the rules have.
 * @property {number[]} totals
 * @property {number[]} places
 * @property {Payment[]} payments
 * @property {number[][]} history
 * @property {number[]} history_hands
 * @property {{number: number, hands: number, totals: number[], places: number[], over: boolean}[]} games
 * @property {Hand[]} hands
 * @property {Hand} next
 * @property {Step | null} undo
 * @property {Step | null} redo
 * @property {{kept: number}} [basis] With it, the engine can go on from the last `kept` hands.
 * @property {import("./club.js").Belonging} [club]
 * @property {{id: string, token: string} | null} [moved] The shared sheet that one of this device's has become.
 */

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1).replace(/\.?$/, ".");

/**
 * Which boxes are still empty, in words, or "" if none is. Whether the hand can stand, the server says.
 * @param {Fields} fields
 * @param {View} view
 */
export function stillEmpty(fields, view) {
  if (!fields.outcome && !fields.net) return words("sheets.form.who_won");
  const names = unscored(fields, view).map((player) => view.names[player]);
  if (names.length) return words("sheets.form.waiting_for", { names: names.join(", ") });
  return lacksSource(fields, view) ? words("sheets.form.which_source") : "";
}

/** @type {(field: string, names: string[]) => string} */
export const labelOf = (field, names) => (field.startsWith("entry") ? names[Number(field.slice(-1))] : words(`sheets.form.${field}`));

/**
 * @param {string} field
 * @param {any} value
 * @param {string[]} names
 * @returns {string}
 */
export function textOf(field, value, names) {
  if (field === "giver") return names[value] ?? words("sheets.form.wall");
  if (field === "pays_for_all") return names[value] ?? words("sheets.form.nobody");
  if (!value) return words("sheets.form.empty");
  if (field === "fellow_offenders") return value.map((/** @type {number} */ player) => names[player]).join(", ");
  if (field === "misnamed") return value.map((/** @type {Misnaming} */ { by, to, claim }) => words("sheets.form.misnamed_line", { by: names[by], to: names[to], claim: words(`sheets.form.misnamed_${claim}`) })).join("; ");
  if (field === "note") return value;
  if (field === "net") return names.map((name, player) => `${name} ${signed(value[player])}`).join(", ");
  if (field === "outcome") {
    return value.kind === "dead" ? words("sheets.form.dead") : words(`sheets.form.${value.kind}_by`, { name: names[value.player] });
  }
  const tiles = value.win ? `${value.hand} + ${value.win.tile}` : value.hand;
  const flags = FLAGS.filter((flag) => value.win?.[flag] ?? value[flag]).map((flag) => words(`scorer.question.${flag}`));
  const source = value.win && words(`scorer.source.${value.win.from}`);
  return [value.score ?? tiles, source, ...flags, value.claimed_kongs ? `${words("scorer.question.claimed_kongs")} ${value.claimed_kongs}` : null, value.size && words(`sheets.form.${value.size}_hand`)].filter((part) => part != null).join(" · ");
}
