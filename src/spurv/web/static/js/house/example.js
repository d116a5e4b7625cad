// The example that is tapped in for a special hand, as a list of groups.

import { byId, fill, html } from "../dom.js";
import { EMPTY, WINNING_SIZE } from "../scorer/hand.js";
import { keypad } from "../scorer/keypad.js";
import { groupNode, tileName, tilesOf } from "../tiles.js";
import { words } from "../words.js";

/** @param {string[]} groups A kong counts as three tiles. */
const sizeOf = (groups) => groups.reduce((size, group) => size + Math.min(tilesOf(group).length, 3), 0);

/** @param {string[]} groups */
export const isWhole = (groups) => sizeOf(groups) === WINNING_SIZE;

/** @param {string} notation */
export const namesOf = (notation) => tilesOf(notation).map(tileName).join(", ");

/**
 * Returns the function that shows some groups.
 * @param {(groups: string[]) => void} onEdit
 */
export function exampleEntry(onEdit) {
  /** @type {string[]} */
  let groups = [];

  /** @param {string[]} edited */
  function edit(edited) {
    onEdit(edited);
    const focused = document.activeElement;
    if (focused === document.body || focused?.closest("[hidden], :disabled")) byId("hand-status").focus();
  }

  const pad = keypad(({ tiles }) => edit([...groups, tiles.join("")]));
  // Whether sets may be melded is asked of the whole hand.
  for (const node of pad.node.querySelectorAll("[data-mode^=exposed], .modes > span")) node.remove();
  byId("hand-keypad").append(pad.node);
  byId("hand-undo").addEventListener("click", () => edit(groups.slice(0, -1)));
  byId("hand-clear").addEventListener("click", () => edit([]));

  /** @type {(group: string, at: number) => HTMLElement} */
  const removable = (group, at) => {
    const onclick = () => edit(groups.filter((_, other) => other !== at));
    const label = words("house.hand.take_out", { tiles: namesOf(group) });
    return html("button", { type: "button", class: "tile-button", "aria-label": label, onclick }, groupNode(group));
  };

  return (/** @type {string[]} */ shown) => {
    groups = shown;
    fill(byId("hand-groups"), groups.length ? groups.map(removable) : html("p", {}, words("house.hand.begin")));
    byId("hand-status").textContent = words("house.hand.size", { count: sizeOf(groups) });
    for (const id of ["hand-undo", "hand-clear"]) byId(id, HTMLButtonElement).disabled = !groups.length;
    pad.show({ ...EMPTY, loose: groups.flatMap(tilesOf) }, WINNING_SIZE - sizeOf(groups), false);
  };
}
