// Dialogs that ask for something. One stays open, with all that was typed, until the club takes it.

import { Refusal } from "../api.js";
import { fill, html, toast } from "../dom.js";
import { openDialog } from "../sheets/dialog.js";
import { words } from "../words.js";
import { send } from "./connection.js";
import { button } from "./parts.js";
import { byName, sentence } from "./wording.js";

/** @typedef {import("./types.js").Child} Child */
/** @typedef {(change: import("./connection.js").Change) => Promise<import("./connection.js").Done>} Send */

/** The refusals that are questions, to which `sure` is the answer. */
const QUESTIONS = ["member_alike", "sheet_seems_added", "tables_not_in"];
let forms = 0;

/**
 * @param {import("./types.js").Club} club
 * @param {object} form
 * @param {string} form.title
 * @param {Child[]} form.content
 * @param {string} [form.label] Of its button, as a key.
 * @param {boolean} [form.isSeating] It is drawn from the seating as it was, so it closes if another organiser has changed that.
 * @param {(send: Send, answer: {sure?: true}) => Promise<unknown>} form.submit
 */
export function ask(club, { title, content, label = "form.save", isSeating = false, submit }) {
  const trouble = html("div", { role: "alert" });
  const id = `form-${forms++}`;
  const confirm = html("button", { class: "primary", form: id }, words(`clubs.${label}`));
  let seen = club.number;

  /** @type {Send} */
  async function sendSeen(change) {
    const done = await send(change, seen);
    seen = done.number;
    return done;
  }

  /** @param {{sure?: true}} answer */
  async function attempt(answer) {
    if (confirm.ariaDisabled) return;
    confirm.ariaDisabled = "true";
    fill(trouble);
    try {
      await submit(sendSeen, answer);
      dialog.close();
    } catch (error) {
      const code = error instanceof Refusal ? error.code : "";
      if (code === "other_organiser_first" && isSeating) return dialog.close(), toast(error);
      const isQuestion = QUESTIONS.includes(code);
      if (code === "other_organiser_first") seen = Number.MAX_SAFE_INTEGER; // they have been told now
      const yes = isQuestion && button(`sure.${code}`, () => attempt({ sure: true }));
      fill(trouble, html("div", { class: isQuestion ? "notice" : "notice error" }, html("p", {}, sentence(error)), yes));
      trouble.scrollIntoView({ block: "center" });
    }
    confirm.ariaDisabled = null;
  }

  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), attempt({}));
  const warnBeforeLeaving = (/** @type {Event} */ event) => event.preventDefault();
  function oninput() {
    fill(trouble); // a question was about what stood there before
    addEventListener("beforeunload", warnBeforeLeaving);
  }
  const dialog = openDialog(title, [html("form", { id, class: "club stack", onsubmit, oninput }, content, trouble)], [confirm]);
  dialog.addEventListener("close", () => removeEventListener("beforeunload", warnBeforeLeaving));
  return dialog;
}

/**
 * Gives the answers that differ from those at first, so that the others keep what another organiser has made of them.
 * @param {() => object} answers
 */
export function changesTo(answers) {
  const before = new Map(Object.entries(answers()));
  return () => Object.fromEntries(Object.entries(answers()).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before.get(name))));
}

/**
 * A change that needs only a yes. `clubs.KEY` is its button, and `clubs.KEY_help` explains it.
 * @param {import("./types.js").Club} club
 * @param {string} key
 * @param {(send: Send) => Promise<unknown>} submit
 */
export const confirmFirst = (club, key, submit) => ask(club, { title: words(`clubs.${key}`), content: [html("p", {}, words(`clubs.${key}_help`))], label: key, submit });

/**
 * Buttons that each close the dialog before they act.
 * @param {string} title
 * @param {Child[]} choices
 */
export function menu(title, choices) {
  const node = html("div", { class: "club menu" }, choices);
  const dialog = openDialog(title, [node]);
  node.addEventListener("click", ({ target }) => target instanceof Element && target.closest("button, a") && dialog.close(), true);
}

/** @type {(key: string, control: HTMLElement) => HTMLElement} */
export const field = (key, control) => labelled(words(`clubs.${key}`), control);

/** @type {(label: Child, control: HTMLElement) => HTMLElement} */
export const labelled = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/** @type {(label: Child, box: HTMLInputElement) => HTMLElement} */
export const ticked = (label, box) => html("label", { class: "check" }, box, html("span", {}, label));

/** @type {(checked: boolean, attributes?: import("../dom.js").Attributes) => HTMLInputElement} */
export const checkBox = (checked, attributes) => html("input", { type: "checkbox", checked, ...attributes });

/** @type {(name: string, value: string, maxlength: number, required?: boolean) => HTMLInputElement} */
export const textBox = (name, value, maxlength, required = true) => html("input", { name, value, maxlength, required, autocomplete: "off" });

/** @type {(name: string, value: number | "", min: number, max: number) => HTMLInputElement} */
export const numberBox = (name, value, min, max) => html("input", { type: "number", name, value, min, max, required: true });

/** @param {string} value */
export const dateBox = (value) => html("input", { type: "date", name: "date", value, required: true });

/** @type {(name: string, options: (string | number)[][], chosen?: unknown) => HTMLSelectElement} Each option is a value and a label. */
export const choice = (name, options, chosen) => html("select", { name }, options.map(([value, label]) => html("option", { value, selected: value === chosen }, label)));

/** @param {import("./types.js").Club} club */
export const peopleOf = (club) => club.members.filter((member) => !member.merged_into).sort(byName);

/**
 * It has nobody chosen unless it is told whom.
 * @param {string} name
 * @param {{id: number, name: string}[]} people
 * @param {unknown} [chosen]
 * @param {(string | number)[][]} [others] Options before the people.
 */
export function personChoice(name, people, chosen, others = []) {
  const select = choice(name, [["", words("clubs.form.choose")], ...others, ...people.map((person) => [person.id, person.name])], chosen);
  select.required = true;
  return select;
}
