// Talks to the server.

import { language, words } from "./words.js";

/** Milliseconds before a request is given up. An upload may also wait in the server's queue. */
const PATIENCE = { answer: 10_000, download: 60_000, upload: 300_000 };
/** A WebSocket is asked for a sign of life when it has been quiet, and is dead if none comes. */
const HEARTBEAT = { quiet: 4000, answer: 7000 };

/** A refusal, worded by the server. Its `status` is 0 if the server was not reached. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{code: string, message: string}} body
   */
  constructor(status, body) {
    super(body.message);
    this.status = status;
    this.code = body.code;
    this.body = body;
  }
}

/**
 * A body that is a file is sent as it is, and any other as JSON.
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, token?: string | null}} request
 * @returns {Promise<any>} JSON, or text for any other answer.
 */
export async function api(method, path, { body, token } = {}) {
  const raw = body === undefined || body instanceof Blob;
  const headers = new Headers(raw ? {} : { "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const unreached = { code: "offline", message: words("site.offline") };
  const request = new AbortController();
  let timer = setTimeout(() => request.abort(), body instanceof Blob ? PATIENCE.upload : PATIENCE.answer);
  let response, answer;
  try {
    response = await fetch(withLanguage(path), { method, headers, body: raw ? body : JSON.stringify(body), signal: request.signal });
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), PATIENCE.download);
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    answer = await (isJson ? response.json() : response.text());
  } catch {
    throw new Refusal(0, unreached);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  throw answer.code ? new Refusal(response.status, answer) : new Refusal(0, unreached);
}

/** @param {string} path */
function withLanguage(path) {
  const url = new URL(path, location.href);
  url.searchParams.set("lang", language);
  return url;
}

/** A WebSocket that comes back by itself, after a lost or silent connection or a sleeping phone. */
export class Live {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;
  #awaitsAnswer = false;

  /**
   * @param {string} path
   * @param {() => string} token Sent first on each connection.
   * @param {(message: any) => void} onMessage
   * @param {(connected: boolean) => void} onStatus
   */
  constructor(path, token, onMessage, onStatus) {
    this.url = withLanguage(path).href.replace(/^http/, "ws");
    this.token = token;
    this.onMessage = onMessage;
    this.onStatus = onStatus;
    for (const change of ["online", "offline"]) addEventListener(change, () => this.reconnect());
    document.addEventListener("visibilitychange", () => document.hidden || this.reconnect());
    this.reconnect();
  }

  reconnect() {
    this.#socket?.close();
    const socket = (this.#socket = new WebSocket(this.url));
    this.#awaitAnswer();
    socket.onopen = () => socket.send(this.token());
    socket.onmessage = (event) => socket === this.#socket && this.#receive(JSON.parse(event.data));
    socket.onclose = () => socket === this.#socket && this.#lose();
  }

  /**
   * Each message gets an answer, so silence means that the connection is dead.
   * @param {unknown} message
   */
  send(message) {
    return this.#ask(JSON.stringify(message));
  }

  /** @param {string} text */
  #ask(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(text);
    if (!this.#awaitsAnswer) this.#awaitAnswer(); // tapping again must not put off the verdict
    return true;
  }

  #awaitAnswer() {
    this.#awaitsAnswer = true;
    this.#after(HEARTBEAT.answer, () => this.#lose());
  }

  /** @param {any} message */
  #receive(message) {
    this.#awaitsAnswer = false;
    this.#after(HEARTBEAT.quiet, () => this.#ask("ping") || this.#lose());
    if (message.pong) return;
    if (!message.code) this.#failures = 0;
    this.onStatus(true);
    this.onMessage(message);
  }

  #lose() {
    this.#socket?.close();
    this.#socket = undefined;
    this.#after(Math.min(5000, 250 * 2 ** this.#failures++), () => this.reconnect());
    this.onStatus(false);
  }

  /**
   * @param {number} milliseconds
   * @param {() => unknown} step It takes the place of the one that was planned.
   */
  #after(milliseconds, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, milliseconds);
  }
}

/** A key that makes a repeated request harmless. `randomUUID` is missing on plain HTTP. */
export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
