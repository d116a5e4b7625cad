// Where everybody stands: the totals and winds, and the end of a game.

import { html } from "../dom.js";
import { tileNode } from "../tiles.js";
import { signed, words } from "../words.js";
import { netsNode, paymentsNode } from "./payments.js";

/** @typedef {import("./fields.js").View} View */

/** @type {(view: View) => boolean} */
export const isEvening = ({ games, next }) => (games.at(-1)?.over ? next.game - 1 : next.game) > 1;

/**
 * @param {View} view
 * @param {boolean} between Between games a place stands where the wind does.
 * @param {boolean} windsKnown
 */
export function boardNodes({ names, seating, totals, places, next, games }, between, windsKnown) {
  const game = games.find(({ number }) => number === next.game);
  return seating.map((player) => {
    const seat = next.seats[player];
    const place = html("span", { class: "place", role: "img", "aria-label": words("sheets.place", { place: places[player] }) }, places[player]);
    const wind = windsKnown ? tileNode(`${"ESWN".indexOf(seat) + 1}z`) : html("span", { class: "place", role: "img", "aria-label": words("sheets.signal.wind") }, "?");
    const marked = between ? places[player] === 1 : windsKnown && seat === "E";
    return html(
      "li",
      { class: marked ? "marked" : null },
      between ? place : wind,
      html("span", { class: "name" }, names[player]),
      html("b", { "data-total": totals[player] }, signed(totals[player])),
      next.game > 1 && !between && html("small", {}, signed(game?.totals[player] ?? 0)),
    );
  });
}

/**
 * What the board's numbers are, once there is more than one game.
 * @param {View} view
 * @param {boolean} between
 */
export function boardCaption(view, between) {
  if (between) return isEvening(view) ? words("sheets.evening.places", { count: view.next.game - 1 }) : "";
  return view.next.game > 1 ? words("sheets.evening.totals", { number: view.next.game }) : "";
}

/** @type {(view: View) => import("../dom.js").Child[]} */
export const settlingNodes = (view) => [
  html("h3", {}, words(isEvening(view) ? "sheets.evening.settle" : "sheets.settle")),
  html("p", { class: "small muted" }, words("sheets.settle_help")),
  paymentsNode(view.payments, view.names),
];

/** @param {View} view */
export function resultNodes(view) {
  const { names, games } = view;
  const { number, places, totals } = games[games.length - 1];
  const first = names.filter((_, player) => places[player] === 1).join(", ");
  return [
    html("p", { class: "first" }, words(number > 1 ? "sheets.evening.winner_is" : "sheets.winner_is", { names: first, number })),
    number > 1 && netsNode(totals, view),
    ...settlingNodes(view),
  ];
}
