// The coach at a live table.

import { byId, fill, html, toast } from "../dom.js";
import { words } from "../words.js";
import { adviceList } from "./advice.js";

/** @typedef {import("./scene.js").Scene} Scene */

const HINTS_SHOWN = 4;

export class Hints {
  #ask;
  /** @type {number | null | undefined} */
  #decision;

  /** @param {() => Promise<any>} ask Requests the hints for the present decision. */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {Scene} scene Each one, once the board shows it. */
  follow(scene) {
    if (scene.decision !== this.#decision) byId("hints", HTMLDialogElement).close();
    this.#decision = scene.decision;
  }

  /** @param {Scene} scene */
  buttons(scene) {
    if (!scene.hints || scene.stage !== "playing" || scene.decision === null) return [];
    return [html("button", { class: "quiet hint", onclick: () => this.#show().catch(toast) }, words("table.hints.ask"))];
  }

  async #show() {
    const asked = this.#decision;
    const { moves } = await this.#ask();
    if (asked !== this.#decision) return;
    fill(byId("hint-list"), adviceList(moves.slice(0, HINTS_SHOWN)));
    byId("hints", HTMLDialogElement).showModal();
  }
}
