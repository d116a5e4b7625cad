// A line for each player, over the hands of a game. Lines differ by dash as well as by colour.

import { html, svg } from "./dom.js";
import { signed } from "./words.js";

const [WIDTH, HEIGHT, DIGIT, MARGIN, BOTTOM] = [420, 200, 8, 10, 24];

/**
 * A round step that cuts a range into about four parts.
 * @param {number} range
 */
export function stepFor(range) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, range / 4)));
  return unit * ([1, 2, 5].find((factor) => range / (unit * factor) <= 5) ?? 10);
}

/**
 * @param {string[]} names
 * @param {number[][]} history Everybody's totals after each hand.
 * @param {string} label What the chart shows, for a screen reader.
 * @param {number[]} [hands] The hands' numbers, if `history` has only some of them.
 */
export function totalsChart(names, history, label, hands = history.map((_, at) => at + 1)) {
  const count = hands.at(-1) ?? 0;
  const rows = [names.map(() => 0), ...history];
  const least = rows.reduce((low, row) => Math.min(low, ...row), 0);
  const most = rows.reduce((high, row) => Math.max(high, ...row), 0);
  const step = stepFor(most - least);
  const [low, high] = [Math.floor(least / step), Math.ceil(most / step) || (least ? 0 : 1)];
  const left = DIGIT * Math.max(6, 1 + signed(low * step).length, 1 + signed(high * step).length);
  const x = (/** @type {number} */ hand) => left + ((WIDTH - left - MARGIN) * hand) / Math.max(1, count);
  const y = (/** @type {number} */ total) => MARGIN + ((HEIGHT - MARGIN - BOTTOM) * (high - total / step)) / (high - low);

  const parts = [];
  for (let total = low * step; total <= high * step; total += step) {
    parts.push(svg("path", { class: total ? "grid" : "zero", d: `M${left} ${y(total)}H${WIDTH - MARGIN}` }));
    parts.push(svg("text", { x: left - 6, y: y(total) + 4, "text-anchor": "end" }, signed(total)));
  }
  const every = stepFor(count / (count < 1000 ? 2 : 1));
  for (let hand = every; hand <= count; hand += every) {
    parts.push(svg("text", { x: x(hand), y: HEIGHT - 6, "text-anchor": "middle" }, hand));
  }
  const lines = names.map((_, player) => {
    const points = rows.map((totals, at) => `${x(at && hands[at - 1]).toFixed(1)},${y(totals[player]).toFixed(1)}`);
    return svg("polyline", { class: `series series-${player}`, points: points.join(" ") });
  });
  const key = names.map((name, player) => {
    const line = svg("path", { class: `series series-${player}`, d: "M2 5H30" });
    return html("span", {}, svg("svg", { width: 36, height: 10, "aria-hidden": "true" }, line), name);
  });
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, parts, lines);
  return html("figure", { class: "chart" }, picture, html("figcaption", {}, key));
}
