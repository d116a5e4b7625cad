// Keeps a sheet up to date, and sends this phone's changes. They wait in the browser's storage
// until the server has answered, so neither a lost signal nor a closed tab loses one.

import { differing, only } from "./boxes.js";
import { withChoice } from "./choices.js";
import { Forecast } from "./forecast.js";
import { fieldsOf, handOf, needsChoice, nextToSend, openHand, withAmendsFolded, withItem, withRefusal } from "./pending.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./fields.js").View} View */
/** @typedef {import("./pending.js").Change} Change */
/** @typedef {import("./pending.js").Item} Item */
/**
 * @typedef {object} Surroundings
 * @property {(hands: number, change?: Change) => Promise<View>} ask Throws an error with a `status`, which is 0 with no signal.
 * @property {import("./stored.js").Store} store
 * @property {() => string} newKey
 * @property {import("./forecast.js").Reckoner} [reckoner] For a shared sheet.
 * @property {() => void} onChange
 * @property {(error: Error, isFinal: boolean) => void} onFailure
 */

const USUAL_HANDS = 100;

/** @type {(error: any) => boolean} */
const isFinal = ({ status }) => status >= 400 && status < 500 && status !== 429;

export class Outbox {
  connected = true;
  /** @type {Error | null} Why it is not. */
  trouble = null;
  #around;
  #forecast;
  #hands = USUAL_HANDS;
  #stale = false;
  /** @type {Promise<void> | null} */
  #syncing = null;

  /**
   * @param {string} id
   * @param {string} token Empty for one who only reads.
   * @param {View} view
   * @param {Surroundings} surroundings
   */
  constructor(id, token, view, surroundings) {
    this.id = id;
    this.token = token;
    /** The sheet as its keeper last told it. */
    this.told = view;
    this.#around = surroundings;
    this.#forecast = new Forecast(this, surroundings.reckoner, surroundings.onChange);
  }

  /** With no signal, it has the waiting changes applied, if this device can work them out. */
  get view() {
    return this.#forecast.view ?? this.told;
  }

