// Moves ranked in expected points, each with its reasons.

import { html } from "../dom.js";
import { groupNode } from "../tiles.js";
import { signed, words } from "../words.js";

/** @typedef {{action: string, expected: number, reasons: string[]}} Advice */

/** @param {string} action */
export function actionNode(action) {
  return html("span", { class: "move" }, words(`names.action.${action.split(" ")[0]}`), " ", groupNode(action));
}

/** @param {Advice[]} moves */
export function adviceList(moves) {
  const rows = moves.map(({ action, expected, reasons }) =>
    html(
      "li",
      {},
      html("div", { class: "row" }, actionNode(action), html("strong", { class: "number" }, words("table.hints.expected", { points: signed(Math.round(expected)) }))),
      html("ul", { class: "small" }, reasons.map((reason) => html("li", {}, reason))),
    ),
  );
  return html("ol", { class: "advice" }, rows);
}
