// The viewer's own tiles: sorted or in their own order, with the drawn one apart.

import { byId, html } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { tileName, tileNode, tilesOf } from "../tiles.js";
import { words } from "../words.js";
import { allowDragging } from "./dragging.js";
import { arrange, glide } from "./motion.js";
import { Order } from "./order.js";
import { concealedIn } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */

export class HandView {
  node = byId("hand");
  /** @type {HTMLButtonElement | null} */
  selected = null;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {HTMLButtonElement | undefined} */
  #lastPicked;
  /** @type {Order | undefined} */
  #order;
  #sortButton = html("button", { class: "sort", hidden: true, onclick: () => this.#sort() }, words("board.sort"));
  #status = html("span", { class: "unseen", "aria-live": "polite" });
  #redraw = () => {};

  /**
   * @param {() => void} onSelect
   * @param {(action: string) => void} onConfirm The selected tile was pressed again.
   */
  constructor(onSelect = () => {}, onConfirm = () => {}) {
    this.onSelect = onSelect;
    this.onConfirm = onConfirm;
    this.node.onkeydown = (event) => this.#onKey(event);
  }

  /** Lets the player move their tiles, by dragging or by Shift and an arrow. */
  allowOrdering() {
    this.#order = new Order(() => recall("order", null), (stored) => remember("order", stored));
    this.node.classList.add("orderable");
    this.node.setAttribute("aria-description", words("board.how_to_order"));
    byId("seat-0").append(this.#sortButton, this.#status);
    allowDragging(this.node, (button, place) => this.#move(/** @type {HTMLButtonElement} */ (button), place));
    return this;
  }

  /**
   * @param {Scene} scene
   * @param {string[]} actions
   */
  draw(scene, actions) {
    const { hand, drawn, drew_early } = scene;
    const tiles = this.#tilesIn(scene);
    this.#redraw = () => this.draw(scene, actions);
    const most = String(14 - 3 * (hand?.match(/[[(]/g)?.length ?? 0));
    this.node.dataset.most = most;
    this.node.style.setProperty("--most", most);
    this.node.hidden = tiles.length === 0;
    this.#sortButton.hidden = this.#order?.isSorted ?? true;

    this.#gliding(() => {
      this.#buttons = arrange(this.node, tiles, (tile) => this.#button(tile)).nodes;
      this.#buttons.forEach((button, at) => {
        const [action, isDrawn] = [`discard ${tiles[at]}`, at === tiles.lastIndexOf(drawn ?? "")];
        const playable = actions.includes(action) && (isDrawn || !drew_early);
        if (playable) button.dataset.action = action;
        else delete button.dataset.action;
        button.setAttribute("aria-disabled", String(!playable));
        const dangerous = playable && scene.warnings[action] === "dangerous";
        button.classList.toggle("dangerous", dangerous);
        if (dangerous) button.setAttribute("aria-description", words("table.warning.dangerous"));
        else button.removeAttribute("aria-description");
        button.classList.toggle("drawn", isDrawn && at === tiles.length - 1);
      });
    });
    if (!this.selected?.isConnected || !this.selected.dataset.action) this.select(null);
  }

  /** Moves the keyboard to the drawn tile, or else the last. */
  focus() {
    this.#buttons.at(-1)?.focus();
  }

  /** @param {HTMLButtonElement | null} chosen */
  select(chosen) {
    this.selected = chosen;
    this.#lastPicked = chosen ?? this.#lastPicked;
    for (const button of this.#buttons) button.setAttribute("aria-pressed", String(button === chosen));
  }

  /** @param {Scene} scene */
  #tilesIn({ hand, drawn, drew_early, hand_number, player, dice, tiles_left }) {
    const sorted = tilesOf(concealedIn(hand ?? ""));
    if (drawn && !drew_early) sorted.splice(sorted.lastIndexOf(drawn), 1);
    if (!this.#order) return drawn ? [...sorted, drawn] : sorted;
    const [deal, moment] = [String([location.pathname, hand_number, player, dice]), String([hand, drawn, tiles_left])];
    return this.#order.follow({ deal, moment, sorted, drawn }, this.#buttons.findIndex((button) => button === this.#lastPicked));
  }

  /**
   * The tiles glide to where a change puts them, and the focus stays on its tile.
   * @param {() => void} change
   */
  #gliding(change) {
    const stood = new Map(this.#buttons.map((button) => [button, button.getBoundingClientRect()]));
    const focused = this.#buttons.find((button) => button === document.activeElement);
    change();
    const wall = byId("plaque").getBoundingClientRect();
    for (const button of this.#buttons) if (!button.matches(".dragged")) glide(button, stood.get(button) ?? wall);
    this.#rove(focused?.isConnected ? focused : this.#buttons.at(-1));
    if (focused?.isConnected) focused.focus();
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {number} place
   */
  #move(button, place) {
    if (this.selected) this.#putDown();
    if (this.#buttons[place] === button) return;
    this.#gliding(() => {
      this.#buttons = this.#buttons.filter((other) => other !== button);
      this.node.insertBefore(button, this.#buttons[place] ?? null);
      this.#buttons.splice(place, 0, button);
      this.#buttons.forEach((each, at) => at < this.#buttons.length - 1 && each.classList.remove("drawn"));
    });
    this.#order?.keep(this.#buttons.map(({ value }) => value));
    this.#sortButton.hidden = false;
    this.#status.textContent = words("board.moved", { tile: tileName(button.value), place: place + 1, count: this.#buttons.length });
  }

  #sort() {
    this.#order?.keep(null);
    this.#redraw();
    this.focus();
    this.#status.textContent = words("board.sorted");
  }

  #putDown() {
    this.select(null);
    this.onSelect();
  }

  /** @param {string} tile */
  #button(tile) {
    const button = html("button", { class: "tile-button", value: tile, "aria-label": tileName(tile), "aria-pressed": "false" }, tileNode(tile));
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
    const count = this.#buttons.length;
    const across = this.#buttons.filter(({ offsetTop }) => offsetTop === this.#buttons[0].offsetTop).length % count;
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across, Home: -count, End: count };
    if (event.repeat && event.key !== "Tab") event.preventDefault(); // a held key must not confirm
    if (event.key === "Escape") this.#putDown();
    if (!(event.key in steps)) return;
    event.preventDefault();
    const at = this.#buttons.findIndex((button) => button === document.activeElement);
    const place = Math.max(0, Math.min(at + steps[event.key], count - 1));
    if (event.shiftKey && this.#order) this.#move(this.#buttons[at], place);
    else this.#buttons[place].focus();
  }
}
