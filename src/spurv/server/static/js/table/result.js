// After a hand: every hand in its groups, its lines, and who pays whom. After the game: the places.

import { totalsChart } from "../chart.js";
import { html } from "../dom.js";
import { scoreLines } from "../score-lines.js";
import { groupNode, tilesOf } from "../tiles.js";
import { signed, words } from "../words.js";
import { windDisc } from "./pieces.js";
import { concealedIn } from "./scene.js";
import { namesIn, outcomeOf } from "./telling.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Result} Result */

/**
 * @param {Scene} scene
 * @param {Result} result
 * @param {import("../dom.js").Child[]} buttons
 */
export function resultSheet(scene, result, buttons) {
  const players = [...scene.players.keys()].sort((one, other) => Number(other === result.winner) - Number(one === result.winner));
  const title = scene.over ? words("table.game_over") : outcomeOf(result, scene);
  return [
    html(
      "div",
      { class: "result-body", tabindex: 0, role: "group", "aria-labelledby": "result-title" },
      html("h2", { id: "result-title" }, title),
      scene.over && [standings(scene), html("h3", {}, outcomeOf(result, scene))],
      html("div", { class: "result-hands" }, players.map((player) => handCard(scene, result, player))),
      payments(scene, result),
    ),
    html("div", { class: "result-buttons row" }, buttons),
  ];
}

/** @param {number} amount */
function amountNode(amount) {
  return html("span", { class: `number ${amount > 0 ? "gain" : amount < 0 ? "loss" : ""}` }, signed(amount));
}

/**
 * @param {Scene} scene
 * @param {Result} result
 * @param {number} player
 */
function handCard(scene, result, player) {
  const [{ seat, melds, bonus, fault }, score] = [scene.players[player], result.details[player]];
  const loose = tilesOf(concealedIn(result.hands[player]));
  for (const tile of tilesOf(score.groups.slice(melds.length).join(""))) loose.splice(loose.indexOf(tile), 1);
  const groups = [...(score.groups.length ? score.groups : melds), ...[..."mpsz"].map((suit) => loose.filter((tile) => tile[1] === suit).join("")), bonus];
  const won = player === result.winner;
  const scored = won || (result.winner !== null && scene.losers_score);
  return html(
    "section",
    { class: won ? "result-hand won" : "result-hand" },
    html("h3", {}, windDisc(seat), html("bdi", {}, namesIn(scene)[player]), amountNode(result.net[player])),
    html("div", { class: "groups felt" }, groups.filter(Boolean).map(groupNode)),
    scored && (fault === "long" ? html("p", {}, words("table.long_scores_nothing")) : scoreLines(score, scene.rules.extends)),
  );
}

/**
 * @param {Scene} scene
 * @param {Result} result
 */
function payments(scene, result) {
  const names = namesIn(scene);
  const rows = result.payments.map(([payer, payee, amount]) =>
    html("li", {}, html("bdi", {}, names[payer]), html("span", { role: "img", "aria-label": words("table.pays") }, " → "), html("bdi", {}, names[payee]), html("strong", { class: "number" }, amount)),
  );
  const totals = names.map((name, player) => html("li", {}, html("bdi", {}, name), amountNode(scene.totals[player])));
  return html(
    "div",
    { class: "result-sums" },
    html("section", {}, html("h3", {}, words("table.payments")), rows.length ? html("ul", {}, rows) : html("p", {}, words("table.no_payments"))),
    html("section", {}, html("h3", {}, words("table.totals")), html("ul", {}, totals)),
  );
}

/** @param {Scene} scene */
function standings(scene) {
  const names = namesIn(scene);
  const order = [...names.keys()].sort((one, other) => scene.places[one] - scene.places[other]);
  const rows = order.map((player) =>
    html("li", { class: `place-${scene.places[player]}` }, html("span", { class: "medal" }, scene.places[player]), html("bdi", {}, names[player]), amountNode(scene.totals[player])),
  );
  return html("div", { class: "result-sums" }, html("ul", { class: "places" }, rows), totalsChart(names, scene.history, words("table.chart")));
}
