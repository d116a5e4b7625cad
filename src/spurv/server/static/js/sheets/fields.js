// What the server tells of a sheet, and the parts of a hand in words.

import { words } from "../words.js";

/** @typedef {{score?: number, hand?: string, win?: import("../scorer/scorer.js").Win, size?: string}} Entry */
/** @typedef {Record<string, any>} Fields `outcome`, `giver`, `note`, and an Entry or null in `entry0` to `entry3`. */
/** @typedef {{from: number, to: number, amount: number}} Payment */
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
 * @property {number[]} net
 * @property {Remark[]} faults
 * @property {Remark[]} warnings
 */
/**
 * @typedef {object} View
 * @property {number} number
 * @property {string[]} names
 * @property {string} rules
 * @property {boolean} losers_score
 * @property {boolean} giver_pays
 * @property {number[]} totals
 * @property {number[]} places
 * @property {Payment[]} payments
 * @property {number[][]} history
 * @property {{hands: number, totals: number[], places: number[], over: boolean}[]} games
 * @property {Hand[]} hands
 * @property {Hand} next
 * @property {{number: number, action: string, hand: number} | null} undo
 */

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => canonical(one) === canonical(other);

/**
 * @param {unknown} value
 * @returns {string}
 */
function canonical(value) {
  if (!value || typeof value !== "object") return JSON.stringify(value === "" ? null : (value ?? null));
  const filled = Object.entries(value).filter(([, part]) => part != null);
  return JSON.stringify(filled.map(([name, part]) => [name, canonical(part)]).sort());
}

/** @type {(fields: Fields, names: string[]) => Fields} */
export const only = (fields, names) => Object.fromEntries(names.map((name) => [name, fields[name] ?? null]));

/** @type {(fields: Fields) => number | null} */
export const winnerOf = ({ outcome }) => (outcome?.kind === "won" ? outcome.player : null);

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1).replace(/\.?$/, ".");

/**
 * Which boxes are still empty, in words, or "" if none is. Whether the hand can stand, the server says.
 * @param {Fields} fields
 * @param {View} view
 */
export function stillEmpty(fields, view) {
  if (!fields.outcome) return words("sheets.form.who_won");
  const names = view.names.filter((_, player) => {
    const { score, hand, size } = fields[`entry${player}`] ?? {};
    const counts = fields.outcome.kind === "won" && (view.losers_score || player === winnerOf(fields));
    return counts && score == null && hand == null && size !== "long";
  });
  return names.length ? words("sheets.form.waiting_for", { names: names.join(", ") }) : "";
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
  if (!value) return words("sheets.form.empty");
  if (field === "note") return value;
  if (field === "outcome") {
    return value.kind === "dead" ? words("sheets.form.dead") : words(`sheets.form.${value.kind}_by`, { name: names[value.player] });
  }
  const tiles = value.win ? `${value.hand} + ${value.win.tile}` : value.hand;
  return [value.score ?? tiles, value.size && words(`sheets.form.${value.size}_hand`)].filter((part) => part != null).join(", ");
}
