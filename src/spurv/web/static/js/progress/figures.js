// Means with their 95% intervals, and whether a change is more than luck. It touches no DOM.

/** @typedef {import("./history.js").Hand} Hand */
/** @typedef {{count: number, sum: number, squares: number}} Sums */
/** @typedef {{mean: number, low: number, high: number}} Estimate */
/** @typedef {{name: string, share: boolean, better: 1 | -1, of: (hand: Hand) => number | null}} Figure */

const Z = 1.96;
const FEWEST_FOR_A_MEAN = 5;
const FEWEST_IN_A_BLOCK = 20;
const MOST_BLOCKS = 6;
/** In standard errors. It is strict, since four figures are looked at, and again after each game. */
const CLEAR_CHANGE = 3.3;
export const FEWEST_FOR_A_TREND = 2 * FEWEST_IN_A_BLOCK;

/** @type {Figure[]} */
export const FIGURES = [
  { name: "wins", share: true, better: 1, of: ([score]) => Number(score !== null) },
  { name: "score", share: false, better: 1, of: ([score]) => score },
  { name: "gave", share: true, better: -1, of: ([, gave]) => gave },
  { name: "lost", share: false, better: -1, of: ([, , lost]) => lost },
];

/**
 * @param {Figure} figure
 * @param {Hand[]} hands
 * @returns {Sums}
 */
export function sumsOf(figure, hands) {
  const values = hands.map(figure.of).filter((value) => value !== null);
  return { count: values.length, sum: values.reduce((sum, value) => sum + value, 0), squares: values.reduce((sum, value) => sum + value ** 2, 0) };
}

/** @param {Sums} sums */
function varianceOfMean({ count, sum, squares }) {
  return Math.max(0, squares - sum ** 2 / count) / (count - 1) / count;
}

/**
 * Wilson's interval for a share, and Student's for a mean. Null where there is too little to go on.
 * @param {Figure} figure
 * @param {Sums} sums
 * @returns {Estimate | null}
 */
export function estimate(figure, sums) {
  const { count, sum } = sums;
  if (count < (figure.share ? 1 : FEWEST_FOR_A_MEAN)) return null;
  const mean = sum / count;
  const student = Z + 2.4 / (count - 1) + 3.5 / (count - 1) ** 2; // within 0.01 of the tables
  const [middle, reach] = figure.share
    ? [(sum + Z ** 2 / 2) / (count + Z ** 2), (Z * Math.sqrt(sum * (1 - mean) + Z ** 2 / 4)) / (count + Z ** 2)]
    : [mean, student * Math.sqrt(varianceOfMean(sums))];
  return { mean, low: Math.max(0, middle - reach), high: middle + reach };
}

/**
 * Sets the later half of the hands against the earlier.
 * @param {Figure} figure
 * @param {Hand[]} hands
 * @returns {{verdict: "too_few" | "none" | "better" | "worse", before: number, after: number}}
 */
export function trend(figure, hands) {
  const half = Math.floor(hands.length / 2);
  const halves = [hands.slice(0, half), hands.slice(half)].map((part) => sumsOf(figure, part));
  const [before, after] = halves.map(({ sum, count }) => sum / count);
  if (halves.some(({ count }) => count < FEWEST_IN_A_BLOCK)) return { verdict: "too_few", before, after };
  // If nothing has changed, the halves have one spread. Pooling it keeps a lucky half from looking sure.
  const whole = sumsOf(figure, hands);
  const error = Math.sqrt(varianceOfMean(whole) * whole.count * (1 / halves[0].count + 1 / halves[1].count));
  if (Math.abs(after - before) <= CLEAR_CHANGE * error + 1e-9) return { verdict: "none", before, after };
  return { verdict: Math.sign(after - before) === figure.better ? "better" : "worse", before, after };
}

/**
 * The hands in a few runs of equal length, for a chart. Hands are numbered from 1.
 * @param {Figure} figure
 * @param {Hand[]} hands
 */
export function blocks(figure, hands) {
  const count = Math.max(1, Math.min(MOST_BLOCKS, Math.floor(sumsOf(figure, hands).count / FEWEST_IN_A_BLOCK)));
  return Array.from({ length: count }, (_, at) => {
    const [start, end] = [at, at + 1].map((edge) => Math.round((edge * hands.length) / count));
    return { first: start + 1, last: end, estimate: estimate(figure, sumsOf(figure, hands.slice(start, end))) };
  });
}
