// The tiles entered, and what can be done with one of them.

import { fill, html } from "../dom.js";
import { groupNode, tileName, tileNode } from "../tiles.js";
import { words } from "../words.js";
import { oneTabStop, refill, withArrowKeys } from "./focus.js";
import { EMPTY, wonWith } from "./hand.js";
import { couldWin, mendsAt, placesIn } from "./mends.js";

/** @typedef {import("./hand.js").Hand} Hand */
/** @typedef {import("./hand.js").Place} Place */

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
    const rows = mendsAt(hand, place, mayWin).filter(([, edits]) => edits.length);
    fill(menu, rows.map(menuRow));
    [opener, menu.hidden] = [button, false];
    button.setAttribute("aria-expanded", "true");
    menu.querySelector("button")?.focus();
  }

  /** @param {[string[], import("./mends.js").Mend[]]} row */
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
      const name = place.meld && place.winning ? `${words("scorer.winning")}: ${tileName(place.tile)}` : tileName(place.tile);
      const attributes = { class: place.winning ? "tile-button won-on" : "tile-button", "data-key": `${place.winning ? "winning" : kind} ${place.tile}`, "aria-label": name };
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
        ...hand.melds.map((meld) => section("meld", meld.exposed ? "exposed" : "concealed", placesIn(meld))),
        section("bonus", "bonus", hand.bonus.map((tile) => ({ tile }))),
      ];
      refill(tiles, parts.some(Boolean) ? parts : html("p", {}, words(mayWin ? "scorer.begin" : "scorer.begin_loser")));
      oneTabStop(tiles);
    },
  };
}
