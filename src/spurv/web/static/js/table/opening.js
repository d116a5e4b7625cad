// The opening of a hand: the draw for seats, the dice, and the break. It ends before the first move is shown.

import { byId, fill, html } from "../dom.js";
import { words } from "../words.js";
import { throwNode, windDisc } from "./pieces.js";
import { namesIn } from "./telling.js";

/** @typedef {import("./scene.js").Scene} Scene */

const MILLISECONDS = 3600;
let timer = 0;

export function skipOpening() {
  clearTimeout(timer);
  byId("opening").hidden = true;
  byId("board").classList.remove("breaking");
}

/** @param {Scene} scene */
export function showOpening(scene) {
  skipOpening();
  if (scene.players.some(({ discards, melds }) => discards.length + melds.length > 0)) return;
  const skip = html("button", { class: "quiet", onclick: skipOpening }, words("table.opening.skip"));
  fill(byId("opening"), html("div", {}, wallBreak(scene), wallHash(scene), skip), scene.hand_number === 1 && html("div", {}, seatDraw(scene)));
  byId("opening").hidden = false;
  byId("board").classList.add("breaking");
  byId("hand").addEventListener("click", skipOpening, { once: true });
  timer = setTimeout(skipOpening, MILLISECONDS);
}

/** @param {Scene} scene */
function seatDraw(scene) {
  const rows = namesIn(scene).map((name, player) => {
    const throws = scene.throws.flatMap((round) => (round[player] ? [throwNode(round[player])] : []));
    return html("li", {}, windDisc(scene.players[player].seat), html("bdi", {}, name), throws.slice(-2));
  });
  return [html("p", {}, words(scene.throws.length ? "table.opening.throws" : "table.opening.discs")), html("ul", {}, rows)];
}

/** @param {Scene} scene */
function wallBreak({ dice, wall }) {
  const values = { stack: wall.stack, side: words(`names.wind.${wall.side}`) };
  return [html("div", { class: "throws" }, dice.map(throwNode)), html("p", {}, words(wall.lifted ? "table.opening.broken" : "table.opening.starts", values))];
}

/** @param {Scene} scene */
function wallHash({ wall_hash }) {
  return wall_hash && html("p", { class: "hash" }, `${words("walls.title")}: `, html("code", {}, wall_hash.slice(0, 8)), "…");
}
