// Moves ranked in expected points. Each opens to its figures and reasons.

import { html } from "../dom.js";
import { groupNode } from "../tiles.js";
import { language, words } from "../words.js";

/**
 * @typedef {object} Advice
 * @property {string} action
 * @property {number} expected
 * @property {string[]} uses The tiles that it takes from the hand.
 * @property {string} difference Why the best move beats it, or why it beats the next.
 * @property {boolean} as_good
 * @property {{name: string, chance: number, points: number}[]} outcomes
 * @property {string} sum_name
 * @property {string[]} reasons
 */

const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
const withSign = new Intl.NumberFormat(language, { ...tenths, signDisplay: "exceptZero" });
const points = (/** @type {number} */ amount) => withSign.format(amount).replace("-", "−");
const percent = new Intl.NumberFormat(language, { ...tenths, style: "percent" });

document.head.append(html("link", { rel: "stylesheet", href: new URL("../../css/advice.css", import.meta.url).href }));

/** @param {string} sentence Its tiles stand in brackets, as in `[47p]`, and `[[` is a plain bracket. */
export function withTiles(sentence) {
  return sentence.split(/\[(\[|\w+\])/).map((piece, at) => (at % 2 && piece !== "[" ? groupNode(piece.slice(0, -1)) : piece));
}

/** @param {string} action */
export function actionNode(action) {
  return html("span", { class: "move" }, words(`names.action.${action.split(" ")[0]}`), " ", groupNode(action));
}

/**
 * @param {Advice[]} moves
 * @param {Advice[]} opened Those that show their figures at once.
 */
export function adviceList(moves, opened = []) {
  const rows = moves.map((move) => {
    const worth = html("strong", { class: "number" }, words("table.hints.expected", { points: points(move.expected) }));
    const reasons = html("ul", { class: "small sentence" }, move.reasons.map((reason) => html("li", {}, withTiles(reason))));
    return html("li", {}, html("details", { open: opened.includes(move) }, html("summary", {}, actionNode(move.action), " ", worth), outcomeTable(move), reasons));
  });
  return html("ol", { class: "advice" }, rows);
}

/** @param {Advice} move */
function outcomeTable({ outcomes, sum_name, expected }) {
  const row = (/** @type {Advice["outcomes"][0]} */ outcome) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, outcome.name),
      [percent.format(outcome.chance), points(outcome.points)].map((figure) => html("td", { class: "number" }, figure)),
    );
  return html("table", { class: "outcomes small" }, html("tbody", {}, outcomes.map(row)), html("tfoot", {}, row({ name: sum_name, chance: 1, points: expected })));
}
