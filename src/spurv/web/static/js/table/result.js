// After a hand: who won and the totals, then each hand with its lines, and who pays whom. After the game: the places.

import { totalsChart } from "../chart.js";
import { html } from "../dom.js";
import { ruleLink, scoreLines } from "../score-lines.js";
import { groupNode, tileName, tileNode, tilesOf } from "../tiles.js";
import { number, signed, words } from "../words.js";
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
  const outcome = outcomeOf(result, scene);
  const winningTile = result.win && tileNode(result.win.tile);
  const heading = html("div", {}, html("h2", { id: "result-title" }, scene.over ? words("table.game_over") : outcome), scene.over && html("p", {}, outcome));
  const net = scene.player !== null && html("p", { class: "own-net" }, netLabel(scene, scene.player), " ", amountNode(result.net[scene.player]));
  return [
    html(
      "div",
      { class: "result-body", tabindex: 0, role: "group", "aria-labelledby": "result-title" },
      html("div", { class: "result-top" }, html("div", { class: "outcome felt" }, winningTile, heading, net), scene.over ? standings(scene) : totalsTable(scene, result)),
      result.pays_for_all !== undefined && html("p", { class: "notice" }, words("table.pays_for_all", { name: namesIn(scene)[result.pays_for_all] })),
      scene.cut_short && html("p", { class: "notice" }, words("table.cut_short", { count: scene.history.length })),
      scene.over && scene.history.length > 1 && totalsChart(namesIn(scene), scene.history, words("table.chart")),
      html("div", { class: "result-hands" }, players.map((player) => handCard(scene, result, player))),
      payments(scene, result),
    ),
    html("div", { class: "result-buttons row" }, buttons),
  ];
}

/**
 * @param {Scene} scene
 * @param {number} player
 */
function netLabel(scene, player) {
  return html("bdi", {}, scene.onlooker ? namesIn(scene)[player] : words("board.your_net"));
}

/**
 * @param {Scene} scene
 * @param {Result} result
 */
function totalsTable(scene, { net }) {
  const names = namesIn(scene);
  const columns = ["board.player", "board.this_hand", "board.total"].map((key) => html("th", { scope: "col" }, words(key)));
  const rows = byPlace(scene).map((player) =>
    html(
      "tr",
      { class: player === scene.player && "own" },
      html("th", { scope: "row" }, windDisc(scene.players[player].seat), html("bdi", {}, names[player])),
      html("td", {}, amountNode(net[player])),
      html("td", { class: "number" }, signed(scene.totals[player])),
    ),
  );
  return html("table", { class: "totals", "aria-label": words("table.totals") }, html("thead", {}, html("tr", {}, columns)), html("tbody", {}, rows));
}

/** @param {Scene} scene */
function byPlace({ places }) {
  return [...places.keys()].sort((one, other) => places[one] - places[other]);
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
  const nodes = groups.filter(Boolean).map(groupNode);
  if (won && result.win) markWinning(nodes.slice(melds.length), groups.filter(Boolean).slice(melds.length), result.win.tile);
  const scored = won || (result.winner !== null && scene.losers_score);
  return html(
    "section",
    { class: won ? "result-hand won" : "result-hand" },
    html("h3", {}, windDisc(seat), html("bdi", {}, namesIn(scene)[player]), amountNode(result.net[player])),
    html("div", { class: "groups felt" }, nodes),
    scored && (fault === "long" ? html("p", {}, words("table.long_scores_nothing")) : scoreLines(score, scene.rules.extends)),
  );
}

/**
 * Of several groups with that tile, one that counts as exposed was completed by it.
 * @param {HTMLElement[]} nodes
 * @param {string[]} groups Those that were not melded before.
 * @param {string} tile
 */
function markWinning(nodes, groups, tile) {
  const holders = groups.filter((group) => tilesOf(group).includes(tile));
  const group = holders.find((each) => each.startsWith("[")) ?? holders[holders.length - 1];
  const node = nodes[groups.lastIndexOf(group)]?.children[tilesOf(group).lastIndexOf(tile)];
  node?.classList.add("winning");
  node?.setAttribute("aria-label", `${words("board.winning_tile")}: ${tileName(tile)}`);
}

/**
 * @param {Scene} scene
 * @param {Result} result
 */
function payments(scene, { debts, debts_rule, doubled, payments, giver, giver_doubles, pays_for_all }) {
  const names = namesIn(scene);
  const nobody = payments.length === 0 && !debts?.length;
  const rule = !nobody && html("span", { class: "small" }, ruleLink(debts_rule, scene.rules.extends));
  const eastNote = doubled !== null && !nobody && html("p", { class: "small muted" }, words("table.east_doubles", { name: names[doubled] }));
  const giverNote = giver_doubles && giver !== null && pays_for_all === undefined && html("p", { class: "small muted" }, words("table.giver_doubles", { name: names[giver] }));
  const netted = !debts || String([...debts].sort()) !== String([...payments].sort());
  return html(
    "div",
    { class: "result-sums" },
    debts && html("section", { class: "debts" }, html("h3", {}, words("table.payments"), rule), paymentList(debts, names, doubled), giverNote, eastNote),
    netted && html("section", { class: "netted" }, html("h3", {}, words("table.netted")), paymentList(payments, names, null), html("p", { class: "small muted" }, words("table.netted_note"))),
  );
}

/**
 * @param {import("./scene.js").Payment[]} payments
 * @param {string[]} names
 * @param {number | null} doubled Whose payments to show as twice an amount.
 */
function paymentList(payments, names, doubled) {
  const rows = payments.map(([payer, payee, amount]) => {
    const working = (payer === doubled || payee === doubled) && html("span", { class: "small muted" }, `${number(amount / 2)} × 2 = `);
    const arrow = html("span", { role: "img", "aria-label": words("table.pays") }, " → ");
    return html("li", {}, html("span", {}, html("bdi", {}, names[payer]), arrow, html("bdi", {}, names[payee])), html("span", { class: "number" }, working, html("strong", {}, number(amount))));
  });
  return rows.length ? html("ul", {}, rows) : html("p", {}, words("table.no_payments"));
}

/** @param {Scene} scene */
function standings(scene) {
  const names = namesIn(scene);
  const rows = byPlace(scene).map((player) =>
    html("li", { class: `place-${scene.places[player]}` }, html("span", { class: "medal" }, scene.places[player]), html("bdi", {}, names[player]), amountNode(scene.totals[player])),
  );
  return html("ul", { class: "places" }, rows);
}
