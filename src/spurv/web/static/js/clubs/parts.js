// The small pieces that a club's screens are made of.

import { html, toast } from "../dom.js";
import { language, signed, words } from "../words.js";
import { download, qrCode, queryOf, refresh, send, token } from "./connection.js";

/** @typedef {import("./types.js").Child} Child */
/** @typedef {Record<string, string | number | null | undefined>} Place A screen, as the address's query. */

/** @returns {Record<string, string>} */
export const here = () => Object.fromEntries(new URLSearchParams(location.search));

/** @type {(place: Place) => string} The season and the language go along. */
const addressOf = (place) => `${location.pathname}${queryOf({ season: here().season, lang: here().lang, ...place })}#${token}`;

/**
 * @param {Place} place
 * @param {boolean} [within] It is the same screen, so the page does not scroll and Back skips it.
 */
export async function go(place, within = false) {
  history[within ? "replaceState" : "pushState"](null, "", addressOf(place));
  await refresh();
  if (within) return;
  scrollTo(0, 0);
  document.getElementById("screen")?.focus({ preventScroll: true });
}

/** @type {(place: Place, attributes: import("../dom.js").Attributes, ...children: (Child | Child[])[]) => HTMLAnchorElement} */
export function linkTo(place, attributes, ...children) {
  const onclick = (/** @type {MouseEvent} */ click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    go(place);
  };
  return html("a", { href: addressOf(place), onclick, ...attributes }, ...children);
}

/** @type {(person: {member: number | null, name: string}) => Child} */
export const personLink = ({ member, name }) => (member ? linkTo({ member }, { class: "person" }, name) : html("span", { class: "person muted" }, name));

/** @type {(key: string, onclick: () => unknown, look?: string, values?: Record<string, unknown>) => HTMLButtonElement} Labelled by `clubs.KEY`. */
export const button = (key, onclick, look, values) => html("button", { type: "button", class: look, "data-do": key, onclick }, words(`clubs.${key}`, values));

/** @type {(club: import("./types.js").Club, change: import("./connection.js").Change) => () => Promise<unknown>} For a button that asks nothing. */
export const atOnce = (club, change) => () => send(change, club.number).catch(toast);

/** @type {(title: string, ...children: (Child | Child[])[]) => HTMLElement} */
export const card = (title, ...children) => html("section", { class: "card stack" }, html("h2", {}, title), ...children);

/** @type {(...children: (Child | Child[])[]) => HTMLElement} */
export const buttons = (...children) => html("div", { class: "buttons no-print" }, ...children);

/** @type {(...texts: Child[]) => HTMLElement} */
export const note = (...texts) => html("p", { class: "small muted" }, texts.filter(Boolean).join(" "));

/** @param {string} key */
export const chip = (key) => html("span", { class: "chip" }, words(`clubs.${key}`));

/** @param {number} total */
export const amount = (total) => html("b", { class: `number ${total > 0 ? "gain" : total < 0 ? "loss" : ""}` }, signed(total));

/** @type {(items: (Child | Child[])[]) => HTMLElement} */
export const list = (items) => html("ul", { class: "lines" }, items.map((item) => html("li", {}, item)));

/** @param {string} path It is fetched by a script, since the address of an image could not carry the token unseen. */
export function qrBox(path) {
  const box = html("div", { class: "qr-code", role: "img", "aria-label": words("site.qr_code") });
  qrCode(path).then((picture) => box.append(picture), toast);
  return box;
}

/** @param {Record<string, unknown>} what A `season` or an `evening`. */
export function exportButtons(what) {
  const csv = { ...what, format: "csv", delimiter: language === "en" ? "comma" : "semicolon" };
  return [
    button("file.print", () => print()),
    button("file.xlsx", () => download({ ...what, format: "xlsx" })),
    button("file.standings", () => download(csv)),
    button("file.results", () => download({ ...csv, part: "results" })),
  ];
}
