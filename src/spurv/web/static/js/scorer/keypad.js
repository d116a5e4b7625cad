// The tiles to tap, and the choice of what one tap adds.

import { html } from "../dom.js";
import { tileNode } from "../tiles.js";
import { words } from "../words.js";
import { oneTabStop, withArrowKeys } from "./focus.js";
import { EMPTY, SUITS, canAdd, isBonus, sizeOfShape, tilesOfShape } from "./hand.js";

/** @typedef {{shape: import("./hand.js").Shape, exposed: boolean}} Mode */

/** @type {Mode[]} */
const MODES = [
  { shape: "tile", exposed: false },
  { shape: "pair", exposed: false },
  { shape: "chow", exposed: false },
  { shape: "pung", exposed: false },
  { shape: "kong", exposed: false },
  { shape: "chow", exposed: true },
  { shape: "pung", exposed: true },
  { shape: "kong", exposed: true },
];

/** @param {boolean} exposed */
const showing = (exposed) => (exposed ? "exposed" : "concealed");

/** @param {(group: import("./hand.js").Group) => void} onAdd */
export function keypad(onAdd) {
  let chosen = MODES[0];
  let [hand, room, bonusTiles] = [EMPTY, 0, true];

  /** Where a set no longer fits, a pair or a tile is what is left to enter. */
  const mode = () => (sizeOfShape(chosen.shape) <= room ? chosen : MODES[room === 2 ? 1 : 0]);
  const allowed = (/** @type {string} */ tile) => (room > 0 || isBonus(tile)) && canAdd(hand, tilesOfShape(mode().shape, tile));

  const modeButtons = MODES.map((each) => {
    const name = `${showing(each.exposed)}_${each.shape}`;
    const onclick = () => {
      chosen = each;
      draw();
    };
    return html("button", { type: "button", "data-mode": name, "aria-label": words(`scorer.mode.${name}`), onclick }, words(`scorer.shape.${each.shape}`));
  });
  const modeRow = (/** @type {boolean} */ exposed) => [
    html("span", { class: showing(exposed), "aria-hidden": "true" }, words(`scorer.${showing(exposed)}`)),
    ...modeButtons.filter((_, at) => MODES[at].exposed === exposed),
  ];
  const modes = html("div", { class: "modes", role: "toolbar", "aria-label": words("scorer.modes") }, modeRow(false), modeRow(true));

  const key = (/** @type {string} */ tile) => {
    const onclick = () => allowed(tile) && onAdd({ tiles: tilesOfShape(mode().shape, tile), exposed: mode().exposed });
    return html("button", { type: "button", class: "tile-button", "data-add": tile, onclick }, tileNode(tile));
  };
  const rows = SUITS.map((suit) => html("div", { class: "key-row" }, suit.map(key)));
  const keys = html("div", { class: "keys", role: "toolbar", "aria-label": words("scorer.keys") }, rows);

  function draw() {
    modes.hidden = room <= 0;
    modeButtons.forEach((button, at) => {
      button.setAttribute("aria-pressed", String(MODES[at] === mode()));
      button.setAttribute("aria-disabled", String(sizeOfShape(MODES[at].shape) > room));
    });
    SUITS.forEach((suit, row) => {
      rows[row].hidden = isBonus(suit[0]) ? !bonusTiles : room <= 0;
      suit.forEach((tile, at) => rows[row].children[at].setAttribute("aria-disabled", String(!allowed(tile))));
    });
    keys.hidden = rows.every((row) => row.hidden);
    [modes, keys].forEach(oneTabStop);
  }

  return {
    node: html("div", { class: "keypad" }, withArrowKeys(modes), withArrowKeys(keys)),
    /** @type {(hand: import("./hand.js").Hand, room: number, bonusTiles: boolean) => void} */
    show(...now) {
      [hand, room, bonusTiles] = now;
      draw();
    },
  };
}
