// A modal dialog that exists only while it is open.

import { html } from "../dom.js";
import { words } from "../words.js";

/** @typedef {import("../dom.js").Child} Child */

let opened = 0;

/**
 * @param {string} title
 * @param {Child[]} content
 * @param {HTMLElement[]} [actions] They stay in sight at the bottom.
 */
export function openDialog(title, content, actions = []) {
  const id = `dialog-${opened++}`;
  const leave = html("button", { type: "button", onclick: () => dialog.close() }, words(actions.length ? "sheets.cancel" : "site.close"));
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { class: "card sheet-dialog", "aria-labelledby": id, onclose: () => dialog.remove() },
    html("h2", { id, tabindex: -1, autofocus: true }, title),
    html("div", { class: "stack" }, content),
    html("div", { class: "dialog-actions" }, leave, actions),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(label: string, onclick: () => unknown, look?: string) => HTMLButtonElement} */
export const button = (label, onclick, look) => html("button", { type: "button", class: look, onclick }, label);
