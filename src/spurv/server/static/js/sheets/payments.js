// Who pays whom.

import { fill, html } from "../dom.js";
import { signed, words } from "../words.js";
import { same, sentence, stillEmpty } from "./fields.js";

/** @param {number} amount */
export const amountNode = (amount) => html("b", { class: amount > 0 ? "gain" : amount < 0 ? "loss" : null }, signed(amount));

/**
 * @param {import("./fields.js").Payment[]} payments
 * @param {string[]} names
 */
export function paymentsNode(payments, names) {
  if (!payments.length) return html("p", {}, words("sheets.nobody_pays"));
  const lines = payments.map(({ from, to, amount }) =>
    html("li", {}, html("span", {}, words("sheets.pays", { payer: names[from], payee: names[to] })), " ", html("b", { class: "number" }, amount)),
  );
  return html("ul", { class: "payments" }, lines);
}

/**
 * Shows what saving a hand would do, or what it still lacks.
 * @param {HTMLElement} place
 * @param {import("./form.js").Shown} shown
 * @param {import("./outbox.js").Outbox} sheet
 * @returns {string} Why it cannot be saved, if that is known.
 */
export function showPreview(place, { fields, worked }, { view, connected }) {
  const current = worked && Object.keys(fields).every((field) => same(fields[field], worked.fields[field])) ? worked : null;
  const empty = stillEmpty(fields, view);
  const faults = (current?.faults ?? []).filter(({ code }) => !["no_outcome", "no_score_yet"].includes(code)).map(({ message }) => sentence(message));
  const warnings = (current?.warnings ?? []).map(({ message }) => sentence(message));
  const parts = [...faults.map((text) => html("p", { class: "notice error" }, text)), ...warnings.map((text) => html("p", { class: "notice" }, text))];
  if (empty) parts.push(html("p", { class: "muted" }, empty));
  else if (current && !faults.length) parts.push(settlementNode(current, view.names));
  else if (!current && !connected) parts.push(html("p", { class: "muted" }, words("sheets.form.no_preview")));

  // While an answer is on its way the last one stays, so that nothing jumps under the thumb.
  place.setAttribute("aria-busy", String(!parts.length));
  if (parts.length && parts.map((part) => part.textContent).join("") !== place.textContent) fill(place, parts);
  return faults[0] ?? empty;
}

/**
 * @param {import("./fields.js").Hand} hand
 * @param {string[]} names
 */
function settlementNode({ debts, net }, names) {
  const nets = names.map((name, player) => html("li", {}, html("span", {}, name), " ", amountNode(net[player])));
  return html("div", {}, html("h3", {}, words("sheets.form.payments")), paymentsNode(debts, names), debts.length > 0 && html("ul", { class: "nets" }, nets));
}
