// Shows a club's links, and replaces one that has got out.

import { randomKey } from "../api.js";
import { html, toast } from "../dom.js";
import { shareBox } from "../share.js";
import { openDialog } from "../sheets/dialog.js";
import { words } from "../words.js";
import { id, post, read, refresh, replaceOwnLink, site, token } from "./connection.js";
import { ask } from "./forms.js";
import { myClub } from "./mine.js";
import { button, note, qrBox } from "./parts.js";

/** @typedef {import("./types.js").Club} Club */
/** @typedef {import("./types.js").Role} Role */

/** @type {(club: Club, role: Role) => Promise<void>} */
export const showLink = (club, role) => read("/links").then((links) => openLink(club, role, links), toast);

/** @type {(club: Club, role: Role, links: import("./connection.js").Links) => void} */
function openLink(club, role, { links, tokens }) {
  const title = words(`clubs.link.${role}`);
  const box = shareBox(links[role], title);
  box.prepend(qrBox(`/clubs/${id}#${tokens[role]}`));
  const replace = button("link.replace", () => (dialog.close(), replaceLink(club, role)));
  const dialog = openDialog(title, [html("p", {}, words(`clubs.link.${role}_help`)), box, replace]);
}

/** @type {(club: Club, role: Role) => void} */
function replaceLink(club, role) {
  const key = randomKey();
  ask(club, {
    title: words("clubs.link.replace"),
    content: [html("p", {}, words("clubs.link.replace_help"), " ", words(`clubs.link.replace_${role}`))],
    label: "link.replace",
    async submit() {
      const links = await (role === "organise" ? replaceOwnLink(myClub(id).replacing ?? key) : post("/links", { role, key }));
      await refresh();
      openLink(club, role, links);
    },
  });
}

/**
 * The hall's computer gets the link that only reads, where the organiser is at hand to give it.
 * @type {(club: Club, evening: {id: number}) => Promise<void>}
 */
export async function showProjectorLink(club, evening) {
  try {
    const reads = club.role === "organise" ? (await read("/links")).tokens.read : token;
    const path = `/clubs/${id}/projector?evening=${evening.id}#${reads}`;
    const title = words("clubs.evening.projector");
    openDialog(title, [note(words("clubs.projector.help")), shareBox(site + path, title)], [html("a", { class: "button primary", href: path, target: "_blank" }, words("clubs.projector.open"))]);
  } catch (error) {
    toast(error);
  }
}
