// What the server made of the entry: the total, lines, near misses and waits.

import { html } from "../dom.js";
import { patternName, ruleLink, scoreLines } from "../score-lines.js";
import { groupNode, tileName, tileNode } from "../tiles.js";
import { words } from "../words.js";
import { WINNING_SIZE } from "./hand.js";

/** @typedef {{pattern: string, rule: string, reason: string, tiles: string}} NearMiss */
/** @typedef {{tile: string, discard: number, wall: number}} Wait */
/**
 * @typedef {object} Appraisal
 * @property {"refused" | "unfinished" | "which_tile" | "lost" | "won"} stage
 * @property {string | null} message
 * @property {string | null} hand
 * @property {string | null} tile
 * @property {boolean} any_tile
 * @property {import("./entry.js").Answers | null} situation
 * @property {import("../score-lines.js").Score | null} score
 * @property {import("./entry.js").Question[]} questions
 * @property {string[]} assumed
 * @property {NearMiss[]} near_misses
 * @property {Wait[]} waits
 * @property {number | null} shanten
 * @property {boolean} bonus_tiles
 */

const WAITS_IN_SUMMARY = 3;

/** @type {(kind: string, ...children: Parameters<typeof html>[2][]) => HTMLElement} */
const section = (kind, ...children) => html("section", { class: kind }, html("h2", {}, words(`scorer.heading.${kind}`)), ...children);

/**
 * The score and a word on the hand, for the line under the tiles.
 * @param {Appraisal | null} appraisal
 * @param {number} size
 * @param {boolean} mustWin
 * @param {boolean} lacksTile The winning tile is wanted, though the server has not said so.
 * @param {string | undefined} open A question that the total waits for.
 */
export function summaryNode(appraisal, size, mustWin, lacksTile, open) {
  const { stage, shanten, score, hand, waits = [] } = appraisal ?? {};
  let text = words(mustWin ? "scorer.status.of_all" : "scorer.status.tiles", { count: size, all: WINNING_SIZE });
  if (lacksTile || stage === "which_tile") text = words("scorer.status.which_tile");
  else if (open) text = words(`scorer.open.${open}`);
  else if (stage === "won") text = words("names.action.win");
  else if (shanten != null) text = words(shanten ? "scorer.status.short" : "scorer.status.ready", { count: shanten });
  const hopes = !open && shanten === 0 && waits.length <= WAITS_IN_SUMMARY && groupNode(waits.map((wait) => wait.tile).join(""));
  return html("span", {}, score && hand ? html("b", { class: "total", "data-total": true }, open ? "?" : score.score) : null, " ", html("span", {}, text), hopes);
}

/**
 * @param {Appraisal} appraisal
 * @param {string} book
 */
export function linesNode({ stage, score }, book) {
  if (!score) return null;
  const grouping = stage === "won" && score.groups.length > 1 && html("div", { class: "groups" }, score.groups.map(groupFigure));
  return section(stage, grouping, scoreLines(score, book));
}

/** @param {string} group */
function groupFigure(group) {
  return html("figure", {}, groupNode(group), html("figcaption", {}, words(group[0] === "[" ? "scorer.exposed" : "scorer.concealed")));
}

/**
 * @param {NearMiss[]} misses
 * @param {string} book
 */
export function nearMissesNode(misses, book) {
  const item = (/** @type {NearMiss} */ { pattern, rule, reason, tiles }) =>
    html("li", {}, html("b", {}, patternName(pattern)), " (", ruleLink(rule, book), "): ", words(`scorer.missed.${reason}`), " ", groupNode(tiles));
  return misses.length ? section("misses", html("ul", {}, misses.map(item))) : null;
}

/**
 * @param {Wait[]} waits
 * @param {boolean} windsOpen
 * @param {(tile: string, source: string) => void} onWin
 */
export function waitsNode(waits, windsOpen, onWin) {
  const sources = /** @type {const} */ (["discard", "wall"]);
  const row = (/** @type {Wait} */ wait) => {
    const cells = sources.map((source) => {
      const label = `${tileName(wait.tile)}, ${words(`scorer.source.${source}`)}: ${wait[source]}`;
      const attributes = { "data-key": `${wait.tile} ${source}`, "aria-label": label, onclick: () => onWin(wait.tile, source) };
      return html("td", {}, html("button", { type: "button", ...attributes }, wait[source]));
    });
    return html("tr", {}, html("th", { scope: "row" }, tileNode(wait.tile)), cells);
  };
  const headings = ["scorer.shape.tile", ...sources.map((source) => `scorer.source.${source}`)];
  const head = html("thead", {}, html("tr", {}, headings.map((key) => html("th", { scope: "col" }, words(key)))));
  const caveat = windsOpen && html("p", {}, words("scorer.waits_assume"));
  return waits.length ? section("waits", caveat, html("table", {}, head, html("tbody", {}, waits.map(row)))) : null;
}
