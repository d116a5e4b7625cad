// The dialogs that let people in, and mend their names.

import { api } from "../api.js";
import { html, pageData } from "../dom.js";
import { shareBox } from "../share.js";
import { words } from "../words.js";
import { button, openDialog } from "./dialog.js";

/** @typedef {import("./outbox.js").Outbox} Outbox */

/**
 * @param {Outbox} sheet
 * @param {string} link The one that reads.
 */
export function showLinks(sheet, link) {
  /** @type {(kind: string, token: string) => HTMLElement} */
  const part = (kind, token) => {
    const title = words(`sheets.share.${kind}`);
    const box = shareBox(token ? `${link}#${token}` : link, title);
    const picture = html("div", { class: "qr-code", role: "img", "aria-label": words("site.qr_code") });
    box.prepend(picture);
    // Fetched by a script, since the address of an image could not carry the token unseen.
    api("POST", `/sheets/${sheet.id}/qr`, { token })
      .then((text) => picture.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement))
      .catch(() => picture.remove());
    const help = html("p", { class: "small muted" }, words(`sheets.share.${kind}_help`));
    // One at a time, so that a camera cannot catch the wrong code.
    return html("details", { name: "link", open: token === sheet.token, "data-link": kind }, html("summary", {}, title), help, box);
  };
  openDialog(words("sheets.share.title"), [sheet.token ? part("write", sheet.token) : null, part("read", "")]);
}

/** @param {Outbox} sheet */
export function renamePlayers(sheet) {
  const old = sheet.view.names;
  const boxes = old.map((name) => html("input", { value: name, maxlength: pageData("limits").name, autocomplete: "off" }));
  const save = () => {
    dialog.close();
    sheet.send({ action: "rename", old_names: old, names: boxes.map((box) => box.value) });
  };
  const fields = boxes.map((box, at) => html("label", { class: "field" }, words("sheets.start.player", { number: at + 1 }), box));
  const dialog = openDialog(words("sheets.rename"), fields, [button(words("sheets.list.save"), save, "primary")]);
}
