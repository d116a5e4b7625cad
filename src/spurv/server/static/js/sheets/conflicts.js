// What this phone typed and the sheet did not take. It stays until its author decides.

import { html } from "../dom.js";
import { words } from "../words.js";
import { button } from "./dialog.js";
import { labelOf, same, sentence, textOf } from "./fields.js";

/**
 * @param {import("./outbox.js").Outbox} sheet
 * @param {import("./outbox.js").Refused} refusal
 */
export function conflictNode(sheet, refusal) {
  const { change, code, message } = refusal;
  const [{ names }, hand, mine] = [sheet.view, sheet.hand(change.hand), change.now ?? {}];
  const theirs = change.action === "write" ? hand?.fields : undefined;
  const parts = Object.keys(mine).filter((field) => !same(mine[field], theirs?.[field]));
  /** @type {(whose: string, field: string, value: unknown) => HTMLElement} */
  const version = (whose, field, value) => html("dd", {}, `${words(`sheets.conflict.${whose}`)}: `, html("b", {}, textOf(field, value, names)));
  const versions = parts.flatMap((field) => [html("dt", {}, labelOf(field, names)), theirs && version("theirs", field, theirs[field]), version("mine", field, mine[field])]);

  const dismiss = () => sheet.dismiss(refusal);
  const insist = () => {
    sheet.write(String(change.hand), theirs ?? {}, mine);
    dismiss();
  };
  const choices =
    theirs && code === "changed_meanwhile"
      ? [button(words("sheets.conflict.keep_theirs"), dismiss), button(words("sheets.conflict.use_mine"), insist, "primary")]
      : [button(words("sheets.conflict.dismiss"), dismiss)];
  const title = [hand && words("sheets.hand", { number: hand.number }), words("sheets.conflict.title")].filter(Boolean).join(" · ");
  return html(
    "div",
    { class: "notice error conflict" },
    html("p", {}, html("b", {}, `${title}. `), sentence(message)),
    parts.length > 0 && html("dl", {}, versions),
    html("div", { class: "row" }, choices),
  );
}
