// The viewer's own tiles: sorted, with the drawn one apart.

import { byId, html } from "../dom.js";
import { tileName, tileNode, tilesOf } from "../tiles.js";
import { arrange, glide } from "./motion.js";
import { concealedIn } from "./scene.js";

const ARROWS = /** @type {Record<string, number>} */ ({ ArrowLeft: -1, ArrowRight: 1, Home: -99, End: 99 });

export class HandView {
  node = byId("hand");
  /** @type {HTMLButtonElement | null} */
  selected = null;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];

  /**
   * @param {() => void} onSelect
   * @param {(action: string) => void} onConfirm The selected tile was pressed again.
   */
  constructor(onSelect = () => {}, onConfirm = () => {}) {
    this.onSelect = onSelect;
    this.onConfirm = onConfirm;
    this.node.onkeydown = (event) => this.#onKey(event);
  }

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {string[]} actions
   */
  draw({ hand, drawn, drew_early }, actions) {
    const tiles = tilesOf(concealedIn(hand ?? ""));
    if (drawn && !drew_early) tiles.splice(tiles.lastIndexOf(drawn), 1);
    if (drawn) tiles.push(drawn);

    // Melds leave room for larger tiles. A turn's tile always has its place, so nothing jumps.
    const melds = hand?.match(/[[(]/g)?.length ?? 0;
    byId("table").style.setProperty("--most-held", String(14 - 3 * melds));
    const stood = new Map(this.#buttons.map((button) => [button, button.getBoundingClientRect()]));
    const focused = this.#buttons.find((button) => button === document.activeElement);
    this.#buttons = arrange(this.node, tiles, (tile) => this.#button(tile)).nodes;
    this.node.hidden = tiles.length === 0;
    this.#buttons.forEach((button, at) => {
      const [action, apart] = [`discard ${tiles[at]}`, drawn !== null && at === tiles.length - 1];
      const playable = actions.includes(action) && (apart || !drew_early);
      if (playable) button.dataset.action = action;
      else delete button.dataset.action;
      button.setAttribute("aria-disabled", String(!playable));
      button.classList.toggle("drawn", apart);
    });
    const wall = byId("plaque").getBoundingClientRect();
    for (const button of this.#buttons) glide(button, stood.get(button) ?? wall);
    if (!this.selected?.isConnected || !this.selected.dataset.action) this.select(null);
    this.#rove(focused?.isConnected ? focused : this.#buttons.at(-1));
    if (focused?.isConnected) focused.focus();
  }

  /** Moves the keyboard to the drawn tile, or else the last. */
  focus() {
    this.#buttons.at(-1)?.focus();
  }

  /** @param {HTMLButtonElement | null} chosen */
  select(chosen) {
    this.selected = chosen;
    for (const button of this.#buttons) button.setAttribute("aria-pressed", String(button === chosen));
  }

  /** @param {string} tile */
  #button(tile) {
    const button = html("button", { class: "tile-button", "aria-label": tileName(tile), "aria-pressed": "false" }, tileNode(tile));
    button.onfocus = () => this.#rove(button);
    button.onclick = () => {
      const action = button.dataset.action;
      if (!action) return;
      if (button === this.selected) return this.onConfirm(action);
      this.select(button);
      this.onSelect();
    };
    return button;
  }

  /**
   * The hand is one stop for the Tab key.
   * @param {HTMLButtonElement | undefined} stop
   */
  #rove(stop) {
    for (const button of this.#buttons) button.tabIndex = button === stop ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.repeat && !(event.key in ARROWS) && event.key !== "Tab") event.preventDefault(); // a held key must not confirm
    if (event.key === "Escape") {
      this.select(null);
      this.onSelect();
    } else if (event.key in ARROWS) {
      event.preventDefault();
      const at = this.#buttons.findIndex((button) => button === document.activeElement) + ARROWS[event.key];
      this.#buttons[Math.max(0, Math.min(at, this.#buttons.length - 1))].focus();
    }
  }
}
