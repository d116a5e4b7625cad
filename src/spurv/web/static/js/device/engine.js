// The page's side of the worker. Nothing is downloaded or started until it is first asked.

import { release, root } from "../site.js";

export const releaseFolder = `${root}app/${release}/`;

/** A start that keeps somebody waiting for longer than this is shown. */
const UNNOTICED_MS = 1000;

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, (reply: {answer?: any, fault?: string}) => void>} */
  #waiting = new Map();
  #asked = 0;
  #ready = false;

  get started() {
    return Boolean(this.#worker);
  }

  /**
   * Answers as `fetch` does, and so rejects only if Python itself failed or could not be loaded.
   * @param {string} method
   * @param {string} path As the server spells it, with `lang` in its query.
   * @param {{body?: Blob | string, token?: string | null}} request
   */
  async ask(method, path = "", { body = "", token } = {}) {
    const number = ++this.#asked;
    const reply = new Promise((resolve) => this.#waiting.set(number, resolve));
    (this.#worker ??= this.#start()).postMessage({ number, method, path, token: token ?? "", body: new Blob([body]) });
    const isAwaited = !this.#ready && !["START", "COMPILE"].includes(method);
    const timer = isAwaited ? setTimeout(showStarting, UNNOTICED_MS, true) : 0;
    const { answer, fault } = await reply;
    this.#ready = Boolean(this.#worker);
    clearTimeout(timer);
    if (isAwaited) showStarting(false);
    this.#waiting.delete(number);
    if (!answer) throw new Error(fault);
    const headers = { "Content-Type": answer.media_type, "Content-Disposition": `attachment; filename="${answer.file_name}"` };
    return new Response(answer.body, { status: answer.status, headers });
  }

  #start() {
    const worker = new Worker(`${releaseFolder}static/js/device/worker.js`, { type: "module" });
    worker.onmessage = ({ data }) => (data.broken ? this.stop() : this.#waiting.get(data.number)?.(data));
    worker.onerror = () => this.stop();
    return worker;
  }

  /** The next request starts it afresh. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const resolve of this.#waiting.values()) resolve({ fault: "the engine could not be loaded" });
  }
}

/** @param {boolean} shown */
const showStarting = (shown) => document.getElementById("starting")?.toggleAttribute("hidden", !shown);

export const engine = new Engine();
