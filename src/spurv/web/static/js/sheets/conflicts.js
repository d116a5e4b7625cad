// A notice for each hand that this phone entered and the sheet did not take.

import { html } from "../dom.js";
import { words } from "../words.js";
import { isBlank, same, sourceOf, winnerOf } from "./boxes.js";
import { answersOf, canBeMended, choicesFor, mineOf, theirsOf } from "./choices.js";
import { button } from "./dialog.js";
import { mendHand } from "./editor.js";
import { labelOf, sentence, textOf } from "./fields.js";
import { holdsBack } from "./pending.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./fields.js").View} View */

/**
 * @param {import("./outbox.js").Outbox} sheet
 * @param {import("./pending.js").Item} item
 */
export function conflictNode(sheet, item) {
  const [{ key, change, refusal }, { view, items }] = [item, sheet];
  const [hand, choices] = [theirsOf(change, view), choicesFor(item, view)];
  const isDispute = choices.length > 1;
  const theirs = hand && isDispute ? answersOf(hand, view) : null;
  const mine = change.now ? mineOf(change, view) : null;

  const dropping = isDispute ? "keep" : mine ? "discard" : "dismiss";
  const buttons = choices.map((choice) => {
    const onclick = () => sheet.choose(key, choice);
    return html("button", { type: "button", "data-choice": choice, onclick }, words(`sheets.conflict.${choice === "keep" ? dropping : choice}`));
  });
  const later = items.slice(items.findIndex((each) => each.key === key) + 1);
  const count = later.filter((each) => each.change.save && holdsBack(change, each.change, view)).length;
  const title = [hand && words("sheets.hand", { number: hand.number }), words("sheets.conflict.title")].filter(Boolean).join(" · ");
  return html(
    "div",
    { class: "notice error conflict" },
    html("p", {}, html("b", {}, `${title}. `), sentence(refusal?.message ?? "")),
    (theirs || mine) && versionsNode(theirs, mine, view),
    html("div", { class: "choices" }, buttons, canBeMended(item) && button(words("sheets.conflict.mend"), () => mendHand(sheet, item), "primary")),
    count > 0 && html("p", { class: "small" }, words("sheets.conflict.later", { count })),
  );
}

/**
 * Both versions side by side, with their differences marked.
 * @param {Fields | null} theirs
 * @param {Fields | null} mine Null for a removal.
 * @param {View} view
 */
function versionsNode(theirs, mine, view) {
  const versions = [theirs, mine ?? {}].filter((fields) => fields !== null);
  /** @type {(fields: Fields, field: string) => unknown} */
  const valueOf = (fields, field) => (field !== "giver" ? fields[field] : view.giver_pays && winnerOf(fields) !== null ? sourceOf(fields) : fields.giver);
  const boxes = ["outcome", ...view.seating.map((player) => `entry${player}`), "giver", "pays_for_all", "fellow_offenders", "misnamed", "net", "note"];
  const rows = boxes.map((field) => {
    const values = versions.map((fields) => valueOf(fields, field));
    if (isBlank(values)) return null;
    const cells = values.map((value) => html("td", {}, same(value, null) ? "–" : textOf(field, value, view.names)));
    return html("tr", { class: same(values[0], values.at(-1)) ? null : "differs" }, html("th", { scope: "row" }, labelOf(field, view.names)), cells);
  });
  const titles = [theirs && "theirs", mine ? "yours" : "removed"].map((whose) => whose && html("th", { scope: "col" }, words(`sheets.conflict.${whose}`)));
  return html("table", { class: "versions" }, html("thead", {}, html("tr", {}, html("td"), titles)), html("tbody", {}, rows));
}
