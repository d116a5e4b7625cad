// The dialogs that let people in, and mend their names and seats.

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
  const fields = sheet.view.seating.map((player, at) => html("label", { class: "field" }, words("sheets.start.player", { number: at + 1 }), boxes[player]));
  const dialog = openDialog(words("sheets.rename"), fields, [button(words("sheets.list.save"), save, "primary")]);
}

/** @param {Outbox} sheet */
export function reseatPlayers(sheet) {
  const { names, seating: old } = sheet.view;
  const seating = [...old];
  const boxes = old.map((_, at) => html("select", { onchange: () => seat(at) }, names.map((name, player) => html("option", { value: player }, name))));
  const show = () => boxes.forEach((box, at) => (box.value = String(seating[at])));
  /** @param {number} at Whoever sat there takes the seat that is left. */
  function seat(at) {
    const player = Number(boxes[at].value);
    seating[seating.indexOf(player)] = seating[at];
    seating[at] = player;
    show();
  }
  const save = () => {
    dialog.close();
    sheet.send({ action: "reseat", old_seating: old, seating });
  };
  show();
  const fields = boxes.map((box, at) => html("label", { class: "field" }, words(at ? "sheets.start.player" : "sheets.start.first", { number: at + 1 }), box));
  const dialog = openDialog(words("sheets.reseat"), [html("p", {}, words("sheets.reseat_help")), ...fields], [button(words("sheets.list.save"), save, "primary")]);
}
