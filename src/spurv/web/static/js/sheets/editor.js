// Corrects, inserts or removes an earlier hand. Nothing is sent before Save.

import { html } from "../dom.js";
import { words } from "../words.js";
import { asAnswered, same } from "./boxes.js";
import { workOut } from "./connection.js";
import { button, openDialog } from "./dialog.js";
import { sentence } from "./fields.js";
import { handForm, keepFocus } from "./form.js";
import { netForm } from "./net-form.js";
import { showPreview } from "./payments.js";
import { FAULTY } from "./pending.js";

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
  const shown = asAnswered(were, sheet.view);
  const correct = (/** @type {Fields} */ now) => same(now, shown) || sheet.send({ action: "correct", hand: hand.id, were, now });
  const dialog = edit(sheet, hand, title, shown, correct, html("div", { class: "row instead" }, insert, remove));
}

/**
 * @param {Outbox} sheet
 * @param {import("./pending.js").Item} item A hand that the sheet found a fault in.
 */
export function mendHand(sheet, { key, change }) {
  const hand = sheet.hand(change.hand) ?? sheet.view.next;
  edit(sheet, hand, words("sheets.list.correct", { number: hand.number }), change.now ?? {}, (now) => sheet.mend(key, now));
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
  let refused = "";
  const form = fields.net ? netForm(sheet, fields, change) : handForm(sheet, change, (typed) => ask({ ...fields, ...typed }));
  /** What the preview is of, which includes a number that is still being typed. */
  let previewed = fields;

  /** @param {Fields} now */
  function change(now) {
    ask((fields = { ...fields, ...now }));
  }

  /** @param {Fields} asked */
  function ask(asked) {
    [previewed, refused] = [asked, ""];
    asking = workOut(sheet, hand.id, asked)
      .then((answer) => {
        if (asked !== previewed) return;
        if (asked === fields) fields = answer.fields;
        [worked, previewed] = [answer, answer.fields];
      })
      .catch((refusal) => {
        if (asked === previewed && refusal.status === FAULTY) refused = sentence(refusal.message);
      })
      .then(draw);
    draw();
  }

  function draw() {
    form.show({ id: hand.id, fields, worked });
    preview.removeAttribute("aria-busy");
    if (refused) preview.replaceChildren(html("p", { class: "notice error" }, refused));
    const hindrance = refused || showPreview(preview, { id: hand.id, fields: previewed, worked }, sheet);
    save.setAttribute("aria-disabled", String(Boolean(hindrance)));
    return hindrance;
  }

  async function finish() {
    if (!form.flush()) return;
    if (sheet.computes) await asking;
    if (!dialog.open) return;
    if (draw()) return preview.scrollIntoView({ block: "center" });
    dialog.close();
    onSave(fields);
  }

  const save = button(words("sheets.list.save"), finish, "primary");
  save.addEventListener("mousedown", keepFocus);
  ask(fields);
  const dialog = openDialog(title, [more, form.node, preview], [save]);
  return dialog;
}
