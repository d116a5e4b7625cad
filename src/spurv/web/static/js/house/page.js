// The form for house rules. The page's address holds its changes.

import { api } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { shareBox } from "../share.js";
import { address } from "../site.js";
import { language, words } from "../words.js";
import { queryOf, setAddress } from "./address.js";
import { bookValueOf, differs, faultOf, fieldsOf, inWords, restore, valueOf } from "./fields.js";
import { listHands, ownHands } from "./hands.js";
import { cameAfresh, lastUsed, nameOf, setLastUsed } from "./last-used.js";
import { handSettings, hasHouseRules, readLink, spellLink, underBook } from "./links.js";

/** @typedef {import("./fields.js").Field} Field */

const form = byId("form", HTMLFormElement);
const file = byId("file", HTMLInputElement);
const fields = fieldsOf(form);
const book = String(form.dataset.book);
const { back, lang, rules: opened = book } = Object.fromEntries(new URLSearchParams(location.search));
const earlier = lastUsed();
const hands = handSettings(String(form.dataset.rules));
/** Many hosts refuse a longer address. */
const SAFE_LINK = 7500;

/** The settings that came in the address. Another book may differ where this one does not. */
const brought = new Set(readLink(opened).values.keys());
/** The form's rules when no field was half typed. */
let settled = "";

const values = () => new Map(fields.map((field) => [field.name, valueOf(field)]));
const changedNames = () => new Set(fields.filter(differs).map((field) => field.name));
const withHands = (/** @type {string} */ rules) => [rules, ...hands].join(",");
const rulesInForm = () => (fields.some(faultOf) ? "" : withHands(spellLink(book, values(), changedNames())));

/** @param {string} rules */
const formFor = (rules) => address(`/house?${queryOf({ rules, back, lang })}`);

function update() {
  const lengths = [byId("rounds", HTMLInputElement), byId("hands", HTMLInputElement)];
  const endless = lengths.every((field) => !field.value.trim());
  for (const field of lengths) field.setCustomValidity(endless && field.dataset.book ? words("house.fault.endless") : "");

  const changed = fields.filter(differs);
  markFields(changed);
  const count = changed.length + ownHands.length;
  const howMany = count ? words("house.count", { count }) : words("house.as_book");
  byId("how-many").textContent = byId("jump").textContent = howMany;
  byId("jump").hidden = byId("reset").hidden = !count;
  fill(byId("differences"), changed.map(difference), ownHands.map(handDifference));

  const sound = !changed.some(faultOf);
  [byId("uses").hidden, byId("mend-first").hidden] = [!sound, sound];
  if (sound) pointLinks(rulesInForm());
  else setAddress({ rules: settled || opened, back }); // not the 50 that was typed on the way to 501
}

/** Runs at every key, since no event is sure to tell that the page is being left. */
function keep() {
  const rules = rulesInForm() || settled;
  setLastUsed(hasHouseRules(rules) ? rules : earlier);
}

function settle() {
  settled = rulesInForm() || settled;
}

/** @param {Field[]} changed */
function markFields(changed) {
  for (const note of form.querySelectorAll(".fault")) note.remove();
  for (const field of fields) {
    const fault = faultOf(field);
    field.classList.toggle("changed", changed.includes(field));
    field.setAttribute("aria-invalid", String(Boolean(fault)));
    field.setAttribute("aria-describedby", fault && `${field.name}-fault`);
    if (!fault) continue;
    const beside = field.closest("tr")?.querySelector("th") ?? field.parentElement;
    beside?.append(html("span", { class: "fault", id: `${field.name}-fault` }, fault));
  }
  for (const group of form.querySelectorAll("details")) {
    group.querySelector(".count")?.replaceChildren(String(group.querySelectorAll(".changed").length || ""));
  }
}

/** @param {Field} field */
function difference(field) {
  const [label, inBook] = [field.getAttribute("aria-label"), inWords(field, bookValueOf(field))];
  const now = faultOf(field) ? html("span", { class: "fault" }, faultOf(field)) : html("b", {}, inWords(field, valueOf(field)));
  const backToBook = words("house.reset", { value: inBook });
  const attributes = { type: "button", "data-reset": field.name, "aria-label": `${label}: ${backToBook}`, onclick: () => reset([field]) };
  return html("li", {}, html("span", {}, html("span", { class: "small" }, label), now), html("button", attributes, backToBook));
}

