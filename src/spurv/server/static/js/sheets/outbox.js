// Keeps a sheet up to date, and sends this phone's changes in order. They wait in the browser's
// storage until the server has answered, so neither a lost signal nor a closed tab loses one.

import { Live, Refusal, api, randomKey } from "../api.js";
import { toast } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { only, same } from "./fields.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./fields.js").View} View */
/** @typedef {{key: string, action: string, hand?: string, were?: Fields, now?: Fields, [more: string]: unknown}} Change */
/** @typedef {{change: Change, code: string, message: string}} Refused */

const RETRY_MS = 2000;
const PATIENCE_MS = 15000;
const USUAL_HANDS = 100;

/** @type {(error: unknown) => error is Refusal} */
const isFinal = (error) => error instanceof Refusal && error.status >= 400 && error.status < 500 && error.status !== 429;

/** @type {(one: Change, other: Change) => boolean} */
const writeSameParts = (one, other) =>
  one.action === "write" && other.action === "write" && one.hand === other.hand && same(Object.keys(one.now ?? {}), Object.keys(other.now ?? {}));

export class Outbox {
  connected = true;
  #hands = USUAL_HANDS;
  #busy = false;
  #stale = false;
  #timer = 0;

  /**
   * @param {string} id
   * @param {string} token Empty for one who only reads.
   * @param {View} view
   * @param {() => void} onChange
   */
  constructor(id, token, view, onChange) {
    this.id = id;
    this.token = token;
    this.view = view;
    this.onChange = onChange;
    const heard = (/** @type {{number?: number}} */ { number }) => this.#sync(!this.connected || number !== this.view.number);
    new Live(`/api/sheets/${id}/live`, () => "", heard, (open) => open || this.#sync(true));
    addEventListener("offline", () => this.#sync(true));
    addEventListener("storage", onChange);
    queueMicrotask(() => this.#sync(false));
  }

  /** @returns {Change[]} */
  get waiting() {
    return this.token ? recall(`sheet.${this.id}.waiting`, []) : [];
  }

  set waiting(changes) {
    remember(`sheet.${this.id}.waiting`, changes);
  }

  /** @returns {Refused[]} What was typed here and could not be stored, until its author has seen it. */
  get refused() {
    return this.token ? recall(`sheet.${this.id}.refused`, []) : [];
  }

  set refused(refusals) {
    remember(`sheet.${this.id}.refused`, refusals);
  }

  /** @param {{action: string, [more: string]: unknown}} details */
  send(details) {
    /** @type {Change} */
    const change = { key: randomKey(), ...details };
    const waiting = [...this.waiting];
    // Only the first can have reached the server, so a later one may still be typed over.
    const last = waiting.length > 1 ? waiting[waiting.length - 1] : null;
    if (last && writeSameParts(last, change)) change.were = waiting.pop()?.were;
    this.waiting = [...waiting, change];
    this.onChange();
    this.#sync(false);
  }

  /**
   * @param {string} hand
   * @param {Fields} seen
   * @param {Fields} now
   */
  write(hand, seen, now) {
    const changed = Object.keys(now).filter((field) => !same(now[field], seen[field]));
    if (changed.length) this.send({ action: "write", hand, were: only(seen, changed), now: only(now, changed) });
  }

  /** @param {Refused} refusal */
  dismiss(refusal) {
    this.refused = this.refused.filter(({ change }) => change.key !== refusal.change.key);
    this.onChange();
  }

  /** @param {number} count How many of the last hands to list. */
  async list(count) {
    this.#hands = Math.max(this.#hands, Math.min(count, this.view.history.length));
    await this.#sync(true);
  }

  /** @param {string | undefined} id */
  hand(id) {
    return [this.view.next, ...this.view.hands].find((hand) => hand.id === id);
  }

  /**
   * A hand's fields, with what is yet to be sent.
   * @param {string} id
   * @returns {Fields}
   */
  fieldsOf(id) {
    const writes = this.waiting.filter(({ action, hand }) => action === "write" && hand === id);
    return Object.assign({}, this.hand(id)?.fields, ...writes.map(({ now }) => now));
  }

  /** The ids of the hands that were saved here and wait to be sent, and then that of the next. */
  get openHands() {
    const saved = this.waiting.filter(({ action }) => action === "save").map(({ hand }) => hand);
    const ids = [this.view.next.id];
    while (saved.includes(ids[ids.length - 1])) ids.push(String(Number(ids[0]) + ids.length));
    return ids;
  }

  /** @param {boolean} stale */
  async #sync(stale) {
    this.#stale ||= stale;
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#timer);
    try {
      while (this.waiting.length || this.#stale) {
        await (this.waiting.length ? this.#sendFirst() : this.#fetch());
        this.connected = true;
        this.onChange();
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [this.connected, this.#stale] = [false, true];
      if (isFinal(error)) toast(error);
      else this.#timer = setTimeout(() => this.#sync(true), RETRY_MS);
      this.onChange();
    } finally {
      this.#busy = false;
    }
  }

  async #fetch() {
    this.#stale = false;
    await this.#ask("GET", "");
  }

  async #sendFirst() {
    const [change] = this.waiting;
    try {
      await this.#ask("POST", "/changes", change);
    } catch (error) {
      if (!isFinal(error)) throw error;
      if (error.status !== 404) await this.#fetch();
      const others = this.refused.filter((old) => old.change.key !== change.key && !writeSameParts(old.change, change));
      this.refused = [...others, { change, code: error.code, message: error.message }];
    }
    this.waiting = this.waiting.filter(({ key }) => key !== change.key);
  }

  /** @type {(method: string, path: string, body?: Change) => Promise<void>} */
  async #ask(method, path, body) {
    const answer = api(method, `/api/sheets/${this.id}${path}?hands=${this.#hands}`, { body, token: this.token });
    const silence = new Refusal(0, { code: "offline", message: "" });
    this.view = await Promise.race([answer, new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, silence))]);
  }
}
