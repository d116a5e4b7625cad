// The boxes for who pays for all and for misnamed discards. Only rules that have them show them.

import { fill, html } from "../dom.js";
import { number, words } from "../words.js";
import { winnerOf } from "./boxes.js";
import { textOf } from "./fields.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./fields.js").Misnaming} Misnaming */

/**
 * @param {import("./outbox.js").Outbox} sheet
 * @param {(change: (fields: Fields) => Fields) => () => void} tap
 */
export function penaltyBoxes(sheet, tap) {
  const offered = sheet.view.penalties;
  if (!offered) return null;
  /** @type {(label: string, select: HTMLElement) => HTMLElement} */
  const field = (label, select) => html("label", { class: "field" }, words(`sheets.form.${label}`), select);
  /** @type {(name: string, none: string) => HTMLSelectElement} */
  const players = (name, none) => html("select", { name }, html("option", { value: "" }, words(`sheets.form.${none}`)), sheet.view.names.map((_, player) => html("option", { value: player })));

  const [payer, by, to] = [players("pays_for_all", "nobody"), players("by", "choose"), players("to", "choose")];
  payer.onchange = () => {
    const pays_for_all = payer.value ? Number(payer.value) : null;
    tap(() => ({ pays_for_all }))();
  };
  const payerField = field("pays_for_all", payer);
  const claims = Object.entries(offered.misnamed).map(([claim, cost]) => html("option", { value: claim }, `${words(`sheets.form.misnamed_${claim}`)} (${number(cost)})`));
  const claim = html("select", { name: "claim" }, claims);

  function add() {
    const missing = [by, to].find(({ value }) => !value) ?? (by.value === to.value && to);
    if (missing) return missing.focus();
    const added = { by: Number(by.value), to: Number(to.value), claim: claim.value };
    by.value = to.value = "";
    tap((fields) => ({ misnamed: [...(fields.misnamed ?? []), added] }))();
  }

  /** @param {number} place */
  const remove = (place) => tap(({ misnamed }) => ({ misnamed: misnamed.length > 1 ? misnamed.filter((/** @type {Misnaming} */ _, /** @type {number} */ at) => at !== place) : null }));
  const adder = html("button", { type: "button", "data-mark": "misnamed", onclick: add }, words("sheets.form.misnamed_add"));
  const listed = html("ul");
  const misnaming = html(
    "details",
    {},
    html("summary", {}, words("sheets.form.misnamed")),
    claims.length > 0 && html("div", { class: "misnaming" }, field("misnamed_by", by), field("misnamed_to", to), field("misnamed_claim", claim), adder),
    offered.misnamed_win && html("p", { class: "small muted" }, words(`sheets.form.misnamed_${offered.misnamed_win}`)),
  );
  misnaming.hidden = !claims.length && !offered.misnamed_win;

  /** @param {Fields} fields */
  const show = (fields) => {
    const { names } = sheet.view;
    for (const select of [payer, by, to]) names.forEach((name, player) => (select.options[player + 1].text = name));
    names.forEach((_, player) => (payer.options[player + 1].disabled = player === winnerOf(fields)));
    payer.value = String(fields.pays_for_all ?? "");
    payerField.hidden = !offered.pays_for_all || winnerOf(fields) === null;
    /** @type {Misnaming[]} */
    const misnamed = fields.misnamed ?? [];
    adder.disabled = misnamed.length >= offered.most;
    const lines = misnamed.map((each, place) =>
      html("li", {}, html("span", {}, `${words("sheets.form.misnamed")}: ${textOf("misnamed", [each], names)}`), html("button", { type: "button", class: "quiet", onclick: remove(place) }, words("sheets.form.misnamed_remove"))),
    );
    if (lines.map((line) => line.textContent).join("") !== listed.textContent) fill(listed, lines);
  };
  return { node: html("div", { class: "penalties" }, payerField, misnaming, listed), show };
}