/** @param {import("./hands.js").Listed} hand */
function handDifference({ title, origin }) {
  return html("li", {}, html("span", {}, html("span", { class: "small" }, words(`house.hand.origin.${origin}`)), html("b", {}, title)));
}

/** @param {string} rules The page is made anew, and so the Back button undoes the change. */
function changeHands(rules) {
  setLastUsed(hasHouseRules(rules) ? rules : earlier);
  location.assign(`${formFor(rules)}#hands`);
}

/** @param {Field[]} chosen */
function reset(chosen) {
  for (const field of chosen) {
    restore(field);
    brought.delete(field.name);
  }
  update();
  settle();
  keep();
  byId("how-many").focus({ preventScroll: true }); // the button that had the focus is gone
}

/** @param {string} rules */
function pointLinks(rules) {
  const chosen = new Set([...changedNames(), ...brought]);
  setAddress({ rules: withHands(spellLink(book, values(), chosen)), back });
  byId("earlier").hidden = !earlier || chosen.size > 0 || hands.length > 0;
  byId("long-link").hidden = queryOf({ rules }).length <= SAFE_LINK;
  byId("download", HTMLAnchorElement).href = `/house/file?${queryOf({ rules, lang: language })}`;
  fill(byId("share"), shareBox(`${byId("share").dataset.page}?${queryOf({ rules })}`, words("house.link")));
  for (const link of form.querySelectorAll("a")) {
    const { book: other, borrowed } = link.dataset;
    if (other) link.href = formFor([withHands(underBook(other, values(), chosen)), borrowed].filter(Boolean).join(","));
  }
  // `back` only picks one of the page's own links, so it cannot lead to another site.
  const [path, query] = (back ?? "").split("?");
  for (const link of byId("uses").querySelectorAll("a")) {
    if (!link.dataset.use) continue;
    const leadsBack = link.dataset.use.split("/").at(-1) === path.split("/").at(-1) && Boolean(path);
    const kept = leadsBack && !path.startsWith("/rules/") ? query : ""; // a drill's hand is made for its rules
    link.classList.toggle("gold", leadsBack);
    link.href = address(`${link.dataset.use}?${queryOf({ ...Object.fromEntries(new URLSearchParams(kept)), rules })}`);
  }
}

async function openFile() {
  const [chosen] = file.files ?? [];
  if (!chosen) return;
  const { rules, message } = await api("POST", "/house/file", { body: chosen }).catch((refusal) => refusal);
  file.value = ""; // so that the same file can be chosen again once it is mended
  if (rules) return location.assign(formFor(rules));
  byId("file-problem").hidden = false;
  byId("file-problem").textContent = `${chosen.name}: ${message}`;
}

/**
 * A wrong value fits in no link, so leaving the page would drop it. This leads to it instead.
 * @returns {string} Empty if there is one.
 */
function soundRules() {
  const wrong = fields.find(faultOf);
  wrong?.closest("details")?.setAttribute("open", "");
  wrong?.focus();
  return rulesInForm();
}

form.addEventListener("input", ({ target }) => {
  brought.delete(/** @type {Field} */ (target).name);
  update();
  keep();
});
form.addEventListener("change", settle);
byId("books").addEventListener("click", (click) => soundRules() || click.preventDefault());
form.addEventListener("submit", (event) => event.preventDefault());
file.addEventListener("change", openFile);
byId("open").addEventListener("click", () => file.click());
byId("reset").addEventListener("click", () => (hands.length ? location.assign(formFor(book)) : reset(fields)));
listHands(soundRules, changeHands);
if (earlier) {
  const link = html("a", { href: formFor(earlier) }, nameOf(earlier));
  fill(byId("earlier"), words("house.last_used"), " ", link);
}
update();
settle();
if (cameAfresh()) keep();
