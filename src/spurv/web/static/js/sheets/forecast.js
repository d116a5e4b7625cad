// What a shared sheet will be once this phone's waiting changes have reached it. With no signal the
// engine works that out, and Undo and Redo act on the waiting changes themselves.

import { same } from "./boxes.js";

/** @typedef {import("./fields.js").Step} Step */
/** @typedef {import("./fields.js").View} View */
/** @typedef {import("./pending.js").Change} Change */
/** @typedef {import("./pending.js").Item} Item */
/** @typedef {"undo" | "redo"} Way */
/**
 * @typedef {object} Reckoner
 * @property {() => boolean} isAtHand
 * @property {(view: View, changes: Change[]) => Promise<{view: View, applied: number}>} reckon
 */

export class Forecast {
  /** @type {View | null} */
  view = null;
  /** @type {Item[]} */
  #counted = [];
  #askedAbout = "";
  /** @type {{back: Way, step: Step, before: Item[], after: Item[]}[]} What was taken out of the outbox, to be put back. */
  #taken = [];
  #sheet;
  #reckoner;
  #onChange;

  /**
   * @param {{told: View, items: Item[], notices: Item[], connected: boolean}} sheet
   * @param {Reckoner | undefined} reckoner
   * @param {() => void} onChange
   */
  constructor(sheet, reckoner, onChange) {
    this.#sheet = sheet;
    this.#reckoner = reckoner;
    this.#onChange = onChange;
  }

  /** While a hand is disputed, nobody knows who is East after it. */
  get isWanted() {
    return !this.#sheet.connected && Boolean(this.#reckoner?.isAtHand()) && !this.#sheet.notices.length;
  }

  /** @param {Item} item */
  counts({ key, change }) {
    return this.#counted.some((item) => item.key === key && JSON.stringify(item.change) === JSON.stringify(change));
  }

  async renew() {
    if (!this.isWanted) return;
    const { told, items } = this.#sheet;
    const changes = items.map(({ change }) => change);
    const about = JSON.stringify([told.number, changes]);
    if (about === this.#askedAbout) return;
    this.#askedAbout = about;
    const answer = await this.#reckoner?.reckon(told, changes).catch(() => undefined);
    if (about !== this.#askedAbout) return;
    if (!answer) this.#askedAbout = "";
    [this.view, this.#counted] = [answer?.view ?? null, items.slice(0, answer?.applied ?? 0)];
    this.#onChange();
  }

  drop() {
    const wasShown = this.view;
    [this.view, this.#counted, this.#askedAbout, this.#taken] = [null, [], "", []];
    if (wasShown) this.#onChange();
  }

  /** @param {Way} way */
  stepOf(way) {
    return this.#toPutBack(way)?.step ?? (this.view ?? this.#sheet.told)[way];
  }

  /**
   * The outbox after an undo or a redo. Null if that is of a change which the server may have.
   * @param {Way} way
   * @param {string} key
   * @returns {Item[] | null}
   */
  afterStep(way, key) {
    const [before, step] = [this.#sheet.items, this.stepOf(way)];
    const taken = this.#toPutBack(way);
    if (taken) return taken.before;
    if (!step) return null;
    const firstNumber = this.view ? this.view.number - this.#counted.length + 1 : Infinity;
    if (step.number < firstNumber) return [...before, { key, change: { action: way, number: step.number } }];
    const made = before.find((item) => item.key === this.#counted[step.number - firstNumber].key);
    if (!made || made.sent) return null;
    const reopened = made.change.save ? [{ key: made.key, change: { ...made.change, save: false } }] : [];
    const after = before.flatMap((item) => (item === made ? reopened : [item]));
    this.#taken.push({ back: way === "undo" ? "redo" : "undo", step, before, after });
    return after;
  }

  /** @param {Way} way */
  #toPutBack(way) {
    return this.#taken.findLast(({ back, after }) => back === way && same(after, this.#sheet.items));
  }
}
