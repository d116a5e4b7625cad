// The coach at a live table: a sentence by the hand, marks on the tiles, and the figures a tap away.

import { api } from "../api.js";
import { byId, fill, html, pageData, toast } from "../dom.js";
import { words } from "../words.js";
import { adviceList, withTiles } from "./advice.js";
import { mySeats } from "./seats.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./advice.js").Advice} Advice */

const HINTS_SHOWN = 4;

export class Hints {
  #line = byId("hint-line");
  #dialog = byId("hints", HTMLDialogElement);
  /** @type {number | null | undefined} */
  #decision;
  /** The best move, and the next if it is as good. @type {Advice[]} */
  #advised = [];

  constructor() {
    this.#line.setAttribute("aria-live", "polite");
    // The buttons are drawn anew when a tile is selected.
    const redrawing = new MutationObserver(() => this.#mark());
    for (const id of ["actions", "hand"]) redrawing.observe(byId(id), { childList: true });
  }

  /** @param {Scene} scene Each one, once the board shows it. */
  follow(scene) {
    if (scene.decision === this.#decision) return;
    [this.#decision, this.#advised] = [scene.decision, []];
    this.#dialog.close();
    fill(this.#line);
    this.#mark();
  }

  /** @param {Scene} scene */
  buttons(scene) {
    if (!scene.hints || scene.stage !== "playing" || scene.decision === null) return [];
    return [html("button", { class: "quiet hint", onclick: () => this.#show().catch(toast) }, words("table.hints.ask"))];
  }

  async #show() {
    const [asked, { id }] = [this.#decision, pageData("table-data")];
    /** @type {{moves: Advice[], place: {action: string, sentence: string} | null}} */
    const { moves, place } = await api("GET", `/api/tables/${id}/advice`, { token: mySeats()[id]?.token });
    if (asked !== this.#decision || moves.length === 0) return;
    const figures = /** @type {HTMLElement} */ (byId("hint-figures", HTMLTemplateElement).content.children[0].cloneNode(true));
    figures.onclick = () => this.#dialog.showModal();
    const said = place ? `${moves[0].difference} ${place.sentence}` : moves[0].difference;
    const first = (/** @type {number} */ count) => moves.filter(({ action }, at) => at < count || action === place?.action);
    fill(this.#line, html("span", { class: "sentence" }, withTiles(said)), " ", figures);
    fill(byId("hint-list"), html("p", { class: "sentence" }, withTiles(said)), adviceList(first(HINTS_SHOWN), first(2)));
    this.#advised = moves.slice(0, moves[0].as_good ? 2 : 1);
    this.#mark();
  }

  #mark() {
    for (const node of document.querySelectorAll(".hinted")) node.classList.remove("hinted");
    for (const { action, uses } of this.#advised) {
      byId("actions").querySelector(`[data-action="${action}"]`)?.classList.add("hinted");
      for (const tile of new Set(uses)) {
        const copies = [...byId("hand").querySelectorAll(`.tile[data-tile="${tile}"]`)];
        for (const copy of copies.slice(-uses.filter((used) => used === tile).length)) copy.closest("button")?.classList.add("hinted");
      }
    }
  }
}
