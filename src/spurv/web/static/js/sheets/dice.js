// Throws the dice, and draws where the wall is broken.

import { fill, html, svg, toast } from "../dom.js";
import { words } from "../words.js";
import { throwDice } from "./connection.js";
import { button, openDialog } from "./dialog.js";

/** @typedef {{dice: number[][], side: string, stack: number, stacks: number}} Throw */

/** By face, on a grid of three by three. */
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const WINDS = ["E", "S", "W", "N"];
const [SIDE, DEPTH, MIDDLE] = [198, 17, 150];

/** @type {(face: number, x: number, y: number) => SVGElement} */
const dieNode = (face, x, y) =>
  svg(
    "g",
    { transform: `translate(${x} ${y})`, class: "die" },
    svg("rect", { width: 40, height: 40, rx: 8 }),
    PIPS[face].map((at) => svg("circle", { cx: 10 + 10 * (at % 3), cy: 10 + 10 * Math.floor(at / 3), r: 3.6 })),
  );

/**
 * East is at the bottom, and each side is drawn as its owner sees it.
 * @param {Throw} thrown
 * @param {(wind: string) => string} nameOf
 */
function wallNode({ dice, side, stack, stacks }, nameOf) {
  const width = SIDE / stacks;
  const sides = WINDS.map((wind, turn) => {
    const row = Array.from({ length: stacks }, (_, at) => {
      const chosen = wind === side && at + 1 === stack;
      const place = { x: SIDE / 2 - (at + 1) * width, y: SIDE / 2 + (chosen ? -6 : 2), width, height: DEPTH, rx: 2 };
      return svg("rect", { ...place, class: chosen ? "wall-stack chosen" : "wall-stack" });
    });
    const upright = wind === "W" ? `rotate(180 0 ${MIDDLE - 16})` : null;
    const name = svg("text", { y: MIDDLE - 12, transform: upright, class: wind === side ? "chosen" : null }, nameOf(wind));
    return svg("g", { transform: `rotate(${-90 * turn})` }, row, name);
  });
  const faces = dice.flatMap((pair, row) => pair.map((face, at) => dieNode(face, 48 * at - 44, 52 * row + 6 - 26 * dice.length)));
  const label = `${words("sheets.dice.title")}: ${dice.map((pair) => pair.join(" + ")).join(", ")}`;
  return svg("svg", { class: "wall felt", viewBox: `${-MIDDLE} ${-MIDDLE} ${2 * MIDDLE} ${2 * MIDDLE}`, role: "img", "aria-label": label }, sides, faces);
}

/** @param {import("./outbox.js").Outbox} sheet */
export async function showDice(sheet) {
  const place = html("div", { class: "stack", role: "status" });
  /** @param {string} wind */
  const nameOf = (wind) => [words(`names.wind.${wind}`), sheet.view.names[sheet.view.next.seats.indexOf(wind)]].filter(Boolean).join(" · ");
  const roll = async () => {
    /** @type {Throw} */
    const thrown = await throwDice(sheet);
    const key = thrown.dice.length === 2 ? "two_throws" : "one_throw";
    fill(place, wallNode(thrown, nameOf), html("p", {}, words(`sheets.dice.${key}`, { side: nameOf(thrown.side), stack: thrown.stack })));
  };
  await roll();
  openDialog(words("sheets.dice.title"), [place, button(words("sheets.dice.again"), () => roll().catch(toast))]);
}
