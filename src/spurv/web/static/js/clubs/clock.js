// Counts down from what the server said was left. The device's time of day plays no part.

import { html } from "../dom.js";
import { words } from "../words.js";

const LAST_SECONDS = 300;

/** @param {import("./types.js").Clock} clock Just as it came. */
export function clockNode({ seconds_left, running }) {
  const toldAt = performance.now();
  const [digits, state] = [html("b"), html("small")];
  const node = html("span", { class: "clock", role: "timer" }, digits, " ", state);

  function show() {
    const left = Math.ceil(Math.max(0, seconds_left - (running ? (performance.now() - toldAt) / 1000 : 0)));
    digits.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    state.textContent = left ? (running ? "" : words("club-sheets.stopped")) : words("club-sheets.over");
    node.classList.toggle("ending", left <= LAST_SECONDS);
    if (left && running) setTimeout(() => node.isConnected && show(), 250);
  }

  show();
  return node;
}