  /** Whether winds, scores and payments are to be had. */
  get computes() {
    return this.connected || Boolean(this.#around.reckoner?.isAtHand());
  }

  /** The waiting items that `view` leaves out. */
  get uncounted() {
    return this.items.filter((item) => !this.#forecast.counts(item));
  }

  /** @param {"undo" | "redo"} action */
  stepOf(action) {
    return this.#forecast.stepOf(action);
  }

  /**
   * False if what it would take back may be on its way to the server.
   * @param {"undo" | "redo"} action
   */
  step(action) {
    const items = this.#forecast.afterStep(action, this.#around.newKey());
    if (items) this.#keep(items);
    return Boolean(items);
  }

  /** Something has changed that the page shows. */
  tell() {
    this.#forecast.renew();
    this.#around.onChange();
  }

  get items() {
    return this.#around.store.read();
  }

  /** What was entered here and could not be stored. */
  get notices() {
    return this.items.filter((item) => needsChoice(item, this.told));
  }

  get openHand() {
    return openHand(this.uncounted, this.view);
  }

  /** @param {string | undefined} id */
  hand(id) {
    return handOf(this.view, id);
  }

  /** @param {string} id */
  fieldsOf(id) {
    return fieldsOf(this.uncounted, this.view, id);
  }

  /** @param {Change} change */
  send(change) {
    const amended = change.action === "correct" && this.items.findLast((item) => item.change.save && item.change.hand === change.hand && this.#forecast.counts(item));
    this.#keep(withItem(this.items, { key: this.#around.newKey(), change, ...(amended && { amends: amended.key }) }));
  }

  /**
   * Writes in some boxes of an open hand.
   * @param {string} hand
   * @param {Fields} seen The hand when the writing began.
   * @param {Fields} boxes
   */
  fill(hand, seen, boxes) {
    const changed = differing(seen, { ...seen, ...boxes });
    const shown = { ...seen, ...this.fieldsOf(hand) };
    const [were, now] = [seen, { ...seen, ...boxes }].map((fields) => ({ ...shown, ...only(fields, changed) }));
    if (changed.length) this.send({ action: "fill", hand, were, now });
  }

  /** Saves the open hand just as it is shown here. */
  save() {
    const fields = this.fieldsOf(this.openHand);
    this.send({ action: "fill", hand: this.openHand, were: fields, now: fields, save: true });
  }

  /**
   * @param {string} key A notice's.
   * @param {import("./choices.js").Choice} choice
   */
  choose(key, choice) {
    const item = this.notices.find((each) => each.key === key);
    if (item) this.#keep(withChoice(this.items, item, choice, this.told, this.#around.newKey()));
  }

  /**
   * @param {string} key A notice's.
   * @param {Fields} now Its hand, without the fault.
   */
  mend(key, now) {
    this.#keep(this.items.map((item) => (item.key === key && item.refusal ? { key, change: { ...item.change, now } } : item)));
  }

  /** @param {number} count How many of the last hands to list. */
  async list(count) {
    this.#hands = Math.max(this.#hands, Math.min(count, this.view.next.number - 1));
    await this.sync(true);
  }

  /** The page says at once that it may be out of date, and then finds out. */
  doubt() {
    this.connected = false;
    this.tell();
    this.sync(true);
  }

  /** @param {boolean} stale Whether to read the sheet even if there is nothing to send. */
  sync(stale) {
    this.#stale ||= stale;
    return (this.#syncing ??= Promise.resolve().then(() => this.#work()));
  }

  /** @param {Item[]} items */
  #keep(items) {
    this.#around.store.write(items);
    this.tell();
    this.sync(false);
  }

  async #work() {
    try {
      for (;;) {
        this.#listDisputed();
        const item = nextToSend(withAmendsFolded(this.items), this.told);
        if (!item && !this.#stale) return this.#forecast.drop();
        // What has been sent cannot be taken back, so a lost signal is first tried with a reading.
        await (item && (item.sent || this.connected || !this.#forecast.isWanted) ? this.#deliver(item) : this.#fetch());
        [this.connected, this.trouble] = [true, null];
        this.#around.onChange();
      }
    } catch (error) {
      if (!(error instanceof Error && "status" in error)) throw error;
      [this.connected, this.trouble, this.#stale] = [false, error, true];
      this.#around.onFailure(error, isFinal(error));
      this.tell();
    } finally {
      this.#syncing = null;
    }
  }

  /** A notice shows the sheet's version, which can be older than the hands that are listed. */
  #listDisputed() {
    const count = this.told.next.number - 1;
    const unlisted = this.items.some(({ change, refusal }) => refusal?.code === "changed_meanwhile" && change.hand && !handOf(this.told, change.hand));
    if (unlisted && this.#hands < count) [this.#hands, this.#stale] = [Math.min(count, 4 * this.#hands), true];
  }

  async #fetch() {
    this.#stale = false;
    this.told = await this.#around.ask(this.#hands);
  }

  /** @param {Item} item */
  async #deliver({ key, change }) {
    const { ask, store } = this.#around;
    store.write(withAmendsFolded(this.items).map((item) => (item.key === key ? { key, change, sent: true } : item)));
    try {
      this.told = await ask(this.#hands, { key, ...change });
    } catch (error) {
      if (!isFinal(error)) throw error;
      const { status, code, message } = /** @type {import("./pending.js").Refused} */ (error);
      if (status !== 404) await this.#fetch();
      const isDone = change.action === "remove" && code === "hand_gone" && !handOf(this.told, change.hand);
      if (!isDone) {
        store.write(withRefusal(this.items, key, { status, code, message }));
        return this.#forecast.drop();
      }
    }
    store.write(this.items.filter((item) => item.key !== key));
  }
}
