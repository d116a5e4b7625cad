// Keeps a sheet up to date, and sends this phone's changes. They wait in the browser's storage
// until the server has answered, so neither a lost signal nor a closed tab loses one.

import { differing, only } from "./boxes.js";
import { withChoice } from "./choices.js";
import { fieldsOf, handOf, needsChoice, nextToSend, openHand, withItem, withRefusal } from "./pending.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./fields.js").View} View */
/** @typedef {import("./pending.js").Change} Change */
/** @typedef {import("./pending.js").Item} Item */
/**
 * @typedef {object} Surroundings
 * @property {(hands: number, change?: Change) => Promise<View>} ask Throws an error with a `status`, which is 0 with no signal.
 * @property {import("./stored.js").Store} store
 * @property {() => string} newKey
 * @property {() => void} onChange
 * @property {(error: Error, isFinal: boolean) => void} onFailure
 */

const USUAL_HANDS = 100;

/** @type {(error: any) => boolean} */
const isFinal = ({ status }) => status >= 400 && status < 500 && status !== 429;

export class Outbox {
  connected = true;
  #around;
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
    this.view = view;
    this.#around = surroundings;
  }

  get items() {
    return this.#around.store.read();
  }

  /** What was entered here and could not be stored. */
  get notices() {
    return this.items.filter((item) => needsChoice(item, this.view));
  }

  get openHand() {
    return openHand(this.items, this.view);
  }

  /** @param {string | undefined} id */
  hand(id) {
    return handOf(this.view, id);
  }

  /** @param {string} id */
  fieldsOf(id) {
    return fieldsOf(this.items, this.view, id);
  }

  /** @param {Change} change */
  send(change) {
    this.#keep(withItem(this.items, { key: this.#around.newKey(), change }));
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
    if (item) this.#keep(withChoice(this.items, item, choice, this.view, this.#around.newKey()));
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
    this.#around.onChange();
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
    this.#around.onChange();
    this.sync(false);
  }

  async #work() {
    try {
      for (;;) {
        this.#listDisputed();
        const item = nextToSend(this.items, this.view);
        if (!item && !this.#stale) return;
        await (item ? this.#deliver(item) : this.#fetch());
        this.connected = true;
        this.#around.onChange();
      }
    } catch (error) {
      if (!(error instanceof Error && "status" in error)) throw error;
      [this.connected, this.#stale] = [false, true];
      this.#around.onFailure(error, isFinal(error));
      this.#around.onChange();
    } finally {
      this.#syncing = null;
    }
  }

  /** A notice shows the sheet's version, which can be older than the hands that are listed. */
  #listDisputed() {
    const count = this.view.next.number - 1;
    const unlisted = this.items.some(({ change, refusal }) => refusal?.code === "changed_meanwhile" && change.hand && !this.hand(change.hand));
    if (unlisted && this.#hands < count) [this.#hands, this.#stale] = [Math.min(count, 4 * this.#hands), true];
  }

  async #fetch() {
    this.#stale = false;
    this.view = await this.#around.ask(this.#hands);
  }

  /** @param {Item} item */
  async #deliver({ key, change }) {
    const { ask, store } = this.#around;
    store.write(this.items.map((item) => (item.key === key ? { key, change, sent: true } : item)));
    try {
      this.view = await ask(this.#hands, { key, ...change });
    } catch (error) {
      if (!isFinal(error)) throw error;
      const { status, code, message } = /** @type {import("./pending.js").Refused} */ (error);
      if (status !== 404) await this.#fetch();
      const isDone = change.action === "remove" && code === "hand_gone" && !this.hand(change.hand);
      if (!isDone) return store.write(withRefusal(this.items, key, { status, code, message }));
    }
    store.write(this.items.filter((item) => item.key !== key));
  }
}
