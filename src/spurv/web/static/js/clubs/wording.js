// A club's dates, figures and titles in the page's language.

import { language, number, signed, words } from "../words.js";

const tenths = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" });

/** @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1).replace(/\.?$/, ".");
}

/** @param {string} date As in 2031-01-31. */
export const dayOf = (date) => new Date(`${date}T12:00`).toLocaleDateString(language, { dateStyle: "medium" });

export const today = () => new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);

/** @param {import("./types.js").About} evening */
export const titleOf = ({ name, date }) => (name ? `${name}, ${dayOf(date)}` : dayOf(date));

/** @param {import("./types.js").Season} season */
export const seasonName = ({ id, name }) => name || words("clubs.season.numbered", { number: id });

/** @type {(measure: string, value: number) => string} */
export function figure(measure, value) {
  if (measure === "total") return signed(value);
  return (measure === "mean" ? tenths.format(value) : number(Math.round(100 * value) / 100)).replace("-", "−");
}

/** @param {string} wind */
export const windLetter = (wind) => words(`names.wind.${wind}`).charAt(0).toUpperCase();

/** @param {import("./types.js").Table} table */
export const stateOf = ({ hands }) => (hands ? words("clubs.table.hands", { count: hands }) : words("clubs.table.not_in"));

/** @param {import("./types.js").Ranking} ranking */
export function orderOf({ by, tie_breaks }) {
  const breaks = tie_breaks.map((measure) => words(`clubs.by.${measure}`)).join(", ");
  return [words("clubs.ranking.by", { measure: words(`clubs.by.${by}`) }), breaks ? words("clubs.ranking.ties", { measures: breaks }) : words("clubs.ranking.no_ties")].join(" ");
}

/** @type {(one: {name: string}, other: {name: string}) => number} */
export const byName = (one, other) => one.name.localeCompare(other.name, language, { numeric: true });
