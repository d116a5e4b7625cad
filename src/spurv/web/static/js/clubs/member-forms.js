// The dialogs that add, rename, retire and merge members.

import { html } from "../dom.js";
import { words } from "../words.js";
import { limits } from "./connection.js";
import { ask, changesTo, checkBox, field, peopleOf, personChoice, textBox, ticked } from "./forms.js";
import { note } from "./parts.js";

/** @typedef {import("./types.js").Club} Club */
/** @typedef {import("./types.js").Member} Member */

/**
 * One to a line, or else one line with commas between them. A pasted list loses its numbers and bullets.
 * @param {string} text
 */
function namesIn(text) {
  const parts = text.trim().split(text.trim().includes("\n") ? "\n" : /[,;]/);
  return parts.map((name) => name.replace(/^\s*(\d+[.)]|[-–*•])\s+/, "").trim()).filter(Boolean);
}

/** @param {Club} club */
export function addMembers(club) {
  const names = html("textarea", { name: "names", rows: 7, required: true, autocapitalize: "words", spellcheck: "false" });
  const [guest, count] = [checkBox(false), note()];
  names.oninput = () => {
    const found = namesIn(names.value);
    count.textContent = found.length ? `${words("clubs.member.names_count", { count: found.length })}: ${found.join("\u00a0· ")}` : "";
  };
  ask(club, {
    title: words("clubs.member.add"),
    content: [field("member.names", names), count, ticked(words("clubs.member.as_guests"), guest)],
    label: "member.add",
    submit: async (send, answer) => namesIn(names.value).length && send({ action: "add_members", names: namesIn(names.value), guest: guest.checked, ...answer }),
  });
}

/** @type {(club: Club, member: Member) => void} */
export function editMember(club, member) {
  const [name, guest, retired] = [textBox("name", member.name, limits.name), checkBox(member.guest), checkBox(member.retired)];
  const changes = changesTo(() => ({ name: name.value, guest: guest.checked, retired: retired.checked }));
  ask(club, {
    title: member.name,
    content: [field("column.name", name), ticked(words("clubs.member.is_guest"), guest), ticked(words("clubs.member.is_retired"), retired)],
    submit: (send, answer) => send({ action: "edit_member", member: member.id, ...changes(), ...answer }),
  });
}

/** @type {(club: Club, member: Member) => void} */
export function mergeMember(club, member) {
  const into = personChoice("into", peopleOf(club).filter(({ id }) => id !== member.id));
  ask(club, {
    title: words("clubs.member.merge"),
    content: [html("p", {}, words("clubs.member.merge_help", { name: member.name })), field("member.merge_into", into)],
    label: "member.merge",
    submit: (send) => send({ action: "merge", member: member.id, into: Number(into.value) }),
  });
}
