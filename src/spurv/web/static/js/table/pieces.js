// The things on a table that are not tiles.

import { html, svg } from "../dom.js";
import { words } from "../words.js";
import { windTile } from "./scene.js";

/**
 * @param {string} wind
 * @param {string} label
 */
export function windDisc(wind, label = words(`names.wind.${wind}`)) {
  const face = svg("svg", { viewBox: "-2 8 64 64", "aria-hidden": "true" }, svg("use", { href: `#face-${windTile(wind)}`, width: 60, height: 80 }));
  return html("span", { class: `disc wind-${wind}`, role: "img", "aria-label": label, title: label }, face);
}

/** Which of nine places, row by row, each face of a die has a pip in. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * On Chinese dice the one and the four are red.
 * @param {number} face
 */
function die(face) {
  const pips = PIPS[face - 1].map((place) =>
    svg("circle", { cx: 5.5 + 4.5 * (place % 3), cy: 5.5 + 4.5 * Math.floor(place / 3), r: face === 1 ? 3 : 1.8 }),
  );
  const colour = face === 1 || face === 4 ? "#b3261e" : "#1b2a4a";
  return svg("svg", { class: "die", viewBox: "0 0 20 20", fill: colour }, svg("rect", { width: 20, height: 20, rx: 4, fill: "#fbf6e6" }), pips);
}

/** @param {number[]} faces */
export function throwNode(faces) {
  return html("span", { class: "throw", role: "img", "aria-label": faces.join(" + ") }, faces.map(die));
}
