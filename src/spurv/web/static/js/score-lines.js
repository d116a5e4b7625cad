// A score as its lines, the same on every page.

import { html } from "./dom.js";
import { address } from "./site.js";
import { groupNode } from "./tiles.js";
import { hasWords, number, words } from "./words.js";

/** @typedef {{pattern: string, tiles: string, points: number, doubles: number, rule: string}} Line */
/** @typedef {{score: number, rounded?: number, points: number, doubles: number, groups: string[], lines: Line[]}} Score */

/** @param {string} pattern A club's own hand goes by the name that the club gave it. */
export const patternName = (pattern) => (hasWords(`names.pattern.${pattern}`) ? words(`names.pattern.${pattern}`) : pattern);

/**
 * @param {string} rule Such as C20.
 * @param {string} book
 */
export function ruleLink(rule, book) {
  if (rule === "house") return words("site.score.house");
  return html("a", { href: address(`/rules/${book}#${encodeURIComponent(rule)}`), target: "_blank" }, rule);
}

/**
 * @param {Score} score
 * @param {string} book
 */
export function scoreLines(score, book) {
  /** @type {(label: import("./dom.js").Child[], value: string | number, rule?: import("./dom.js").Child) => HTMLElement} */
  const row = (label, value, rule) =>
    html("tr", {}, html("th", { scope: "row" }, label), html("td", { class: "rule" }, rule), html("td", { class: "number" }, value));
  const lines = score.lines.map(({ pattern, tiles, points, doubles, rule }) => {
    return row([patternName(pattern), " ", groupNode(tiles)], points ? number(points) : `×${2 ** doubles}`, ruleLink(rule, book));
  });
  const uncapped = score.points * 2 ** score.doubles;
  const working = score.doubles ? ` (${score.points} × ${2 ** score.doubles})` : "";
  const total = score.rounded === undefined ? "site.score.total" : "site.score.rounded";
  const label = words((score.rounded ?? uncapped) > score.score ? "site.score.capped" : total) + working;
  return html(
    "table",
    { class: "score-lines" },
    html("tbody", {}, lines.length ? lines : row([words("site.score.nothing")], "")),
    html("tfoot", {}, row([label], number(score.score))),
  );
}
