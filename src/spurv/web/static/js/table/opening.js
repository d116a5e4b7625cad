// The opening of a hand: the draw for seats, the dice, and the break. Play goes on behind it.

import { byId, fill, html } from "../dom.js";
import { words } from "../words.js";
import { throwNode, windDisc } from "./pieces.js";
import { namesIn } from "./telling.js";

/** @typedef {import("./scene.js").Scene} Scene */

const STEP_MILLISECONDS = 2200;
let timer = 0;

export function skipOpening() {
  clearTimeout(timer);
  byId("opening").hidden = true;
  byId("board").classList.remove("breaking");
}

/** @param {Scene} scene */
export function showOpening(scene) {
  const steps = scene.hand_number === 1 ? [seatDraw(scene), wallBreak(scene)] : [wallBreak(scene)];
  const [opening, stage] = [byId("opening"), html("div")];
  const next = () => {
    const step = steps.shift();
    if (!step) return skipOpening();
    fill(stage, step);
    byId("board").classList.toggle("breaking", steps.length === 0);
    timer = setTimeout(next, STEP_MILLISECONDS);
  };
  skipOpening();
  fill(opening, stage, html("button", { class: "quiet", onclick: skipOpening }, words("table.opening.skip")));
  opening.hidden = false;
  next();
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
