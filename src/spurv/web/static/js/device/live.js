// Stands in for the WebSocket of something that lives on this device.

import { NEWS } from "./store.js";

const RETRY_SECONDS = 6;

export class DeviceLive {
  #timer = 0;
  #lastHeard = "";
  #looksOwed = 0;

  /**
   * @param {string} path
   * @param {(body: object) => Promise<any>} ask Answered by `live` in spurv/device/asking.py.
   * @param {(message: any) => void} onMessage
   * @param {(connected: boolean) => void} onStatus
   */
  constructor(path, ask, onMessage, onStatus) {
    this.ask = ask;
    this.onMessage = onMessage;
    this.onStatus = onStatus;
    this.news = new BroadcastChannel(NEWS);
    this.news.onmessage = ({ data: id }) => path.includes(id) && this.#look();
    this.reconnect();
  }

  reconnect() {
    this.#lastHeard = "";
    this.#exchange({ arrives: true });
  }

  /** @param {unknown} message */
  send(message) {
    this.#lastHeard = ""; // each message gets an answer
    this.#exchange({ message });
    return true;
  }

  async #look() {
    if (this.#looksOwed++) return;
    while (this.#looksOwed) {
      const owed = this.#looksOwed;
      await this.#exchange({});
      this.#looksOwed -= owed;
    }
  }

  /** @param {object} body */
  async #exchange(body) {
    const { messages, wake_in } = await this.ask(body).catch((refusal) => ({ messages: [refusal.body], wake_in: RETRY_SECONDS }));
    clearTimeout(this.#timer);
    if (wake_in !== null) this.#timer = setTimeout(() => this.#look(), wake_in * 1000);
    this.onStatus(true);
    for (const message of messages) {
      const heard = JSON.stringify({ ...message, seconds_left: null });
      if (heard !== this.#lastHeard) this.onMessage(message);
      if (!message.code) this.#lastHeard = heard;
    }
  }
}
