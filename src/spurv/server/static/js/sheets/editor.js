// Corrects, inserts or removes an earlier hand. Nothing is sent before Save.

import { api } from "../api.js";
import { html } from "../dom.js";
import { words } from "../words.js";
import { button, openDialog } from "./dialog.js";
import { sentence } from "./fields.js";
import { handForm } from "./form.js";
import { showPreview } from "./payments.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./fields.js").Hand} Hand */
/** @typedef {import("./outbox.js").Outbox} Outbox */

/**
 * @param {Outbox} sheet
 * @param {Hand} hand
 */
export function correctHand(sheet, hand) {
  const were = sheet.fieldsOf(hand.id);
  const instead = (/** @type {() => void} */ action) => () => {
    dialog.close();
    action();
  };
  const insert = button(words("sheets.list.insert"), instead(() => insertHand(sheet, hand)));
  const remove = button(words("sheets.list.remove"), instead(() => sheet.send({ action: "remove", hand: hand.id, were })), "loss");
  const title = words("sheets.list.correct", { number: hand.number });
  const dialog = edit(sheet, hand, title, were, (now) => sheet.write(hand.id, were, now), html("div", { class: "row instead" }, insert, remove));
}

/**
 * @param {Outbox} sheet
 * @param {Hand} before
 */
function insertHand(sheet, before) {
  const title = words("sheets.list.inserting", { number: before.number });
  edit(sheet, { ...before, fields: {}, faults: [], warnings: [] }, title, {}, (now) => sheet.send({ action: "insert", hand: before.id, now }));
}

/**
 * @param {Outbox} sheet
 * @param {Hand} hand Its winds are those of the hand that is edited.
 * @param {string} title
 * @param {Fields} fields
 * @param {(fields: Fields) => void} onSave
 * @param {HTMLElement} [more]
 */
function edit(sheet, hand, title, fields, onSave, more) {
  let worked = hand;
  /** @type {Promise<unknown>} */
  let asking = Promise.resolve();
  const preview = html("div", { class: "preview", role: "status" });
  const form = handForm(sheet, (now) => {
    const asked = (fields = { ...fields, ...now });
    const body = { key: "preview", action: "insert", hand: hand.id, now: asked };
    asking = api("POST", `/api/sheets/${sheet.id}/preview`, { body })
      .then((answer) => {
        if (asked === fields) [worked, fields] = [answer, answer.fields];
        draw();
      })
      .catch((refusal) => (refusal.status ? preview.replaceChildren(html("p", { class: "notice error" }, sentence(refusal.message))) : draw()));
    draw();
  });

  function draw() {
    const shown = { id: hand.id, fields, worked };
    form.show(shown);
    const hindrance = showPreview(preview, shown, sheet);
    save.setAttribute("aria-disabled", String(Boolean(hindrance)));
    return hindrance;
  }

  async function finish() {
    if (!form.flush()) return;
    if (sheet.connected) await asking;
    if (!dialog.open) return;
    if (draw()) return preview.scrollIntoView({ block: "center" });
    dialog.close();
    onSave(fields);
  }

  const save = button(words("sheets.list.save"), finish, "primary");
  draw();
  const dialog = openDialog(title, [more, form.node, preview], [save]);
  return dialog;
}
