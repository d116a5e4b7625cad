// One figure over the hands: a dot and its interval for each run of them, across the bots' levels.

import { svg } from "../dom.js";
import { stepFor } from "../chart.js";

/** @typedef {import("./figures.js").Estimate} Estimate */

const [WIDTH, HEIGHT, LEFT, MARGIN, BOTTOM] = [300, 150, 44, 8, 22];

/**
 * @param {ReturnType<typeof import("./figures.js").blocks>} runs
 * @param {(Estimate | null)[]} bots
 * @param {{joined: boolean, label: string, unit: number, tick: (value: number) => string}} look
 *   Only a real trend has its dots joined. The axis steps by whole units.
 */
export function figureChart(runs, bots, { joined, label, unit, tick }) {
  const most = Math.max(unit, ...runs.map(({ estimate }) => estimate?.high ?? 0), ...bots.map((bot) => bot?.mean ?? 0));
  const step = unit * stepFor(most / unit);
  const steps = Math.ceil(most / step - 1e-9);
  const y = (/** @type {number} */ value) => MARGIN + (HEIGHT - MARGIN - BOTTOM) * (1 - value / (steps * step));
  const x = (/** @type {number} */ run) => LEFT + ((WIDTH - LEFT) * (run + 0.5)) / runs.length;
  const across = (/** @type {number} */ value, /** @type {string} */ look) => svg("path", { class: look, d: `M${LEFT} ${y(value)}H${WIDTH - 2}` });

  const axis = Array.from({ length: steps + 1 }, (_, at) => [
    across(at * step, at ? "grid" : "zero"),
    svg("text", { x: LEFT - 5, y: y(at * step) + 4, "text-anchor": "end" }, tick(at * step)),
  ]);
  const levels = bots.map((bot, at) => bot && across(bot.mean, `series series-${at}`));
  const named = (/** @type {number} */ at) => runs.length < 4 || at === 0 || at === runs.length - 1;
  const hands = runs.map(({ first, last }, at) => named(at) && svg("text", { x: Math.min(x(at), WIDTH - 3.5 * `${first}–${last}`.length), y: HEIGHT - 5, "text-anchor": "middle" }, first < last ? `${first}–${last}` : last));
  const known = runs.flatMap(({ estimate }, at) => (estimate ? [{ ...estimate, x: x(at) }] : []));
  const line = joined && svg("polyline", { class: "trend", points: known.map((run) => `${run.x},${y(run.mean)}`).join(" ") });
  const dots = known.map((run) => [
    svg("path", { class: "interval", d: `M${run.x} ${y(run.low)}V${y(run.high)}` }),
    svg("circle", { class: "dot", cx: run.x, cy: y(run.mean), r: 4.5 }),
  ]);
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, axis.flat(), levels, hands, line, dots.flat());
}
