// Talks to the server, or to the engine on this device where `device/routing.js` says so.

import { engine } from "./device/engine.js";
import { DeviceLive } from "./device/live.js";
import { route } from "./device/routing.js";
import { isOnDevice } from "./site.js";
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

/** @typedef {{body?: unknown, token?: string | null, on?: "server" | "device"}} Asked */

const unreached = () => new Refusal(0, { code: "offline", message: words("site.offline") });

/**
 * @param {string} method
 * @param {string} path
 * @param {Asked} asked
 * @returns {Promise<any>} JSON, or text for any other answer.
 */
export async function api(method, path, asked = {}) {
  const response = await request(method, path, asked);
  return (isJson(response) ? response.json() : response.text()).catch(() => Promise.reject(unreached()));
}

/**
 * A body that is a file is sent as it is, and any other as JSON. `on` names who is to answer.
 * @param {string} method
 * @param {string} path
 * @param {Asked} asked
 */
export async function request(method, path, { body, token, on } = {}) {
  const url = withLanguage(path);
  const sent = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const ways = {
    server: () => askServer(method, url, sent, token),
    device: () => engine.ask(method, url.pathname + url.search, { body: sent, token }),
  };
  const response = await (on ? ways[on]() : route(url, ways.server, ways.device)).catch(() => Promise.reject(unreached()));
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw refusal.code ? new Refusal(response.status, refusal) : unreached();
}

/**
 * @param {string} method
 * @param {URL} url
 * @param {Blob | string | undefined} body
 * @param {string | null | undefined} token
 */
async function askServer(method, url, body, token) {
  const headers = new Headers(typeof body === "string" ? { "Content-Type": "application/json" } : {});
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const patience = new AbortController();
  let timer = setTimeout(() => patience.abort(), body instanceof Blob ? PATIENCE.upload : PATIENCE.answer);
  try {
    const response = await fetch(url, { method, headers, body, signal: patience.signal });
    clearTimeout(timer);
    timer = setTimeout(() => patience.abort(), PATIENCE.download);
    return new Response(await response.arrayBuffer(), response);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Response} response */
const isJson = (response) => response.headers.get("Content-Type")?.startsWith("application/json");

/** @param {string} path */
function withLanguage(path) {
  const url = new URL(path, location.href);
  url.searchParams.set("lang", language);
  return url;
}

/** A WebSocket that comes back by itself, after a lost or silent connection or a sleeping phone. */
class ServerLive {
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

/** A connection to a table or a sheet, wherever that lives. */
export class Live {
  #line;

  /**
   * @param {string} path
   * @param {() => string} token Sent first on each connection.
   * @param {(message: any) => void} onMessage
   * @param {(connected: boolean) => void} onStatus
   */
  constructor(path, token, onMessage, onStatus) {
    const askDevice = (/** @type {object} */ body) => api("POST", path, { body, token: token() });
    this.#line = isOnDevice(path) ? new DeviceLive(path, askDevice, onMessage, onStatus) : new ServerLive(path, token, onMessage, onStatus);
  }

  reconnect() {
    this.#line.reconnect();
  }

  /**
   * False if there is no connection.
   * @param {unknown} message
   */
  send(message) {
    return this.#line.send(message);
  }
}

/** A key that makes a repeated request harmless. `randomUUID` is missing on plain HTTP. */
export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
