// One's own figures, under one set of rules at a time, beside the bots'.

import { byId, fill, html, pageData, svg } from "../dom.js";
import { address } from "../site.js";
import { language, words } from "../words.js";
import { figureChart } from "./chart.js";
import { countNewHands } from "./counting.js";
import { blocks, estimate, FEWEST_FOR_A_TREND, FIGURES, sumsOf, trend } from "./figures.js";
import { byRules } from "./history.js";
import { rulesName } from "./rules-name.js";
import { changeProgress, isStored, readProgress } from "./stored.js";

/** @typedef {import("./figures.js").Figure} Figure */
/** @typedef {import("./figures.js").Estimate} Estimate */
/** @typedef {[string, Record<string, import("./figures.js").Sums>][]} Bots */

/** By rulebook. @type {Record<string, Bots>} */
const measured = pageData("bot-figures");
const rulesChoice = byId("rules", HTMLSelectElement);
/** @type {string | null} */
let chosen = null;

/**
 * @param {Figure} figure
 * @param {number} value
 * @param {number} digits
 */
function shown({ share }, value, digits = share || value >= 10 ? 0 : 1) {
  return value.toLocaleString(language, { style: share ? "percent" : "decimal", maximumFractionDigits: digits });
}

/**
 * @param {Figure} figure
 * @param {Estimate} known
 */
function interval(figure, { low, high }) {
  const digits = high < (figure.share ? 0.02 : 10) ? 1 : 0;
  return `${shown(figure, low, digits)}–${shown(figure, high, digits)}`;
}

/**
 * @param {Figure} figure
 * @param {string} name
 * @param {SVGElement} mark How the chart shows this player.
 * @param {Estimate | null} known
 */
function row(figure, name, mark, known) {
  const key = svg("svg", { width: 32, height: 12, "aria-hidden": "true" }, mark);
  const cells = known ? [shown(figure, known.mean), interval(figure, known)] : ["–", words("progress.too_few")];
  return html("tr", {}, html("th", { scope: "row" }, key, name), cells.map((cell) => html("td", { class: "number" }, cell)));
}

/**
 * @param {Figure} figure
 * @param {import("./history.js").Hand[]} hands
 * @param {Bots} bots
 */
function figureCard(figure, hands, bots) {
  const title = words(`progress.figure.${figure.name}`);
  const [runs, { verdict, before, after }] = [blocks(figure, hands), trend(figure, hands)];
  const levels = bots.map(([, sums]) => estimate(figure, sums[figure.name]));
  const spoken = runs.flatMap(({ first, last, estimate: known }) => (known ? [words("progress.run", { first, last, mean: shown(figure, known.mean), interval: interval(figure, known) })] : []));
  const joined = verdict === "better" || verdict === "worse";
  const look = { joined, label: [title, ...spoken].join(". "), unit: figure.share ? 0.01 : 1, tick: (/** @type {number} */ value) => shown(figure, value, 0) };
  const key = verdict === "too_few" && figure.name === "score" ? "too_few_wins" : verdict;
  const rows = [
    row(figure, words("progress.you"), svg("circle", { class: "dot", cx: 14, cy: 6, r: 4.5 }), estimate(figure, sumsOf(figure, hands))),
    ...bots.map(([bot], at) => row(figure, words(`names.bot.${bot}`), svg("path", { class: `series series-${at}`, d: "M2 6H26" }), levels[at])),
  ];
  const header = ["player", "mean", "interval"].map((column, at) => html("th", { scope: "col", class: at ? "number" : null }, words(`progress.${column}`)));
  return html(
    "section",
    { class: "card figure chart", "data-figure": figure.name },
    html("h2", {}, title),
    html("p", { class: `verdict ${verdict}` }, words(`progress.trend.${key}`, { before: shown(figure, before), after: shown(figure, after), count: FEWEST_FOR_A_TREND })),
    figureChart(runs, levels, look),
    html("table", {}, html("thead", {}, html("tr", {}, header)), html("tbody", {}, rows)),
  );
}

function draw() {
  const progress = readProgress();
  const groups = byRules(progress);
  const rules = chosen !== null && groups.has(chosen) ? chosen : [...groups.keys()][0];
  const group = groups.get(rules);
  byId("not-stored").hidden = isStored();
  byId("figures").hidden = !group;
  byId("waiting").textContent = progress.puzzles.length ? words("progress.waiting", { count: progress.puzzles.length }) : words("progress.none_waiting");
  if (!group) return;
  const bots = measured[rules] ?? [];
  byId("to-puzzles", HTMLAnchorElement).href = address(`/puzzles?${new URLSearchParams({ rules })}`);
  fill(rulesChoice, [...groups].map(([link, { hands }]) => html("option", { value: link, selected: link === rules }, words("progress.hands_under", { rules: rulesName(link), count: hands.length }))));
  byId("unlike").textContent = rules in measured ? words("progress.other_rivals", { count: group.againstOthers }) : words("progress.not_measured");
  byId("unlike").hidden = rules in measured && group.againstOthers === 0;
  Object.assign(byId("by-bots"), { hidden: !group.byBots, textContent: words("progress.by_bots", { count: group.byBots }) });
  fill(byId("cards"), FIGURES.map((figure) => figureCard(figure, group.hands, bots)));
}

async function count() {
  let counted = 0;
  byId("not-counted").hidden = true;
  const problems = await countNewHands(() => (byId("counting").textContent = words("progress.counting", { count: ++counted })));
  draw();
  byId("counting").textContent = byId("figures").hidden && problems.length === 0 ? words("progress.no_hands") : "";
  byId("not-counted").hidden = problems.length === 0;
  byId("why-not-counted").textContent = words("progress.not_counted", { count: problems.length, cause: problems[0]?.message });
}

rulesChoice.onchange = () => {
  chosen = rulesChoice.value;
  draw();
};
byId("count-again").onclick = count;
byId("forget").onclick = () => {
  if (!confirm(words("progress.forget_sure"))) return;
  changeProgress((progress) => Object.assign(progress, { games: {}, puzzles: [], closed: [...new Set([...progress.closed, ...Object.keys(progress.games)])] }));
  count();
};
addEventListener("pageshow", ({ isTrusted, persisted }) => (persisted || !isTrusted) && count()); // after Back, or a restored file
draw();
count();
