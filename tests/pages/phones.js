// Phones that run the page's own outbox against a real sheet, over a network that a test steers.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setImmediate as otherTasks } from "node:timers/promises";

import { Outbox } from "../../src/spurv/web/static/js/sheets/outbox.js";
import { openStore } from "../../src/spurv/web/static/js/sheets/stored.js";

const failure = (details) => Object.assign(new Error("refused"), details);

export class Host {
  #process = spawn(process.env.PYTHON ?? ".venv/dev/bin/python", ["-m", "tests.pages.sheet_host"], { stdio: ["pipe", "pipe", "inherit"] });
  #lines = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
  keys = 0;

  /** A change, or `{rules}` for a new sheet. Gives the refusal, if there is one. */
  async send(request) {
    this.#process.stdin.write(`${JSON.stringify(request)}\n`);
    const { view, refusal } = JSON.parse((await this.#lines.next()).value);
    this.view = view ?? this.view;
    return refusal;
  }

  /** What the engine on a phone answers. */
  async reckon(view, changes) {
    this.#process.stdin.write(`${JSON.stringify({ view, changes })}\n`);
    return JSON.parse((await this.#lines.next()).value);
  }

  stop() {
    this.#process.stdin.end();
  }
}

export class Phone {
  online = true;
  hasEngine = false;
  #request = null;
  #reckoning;

  constructor(host, storage = {}) {
    [this.host, this.storage] = [host, storage];
    this.openPage();
  }

  /** Whatever the last page was asking gets no answer. */
  openPage() {
    const { host, storage } = this;
    const recall = (name, fallback) => JSON.parse(storage[`spurv.${name}`] ?? "null") ?? fallback;
    const remember = (name, value) => (storage[`spurv.${name}`] = JSON.stringify(value));
    this.#request = null;
    this.sheet = new Outbox("sample", "token", host.view, {
      ask: (_, body) => new Promise((resolve, reject) => (this.#request = { body, resolve, reject })),
      store: openStore("sample", host.view, { recall, remember }),
      reckoner: { isAtHand: () => this.hasEngine, reckon: (view, changes) => (this.#reckoning = host.reckon(view, changes)) },
      newKey: () => `key-${host.keys++}`,
      onChange() {},
      onFailure() {},
    });
  }

  /** Carries one request, and tells whether there was one. */
  async carry({ answerIsLost = false } = {}) {
    await otherTasks();
    const request = this.#request;
    if (!request) return false;
    this.#request = null;
    const refusal = this.online && request.body && (await this.host.send(request.body));
    if (!this.online || answerIsLost) request.reject(failure({ status: 0 }));
    else if (refusal) request.reject(failure(refusal));
    else request.resolve(this.host.view);
    await otherTasks();
    return true;
  }

  /** Waits for the network and the engine, and gives the sheet as the phone then shows it. */
  async shown() {
    while (await this.carry());
    await this.#reckoning;
    await otherTasks();
    return this.sheet.view;
  }

  async catchUp() {
    this.sheet.sync(true);
    while (await this.carry());
  }

  fill(boxes) {
    this.sheet.fill(this.sheet.openHand, this.sheet.fieldsOf(this.sheet.openHand), boxes);
  }

  save(boxes) {
    this.fill(boxes);
    this.sheet.save();
  }

  async choose(choice) {
    this.sheet.choose(this.sheet.notices[0].key, choice);
    await this.catchUp();
  }
}
