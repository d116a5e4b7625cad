// The dialog for one special hand. Python works its definition out from the example.

import { api } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { address } from "../site.js";
import { groupNode } from "../tiles.js";
import { words } from "../words.js";
import { queryOf } from "./address.js";
import { exampleEntry, isWhole, namesOf } from "./example.js";
import { handNode } from "./hands.js";
import { wholeNumber } from "./numbers.js";

/** @typedef {{groups: string[], vary: string[], switches: string[]}} Example */
/** @typedef {{tiles: string, choices: [string, string][], chosen: string}} Part */
/** @typedef {{tiles: string, hand: string, win: string}} Counting */
/** @typedef {{problem?: string, rules?: string, tiles?: string, worth?: string, parts?: Part[], switches?: string[], examples?: Counting[]}} Answer */

/** A link carries only a definition, so the examples that were tapped here are kept beside it. */
const KEPT = { name: "hand-examples-1", most: 200 };
const TYPING_MS = 300;

const dialog = byId("hand", HTMLDialogElement);
const form = byId("hand-form", HTMLFormElement);
const text = byId("hand-tiles", HTMLInputElement);
const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-field]")]);
const switches = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-switch]")]);
const showExample = exampleEntry(setGroups);
const keptExamples = () => recall(KEPT.name, /** @type {[string, Example][]} */ ([]));

/** @type {{key: string, rules: string, onSave: (rules: string) => void}} */
let editing;
let [groups, vary] = /** @type {string[][]} */ ([[], []]);
let [seed, latest, timer] = [0, 0, 0];

/** @returns {Example} */
const example = () => ({ groups, vary, switches: switches.filter((box) => box.checked).map((box) => String(box.dataset.switch)) });

/**
 * @param {import("./hands.js").Listed | null} hand Null for a new one.
 * @param {string} rules
 * @param {(rules: string) => void} onSave
 */
export function openEditor(hand, rules, onSave) {
  const resumes = !hand && editing?.key === ""; // a slip of the finger must not lose a new hand
  editing = { key: hand?.key ?? "", rules, onSave };
  byId("hand-title").textContent = hand?.title ?? words("house.hand.new");
  if (!resumes) load(hand);
  dialog.showModal();
  ask();
}

/** @param {import("./hands.js").Listed | null} hand */
function load(hand) {
  form.reset();
  const kept = keptExamples().find(([tiles]) => tiles === hand?.fields.tiles)?.[1];
  if (hand) for (const field of fields) field.value = String(hand.fields[String(field.dataset.field)] || "");
  if (kept) for (const box of switches) box.checked = kept.switches.includes(String(box.dataset.switch));
  [groups, vary] = [kept?.groups ?? [], kept?.vary ?? []];
  showExample(groups);
  showEntry(!hand || Boolean(kept));
  byId("hand-text", HTMLDetailsElement).open = Boolean(hand && !kept);
  draw({});
}

/** @param {boolean} shown */
function showEntry(shown) {
  [byId("hand-entry").hidden, byId("hand-anew").hidden] = [!shown, shown];
}

/** @param {string[]} tapped */
function setGroups(tapped) {
  [groups, vary, text.value] = [tapped, [], ""];
  showExample(groups);
  draw({});
  ask();
}

/** @param {HTMLInputElement} field A number that cannot be read is sent as typed, to be refused. */
function valueOf(field) {
  const amount = field.inputMode === "numeric" ? wholeNumber(field.value) : NaN;
  return Number.isNaN(amount) ? field.value : amount;
}

/** @param {"try" | "save"} action */
async function ask(action = "try") {
  clearTimeout(timer);
  const number = ++latest;
  if (action === "try" && !isWhole(groups) && !text.value.trim()) return draw({});
  const values = Object.fromEntries(fields.map((field) => [field.dataset.field, valueOf(field)]));
  const body = { action, key: editing.key, rules: editing.rules, fields: values, seed, ...example() };
  /** @type {Answer} */
  const answer = await api("POST", "/house/hand", { body }).catch((refusal) => ({ problem: refusal.message }));
  if (number !== latest) return;
  draw(answer);
  if (action !== "save" || !answer.rules || !dialog.open) return;
  if (groups.length) remember(KEPT.name, [[text.value, example()], ...keptExamples().filter(([tiles]) => tiles !== text.value)].slice(0, KEPT.most));
  dialog.close();
  editing.onSave(answer.rules);
}

/** @param {Answer} answer */
function draw({ problem = "", rules = "", worth = "", tiles, parts, switches: offered, examples = [] }) {
  if (tiles) text.value = tiles;
  if (parts) drawParts(parts);
  if (offered) for (const box of switches) box.closest("label")?.toggleAttribute("hidden", !offered.includes(String(box.dataset.switch)));
  byId("hand-varies").hidden = !(tiles || (problem && groups.length && text.value));
  byId("hand-rest").hidden = !text.value.trim();
  byId("hand-counting").hidden = !examples.length;
  fill(byId("hand-examples"), examples.map((counting) => countingItem(counting, rules)));
  Object.assign(byId("hand-worth"), { textContent: worth, hidden: !worth });
  byId("hand-problem").hidden = !problem;
  byId("hand-problem").textContent = problem.charAt(0).toUpperCase() + problem.slice(1);
}

/** @param {Part[]} parts Lists that are already there stay, and keep the focus. */
function drawParts(parts) {
  const [node, drawn] = [byId("hand-parts"), JSON.stringify(parts.map(({ tiles, choices }) => [tiles, choices]))];
  vary = parts.map((part) => part.chosen);
  if (node.dataset.drawn !== drawn) fill(node, parts.map(partRow));
  node.dataset.drawn = drawn;
  node.querySelectorAll("select").forEach((list, at) => (list.value = vary[at]));
}

/** @type {(part: Part, at: number) => HTMLElement} */
function partRow({ tiles, choices }, at) {
  const options = choices.map(([value, label]) => html("option", { value }, label));
  const list = html("select", { "aria-label": namesOf(tiles) }, options);
  list.addEventListener("input", () => (vary[at] = list.value));
  return html("div", {}, groupNode(tiles), list);
}

/** @type {(counting: Counting, rules: string) => HTMLElement} */
function countingItem({ tiles, hand, win }, rules) {
  const href = address(`/score?${queryOf({ hand, win, from: "discard", seat: "S", round: "E", rules })}`);
  return html("li", {}, handNode(tiles), html("a", { href, target: "_blank" }, words("house.hand.try")));
}

form.addEventListener("input", ({ target }) => {
  if (target === text) showExample((groups = [])); // the text now decides
  if (target instanceof HTMLElement && target.dataset.switch === "apart") vary = [];
  latest++;
  clearTimeout(timer);
  if (target instanceof HTMLInputElement && target.type === "text") timer = setTimeout(ask, TYPING_MS);
  else ask();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask("save");
});
byId("hand-more").addEventListener("click", () => {
  seed++;
  ask();
});
byId("hand-anew").addEventListener("click", () => {
  showEntry(true);
  byId("hand-status").focus();
});
byId("hand-cancel").addEventListener("click", () => dialog.close());
