// Standings as a table, with the rules that they follow, and a season's chart and records.

import { totalsChart } from "../chart.js";
import { html } from "../dom.js";
import { groupNode } from "../tiles.js";
import { number, words } from "../words.js";
import { amount, card, chip, list, note, personLink } from "./parts.js";
import { figure, orderOf, titleOf } from "./wording.js";

/** @typedef {import("./types.js").Records} Records */

export const MEASURES = /** @type {const} */ (["total", "mean", "points"]);

/** @param {import("./types.js").Ranked} ranked */
export function standingsNodes({ ranking, standings }) {
  if (!standings.length) return [html("p", { class: "muted" }, words("clubs.standings.empty"))];
  const columns = [...new Set(/** @type {const} */ ([ranking.by, ...ranking.tie_breaks, ...MEASURES, "games", "hands"]))];
  const onPhones = [ranking.by, ranking.tie_breaks[0], "games"];
  const look = (/** @type {string} */ column) => `number ${column === ranking.by ? "deciding" : onPhones.includes(column) ? "" : "roomy"}`;
  const rows = standings.map((each) =>
    html(
      "tr",
      { class: each.place === null ? "unplaced" : each.place === 1 && "leader" },
      html("td", { class: "place" }, html("span", {}, each.place ?? "–")),
      html("th", { scope: "row" }, personLink(each), each.penalty_total + each.penalty_points > 0 && "*", " ", each.guest && chip("member.guest")),
      columns.map((column) => html("td", { class: look(column), "data-column": column }, figure(column, each[column]))),
    ),
  );
  const titles = columns.map((column) => html("th", { scope: "col", class: look(column) }, words(`clubs.column.${column}`)));
  const head = html("tr", {}, html("th", { scope: "col", class: "place" }, "#"), html("th", { scope: "col" }, words("clubs.column.name")), titles);
  return [html("table", { class: "standings" }, html("thead", {}, head), html("tbody", {}, rows)), rulesNote({ ranking, standings })];
}

/** @param {import("./types.js").Ranked} ranked */
function rulesNote({ ranking, standings }) {
  const [four, three] = [ranking.points, ranking.points_of_three].map((points) => points.map((each) => figure("points", each)).join(" · "));
  return note(
    orderOf(ranking),
    [ranking.by, ...ranking.tie_breaks].includes("points") && words("clubs.ranking.points_are", { four, three }),
    ranking.least_games > 1 && words("clubs.ranking.least", { count: ranking.least_games }),
    standings.some((each) => each.guest && each.place === null) && words("clubs.ranking.guests"),
    standings.some((each) => each.penalty_total + each.penalty_points) && words("clubs.ranking.penalised"),
  );
}

/** @param {Records} records */
export function chartCard({ chart: { by, names, after_each_evening } }) {
  const label = words("clubs.records.chart", { measure: words(`clubs.column.${by}`) });
  return after_each_evening.length > 0 && card(label, totalsChart(names, after_each_evening, label));
}

/** @param {Records} records */
export function recordsCard({ best_hands, best_games }) {
  /** @type {(record: import("./types.js").Where) => HTMLElement} */
  const who = (record) => html("span", {}, personLink(record), html("a", { class: "small muted", href: `/sheets/${record.sheet}` }, titleOf(record.evening)));
  const hands = best_hands.map((hand) => [
    who(hand),
    html("b", { class: "number" }, number(hand.score)),
    hand.tiles && html("div", { class: "groups" }, hand.tiles.split(" ").map(groupNode)),
  ]);
  const games = best_games.map((game) => [who(game), amount(game.total)]);
  const part = (/** @type {string} */ key, /** @type {typeof hands} */ items) => items.length > 0 && html("div", {}, html("h3", {}, words(`clubs.records.${key}`)), list(items));
  return hands.length + games.length > 0 && card(words("clubs.records.title"), part("best_hands", hands), part("best_games", games));
}

/** @param {import("./types.js").Penalty} penalty */
export function penaltyNodes({ total, points, reason, ...person }) {
  const taken = [total && words("clubs.penalty.off_total", { count: total }), points && words("clubs.penalty.off_points", { count: points })];
  return [html("span", {}, personLink(person), html("span", { class: "small muted" }, reason)), html("span", { class: "loss small" }, taken.filter(Boolean).join(", "))];
}
