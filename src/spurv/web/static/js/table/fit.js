// Keeps the whole table on the screen, by raising the `--squeeze` of board.css until it fits.

import { byId } from "../dom.js";

const HARDEST = 20;

export class Fit {
  #table = byId("table");
  #squeeze = 0;

  constructor() {
    // Whatever is written on the table takes room, a hint or a row of buttons too.
    new MutationObserver(() => this.#tighten()).observe(this.#table, { subtree: true, childList: true, attributeFilter: ["hidden"] });
    addEventListener("resize", () => this.loosen());
  }

  /** Starts again from the largest tiles. In between they only shrink, so that the table does not throb. */
  loosen() {
    this.#set(0);
    queueMicrotask(() => this.#tighten()); // once the hand is drawn too
  }

  #tighten() {
    const room = byId("main").clientHeight;
    while (this.#table.offsetHeight > room && this.#squeeze < HARDEST) this.#set(this.#squeeze + 1);
  }

  /** @param {number} squeeze */
  #set(squeeze) {
    this.#squeeze = squeeze;
    this.#table.style.setProperty("--squeeze", String(squeeze));
  }
}
