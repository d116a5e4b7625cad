// Who pays whom.

import { fill, html } from "../dom.js";
import { number, signed, words } from "../words.js";
import { same } from "./boxes.js";
import { sentence, stillEmpty } from "./fields.js";

/** @param {number} amount */
export const amountNode = (amount) => html("b", { class: `amount ${amount > 0 ? "gain" : amount < 0 ? "loss" : ""}` }, signed(amount));

/**
 * Tells the style sheet how many characters a row of amounts needs, so that they shrink to fit.
 * @param {HTMLElement} node
 * @param {number[][]} rows
 */
export function fitted(node, rows) {
  const longest = rows.flat().reduce((most, amount) => Math.max(most, signed(amount).length), 1);
  node.style.setProperty("--characters", String(longest * rows[0].length));
  return node;
}

/** @type {(amounts: number[], view: import("./fields.js").View) => HTMLElement} */
export function netsNode(amounts, { names, seating }) {
  const cells = seating.map((player) => html("li", {}, html("span", {}, names[player]), " ", amountNode(amounts[player])));
  return fitted(html("ul", { class: "nets" }, cells), [amounts]);
}

/**
 * @param {import("./fields.js").Payment[]} payments
 * @param {string[]} names
 * @param {number} [doubled] East, if the rules double what East pays and gets.
 */
export function paymentsNode(payments, names, doubled) {
  if (!payments.length) return html("p", {}, words("sheets.nobody_pays"));
  const lines = payments.map(({ from, to, amount, flat }) => {
    const why = !flat && (from === doubled || to === doubled) && html("small", { class: "muted" }, words("sheets.form.doubled", { amount: number(amount / 2) }));
    return html("li", {}, html("span", {}, words("sheets.pays", { payer: names[from], payee: names[to] })), " ", html("b", { class: "number" }, number(amount)), why);
  });
  return html("ul", { class: "payments" }, lines);
}

/**
 * Shows what saving a hand would do, or what it still lacks.
 * @param {HTMLElement} place
 * @param {import("./form.js").Shown} shown
 * @param {import("./outbox.js").Outbox} sheet
 * @returns {string} Why it cannot be saved, if that is known.
 */
export function showPreview(place, { fields, worked }, { view, computes }) {
  const current = worked && same(fields, worked.fields) ? worked : null;
  const empty = stillEmpty(fields, view);
  const faults = (current?.faults ?? []).filter(({ code }) => !["no_outcome", "no_score_yet", "giver_missing"].includes(code)).map(({ message }) => sentence(message));
  const warnings = (current?.warnings ?? []).map(({ message }) => sentence(message));
  const parts = [...faults.map((text) => html("p", { class: "notice error" }, text)), ...warnings.map((text) => html("p", { class: "notice" }, text))];
  if (empty) parts.push(html("p", { class: "muted" }, empty));
  else if (current && !faults.length) parts.push(settlementNode(current, view));
  else if (!current && !computes) parts.push(html("p", { class: "muted" }, words("sheets.form.no_preview")));

  // While an answer is on its way the last one stays, so that nothing jumps under the thumb.
  place.setAttribute("aria-busy", String(!parts.length));
  if (parts.length && parts.map((part) => part.textContent).join("") !== place.textContent) fill(place, parts);
  return faults[0] ?? empty;
}

/**
 * @param {import("./fields.js").Hand} hand
 * @param {import("./fields.js").View} view
 */
function settlementNode({ fields, seats, debts, netted = [], net }, view) {
  const { names } = view;
  if (fields.net) return html("div", {}, html("h3", {}, words("sheets.form.netted")), paymentsNode(netted, names));
  return html(
    "div",
    {},
    html("h3", {}, words("sheets.form.payments")),
    paymentsNode(debts, names, view.east_doubles ? seats.indexOf("E") : undefined),
    debts.length > 0 && netsNode(net, view),
    netted.length < debts.length && html("details", { class: "netted" }, html("summary", {}, words("sheets.form.netted")), paymentsNode(netted, names)),
  );
}
