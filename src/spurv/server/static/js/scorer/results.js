// What the server made of the entry: questions, lines, near misses and waits.

import { html } from "../dom.js";
import { ruleLink, scoreLines } from "../score-lines.js";
import { groupNode, tileName, tileNode } from "../tiles.js";
import { words } from "../words.js";
import { WINNING_SIZE } from "./hand.js";

/** @typedef {Record<string, string | boolean>} Situation The answer to each question, by its name. */
/** @typedef {{name: string, answers: {answer: string | boolean, score: number}[]}} Question */
/** @typedef {{pattern: string, rule: string, reason: string, tiles: string}} NearMiss */
/** @typedef {{tile: string, discard: number, wall: number}} Wait */
/**
 * @typedef {object} Appraisal
 * @property {"refused" | "unfinished" | "which_tile" | "lost" | "won"} stage
 * @property {string | null} message
 * @property {string | null} hand
 * @property {string | null} tile
 * @property {boolean} any_tile
 * @property {Situation | null} situation
 * @property {import("../score-lines.js").Score | null} score
 * @property {Question[]} questions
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
 */
export function summaryNode(appraisal, size, mustWin, lacksTile) {
  const { stage, shanten, score, hand, waits = [] } = appraisal ?? {};
  let text = words(mustWin ? "scorer.status.of_all" : "scorer.status.tiles", { count: size, all: WINNING_SIZE });
  if (lacksTile || stage === "which_tile") text = words("scorer.status.which_tile");
  else if (stage === "won") text = words("names.action.win");
  else if (shanten != null) text = words(shanten ? "scorer.status.short" : "scorer.status.ready", { count: shanten });
  const hopes = shanten === 0 && waits.length <= WAITS_IN_SUMMARY && groupNode(waits.map((wait) => wait.tile).join(""));
  return html("span", {}, score && hand ? html("b", { class: "total" }, score.score) : null, " ", html("span", {}, text), hopes);
}

/**
 * @param {Question[]} questions
 * @param {Situation} situation
 * @param {(answers: Situation) => void} onAnswer
 */
export function questionsNode(questions, situation, onAnswer) {
  /** @type {(name: string, answer: string | boolean, label: string) => HTMLElement} */
  const button = (name, answer, label) => {
    const isFlag = typeof answer === "boolean";
    const state = isFlag ? { role: "checkbox", "aria-checked": String(situation[name]) } : { "aria-pressed": String(situation[name] === answer) };
    const onclick = () => onAnswer({ [name]: answer });
    return html("button", { type: "button", "data-key": isFlag ? name : `${name}=${answer}`, ...state, onclick }, label);
  };
  const nodes = questions.map(({ name, answers }) => {
    const question = words(`scorer.question.${name}`);
    if (typeof situation[name] === "boolean") return button(name, !situation[name], question);
    const names = name === "source" ? "scorer.source" : "names.wind";
    const buttons = answers.map(({ answer }) => button(name, answer, words(`${names}.${answer}`)));
    return html("fieldset", {}, html("legend", {}, question), html("div", { class: "answers" }, buttons));
  });
  return nodes.length ? html("div", { class: "questions" }, nodes) : null;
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
    html("li", {}, html("b", {}, words(`names.pattern.${pattern}`)), " (", ruleLink(rule, book), "): ", words(`scorer.missed.${reason}`), " ", groupNode(tiles));
  return misses.length ? section("misses", html("ul", {}, misses.map(item))) : null;
}

/**
 * @param {Wait[]} waits
 * @param {(tile: string, source: string) => void} onWin
 */
export function waitsNode(waits, onWin) {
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
  return waits.length ? section("waits", html("table", {}, head, html("tbody", {}, waits.map(row)))) : null;
}
