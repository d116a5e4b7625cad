// The boxes of a row that holds only what each player won or lost.

import { html, pageData } from "../dom.js";
import { words } from "../words.js";

/**
 * @param {import("./outbox.js").Outbox} sheet
 * @param {import("./fields.js").Fields} fields
 * @param {(now: import("./fields.js").Fields) => void} onEdit
 */
export function netForm({ view }, fields, onEdit) {
  // A phone's keypad for numbers has no minus sign.
  const boxes = view.names.map((_, player) => html("input", { value: fields.net[player], autocomplete: "off", maxlength: 16 }));
  const note = html("textarea", { rows: 1, maxlength: pageData("limits").note }, fields.note);
  function flush() {
    const texts = boxes.map((box) => box.value.replace(/\s/g, "").replace(/[−–]/, "-"));
    const readable = texts.map((text) => /^[+-]?\d+$/.test(text));
    boxes.forEach((box, player) => box.setAttribute("aria-invalid", String(!readable[player])));
    if (readable.includes(false)) return false;
    onEdit({ net: texts.map(Number), note: note.value.trim() });
    return true;
  }
  /** @type {(label: string, box: HTMLElement) => HTMLElement} */
  const field = (label, box) => html("label", { class: "field" }, label, box);
  const node = html(
    "div",
    { class: "hand-form stack", onchange: flush },
    html("p", { class: "muted" }, words("sheets.form.net_help")),
    html("div", { class: "fields pairs" }, view.seating.map((player) => field(view.names[player], boxes[player]))),
    field(words("sheets.form.note"), note),
  );
  return { node, flush, show() {} };
}
