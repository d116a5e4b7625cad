// Draws tiles from the notation that the server prints.

import { html, pageData, svg } from "./dom.js";
import { words } from "./words.js";

/** @type {Record<string, string[]>} */
const flowersByBook = pageData("flowers");
let flowers = flowersByBook.classical;

/**
 * The rulebooks number the flowers differently.
 * @param {string} book
 */
export function useFlowersOf(book) {
  flowers = flowersByBook[book];
}

/**
 * `["1m", "2m", "5z"]` for `12m5z`. Brackets and words are passed over.
 * @param {string} notation
 */
export function tilesOf(notation) {
  return [...notation.matchAll(/(\d+)([mpszf])/g)].flatMap(([, digits, suit]) =>
    [...digits].map((digit) => digit + suit),
  );
}

/** @param {string} tile */
function flowerOf(tile) {
  return tile[1] === "f" ? flowers[Number(tile[0]) - 1] : undefined;
}

/** @param {string} tile */
export function tileName(tile) {
  const flower = flowerOf(tile);
  return words(flower ? `names.flower.${flower}` : `names.tile.${tile}`);
}

/** @type {Map<string, string>} */
const pictures = new Map();

/**
 * A tile as an image of its own, cut from the sprite. A `<use>` would copy up to some hundred nodes
 * for each tile, and a table of those is too slow to restyle on a phone.
 * @param {string} face
 */
function pictureOf(face) {
  if (!pictures.has(face)) {
    const ids = new Set(["tile-body", `face-${face}`]);
    /** @type {string[]} */
    const parts = [];
    for (const id of ids) {
      const part = document.getElementById(id);
      parts.push(part ? new XMLSerializer().serializeToString(part) : "");
      for (const [, used] of parts[parts.length - 1].matchAll(/(?:href="|url\()#([\w-]+)/g)) ids.add(used);
    }
    const drawing = `<defs>${parts.join("")}</defs><use href="#tile-body"/><use href="#face-${face}"/>`;
    const file = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 80">${drawing}</svg>`;
    pictures.set(face, URL.createObjectURL(new Blob([file], { type: "image/svg+xml" })));
  }
  return pictures.get(face);
}

/** @param {string | null} tile Null is face down. */
export function tileNode(tile) {
  const frame = { class: "tile", viewBox: "0 0 60 80" };
  if (!tile) return svg("svg", { ...frame, "aria-hidden": "true" }, svg("use", { href: "#tile-back" }));
  const flower = flowerOf(tile);
  const usual = !flower || flower === flowersByBook.classical[Number(tile[0]) - 1];
  return svg(
    "svg",
    { ...frame, role: "img", "aria-label": tileName(tile), "data-tile": tile },
    svg("image", { href: pictureOf(usual ? tile : `${tile}-${flower}`), width: 60, height: 80 }),
    svg("use", { class: "index", href: `#index-${tile}` }),
  );
}

/**
 * Tiles side by side. A concealed kong, `(1111m)`, has one face down.
 * @param {string} notation
 */
export function groupNode(notation) {
  const faceDown = notation.startsWith("(") ? 1 : -1;
  const tiles = tilesOf(notation).map((tile, at) => tileNode(at === faceDown ? null : tile));
  return html("span", { class: "tiles" }, tiles);
}
