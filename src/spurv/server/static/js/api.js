// Talks to the server.

import { language, words } from "./words.js";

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
  let response, answer;
  try {
    response = await fetch(withLanguage(path), { method, headers, body: raw ? body : JSON.stringify(body) });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    answer = await (isJson ? response.json() : response.text());
  } catch {
    throw new Refusal(0, unreached);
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

/** A WebSocket that comes back by itself, after a lost connection or a sleeping phone. */
export class Live {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;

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
    addEventListener("online", () => this.reconnect());
    document.addEventListener("visibilitychange", () => document.hidden || this.reconnect());
    this.reconnect();
  }

  reconnect() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onopen = () => socket.send(this.token());
    socket.onmessage = (event) => {
      if (socket !== this.#socket) return;
      const message = JSON.parse(event.data);
      clearTimeout(this.#timer);
      if (!message.code) this.#failures = 0;
      this.onStatus(true);
      this.onMessage(message);
    };
    socket.onclose = () => {
      if (socket !== this.#socket) return;
      this.onStatus(false);
      this.#reconnectIn(Math.min(5000, 250 * 2 ** this.#failures++));
    };
  }

  /**
   * Each message gets an answer, so silence means that the connection is dead.
   * @param {unknown} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#reconnectIn(6000);
    return true;
  }

  /** @param {number} milliseconds */
  #reconnectIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.reconnect(), milliseconds);
  }
}

/** A key that makes a repeated request harmless. `randomUUID` is missing on plain HTTP. */
export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
