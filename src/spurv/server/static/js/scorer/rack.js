// The tiles entered, and what can be done with one of them.

import { fill, html } from "../dom.js";
import { groupNode, tileName, tileNode } from "../tiles.js";
import { words } from "../words.js";
import { oneTabStop, refill, withArrowKeys } from "./focus.js";
import { EMPTY, WINNING_SIZE, add, isBonus, setsWith, sizeOf, unmarked, withoutMeld, withoutTiles, wonWith } from "./hand.js";

/** @typedef {import("./hand.js").Hand} Hand */
/** @typedef {import("./hand.js").Place} Place */
/** @typedef {[label: string, result: Hand]} Edit */

/** @param {Place} place */
const couldWin = ({ tile, meld }) => !isBonus(tile) && meld?.tiles.length !== 4;

/**
 * What can be done at a place, as rows: the tiles concerned, and their edits.
 * @param {Hand} hand
 * @param {Place} place
 * @param {boolean} mayWin
 * @returns {[string[], Edit[]][]}
 */
function editsAt(hand, place, mayWin) {
  const { tile, meld, winning } = place;
  if (winning) return [[[tile], [["unmark", unmarked(hand)], ["remove", { ...hand, tile: null }]]]];
  /** @type {Edit[]} */
  const mark = mayWin && sizeOf(hand) === WINNING_SIZE && couldWin(place) ? [["mark", wonWith(hand, place)]] : [];
  if (meld) {
    const rest = withoutMeld(hand, meld);
    const turned = add(rest, { ...meld, exposed: !meld.exposed });
    return [[meld.tiles, [[meld.exposed ? "conceal" : "expose", turned], ["remove", rest]]], [[tile], mark]];
  }
  /** @type {[string[], Edit[]][]} */
  const sets = setsWith(hand, tile).map((tiles) => {
    const rest = withoutTiles(hand, tiles);
    /** @type {Edit[]} */
    const declare = tiles.length === 4 ? [["declare", add(rest, { tiles, exposed: false })]] : [];
    return [tiles, [...declare, ["expose", add(rest, { tiles, exposed: true })], ["remove", rest]]];
  });
  return [[[tile], [...mark, ["remove", withoutTiles(hand, [tile])]]], ...sets];
}

/**
 * @param {boolean} mayWin
 * @param {(hand: Hand) => void} onEdit
 */
export function rack(mayWin, onEdit) {
  const tiles = withArrowKeys(html("div", { class: "rack-tiles", role: "toolbar", "aria-label": words("scorer.hand") }));
  const menu = html("div", { class: "tile-menu card", role: "group", "aria-label": words("scorer.edits"), hidden: true });
  const node = html("div", { class: "rack" }, tiles, menu);
  let [hand, choosing] = [EMPTY, false];
  /** @type {HTMLElement | null} */
  let opener = null;

  function close() {
    if (menu.contains(document.activeElement)) opener?.focus({ preventScroll: true });
    opener?.setAttribute("aria-expanded", "false");
    [opener, menu.hidden] = [null, true];
  }

  /** @type {(button: HTMLElement, place: Place) => void} */
  function tapped(button, place) {
    const again = opener === button;
    close();
    if (again) return;
    if (choosing && couldWin(place)) return onEdit(wonWith(hand, place));
    const rows = editsAt(hand, place, mayWin).filter(([, edits]) => edits.length);
    fill(menu, rows.map(menuRow));
    [opener, menu.hidden] = [button, false];
    button.setAttribute("aria-expanded", "true");
    menu.querySelector("button")?.focus();
  }

  /** @param {[string[], Edit[]]} row */
  function menuRow([concerned, edits]) {
    const buttons = edits.map(([label, result]) =>
      html("button", { type: "button", "data-edit": label, onclick: () => onEdit(result) }, words(`scorer.edit.${label}`)),
    );
    const name = concerned.map(tileName).join(", ");
    return html("div", { class: "row", role: "group", "aria-label": name }, groupNode(concerned.join("")), buttons);
  }

  /** @type {(kind: string, caption: string, places: Place[]) => HTMLElement | null} */
  function section(kind, caption, places) {
    const buttons = places.map((place, at) => {
      const faceDown = place.meld && !place.meld.exposed && at === 1;
      const attributes = { class: "tile-button", "data-key": `${kind} ${place.tile}`, "aria-label": tileName(place.tile) };
      const button = html("button", { type: "button", ...attributes, "aria-expanded": "false" }, tileNode(faceDown ? null : place.tile));
      button.onclick = () => tapped(button, place);
      return button;
    });
    if (!places.length) return null;
    const label = words(`scorer.${caption}`);
    return html("div", { class: `rack-part ${kind}`, role: "group", "aria-label": label }, html("div", {}, buttons), html("span", { "aria-hidden": "true" }, label));
  }

  node.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !opener) return;
    event.preventDefault(); // or it would close a dialog around the scorer too
    close();
  });
  node.addEventListener("focusout", ({ relatedTarget: next }) => next instanceof Node && !node.contains(next) && close());

  return {
    node,
    close,
    /** @type {(hand: Hand, choosing: boolean) => void} While `choosing`, a tap marks the winning tile. */
    show(now, nowChoosing) {
      choosing = nowChoosing;
      node.classList.toggle("choosing", choosing);
      if (now === hand && tiles.hasChildNodes()) return;
      hand = now;
      close();
      const parts = [
        section("loose", "concealed", hand.loose.map((tile) => ({ tile }))),
        section("winning", "winning", hand.tile ? [{ tile: hand.tile, winning: true }] : []),
        ...hand.melds.map((meld) => section("meld", meld.exposed ? "exposed" : "concealed", meld.tiles.map((tile) => ({ tile, meld })))),
        section("bonus", "bonus", hand.bonus.map((tile) => ({ tile }))),
      ];
      refill(tiles, parts.some(Boolean) ? parts : html("p", {}, words(mayWin ? "scorer.begin" : "scorer.begin_loser")));
      oneTabStop(tiles);
    },
  };
}
