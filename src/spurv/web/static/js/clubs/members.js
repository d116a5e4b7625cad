// The list of members, and each member's own screen.

import { html } from "../dom.js";
import { number, words } from "../words.js";
import { read } from "./connection.js";
import { peopleOf } from "./forms.js";
import { addMembers, editMember, mergeMember } from "./member-forms.js";
import { amount, atOnce, button, buttons, card, chip, linkTo, list, note, personLink } from "./parts.js";
import { seasonCard } from "./season.js";
import { MEASURES, chartCard, penaltyNodes, recordsCard } from "./standings.js";
import { figure, titleOf } from "./wording.js";

/** @typedef {import("./types.js").Club} Club */

/** @param {import("./types.js").Member} member */
const chipsOf = ({ guest, retired }) => [guest && chip("member.guest"), retired && chip("member.retired")];

/** @param {Club} club */
export function membersScreen(club) {
  const people = peopleOf(club).sort((one, other) => Number(one.retired) - Number(other.retired));
  const lines = people.map((member) => [personLink({ member: member.id, name: member.name }), ...chipsOf(member)]);
  const organises = club.role === "organise";
  return [
    organises && buttons(button("member.add", () => addMembers(club), "primary")),
    card(words("clubs.member.count", { count: people.filter(({ guest, retired }) => !guest && !retired).length }), organises && note(words("clubs.member.help")), html("div", { class: "roll" }, list(lines))),
  ];
}

/** @type {(club: Club, id: string) => Promise<import("./types.js").Child[]>} */
export async function memberScreen(club, id) {
  /** @type {import("./types.js").MemberPage} */
  const page = await read(`/members/${encodeURIComponent(id)}`, { season: club.season });
  const member = club.members.find((each) => each.id === page.member);
  if (!member) return []; // added since the club was read, which is about to be read again
  const organises = club.role === "organise";
  const merged = club.members
    .filter((each) => each.merged_into === member.id)
    .map((each) => [html("span", {}, words("clubs.member.also", { name: each.name })), organises && button("member.separate", atOnce(club, { action: "separate", member: each.id }))]);
  const sheets = page.sheets.map((sheet) => [
    html("span", {}, linkTo({ evening: sheet.evening.id }, {}, titleOf(sheet.evening)), html("span", { class: "small muted" }, [...sheet.with, words("clubs.table.hands", { count: sheet.hands })].join(" · "))),
    amount(sheet.total),
  ]);
  return [
    html("h2", { class: "screen-title" }, member.name, " ", chipsOf(member)),
    organises && buttons(button("member.edit", () => editMember(club, member)), button("member.merge", () => mergeMember(club, member))),
    merged.length > 0 && list(merged),
    html(
      "div",
      { class: "columns" },
      html("div", { class: "stack" }, seasonCard(club, figuresNodes(page)), sheets.length > 0 && chartCard(page), recordsCard(page)),
      html("div", { class: "stack" }, sheets.length > 0 && card(words("clubs.part.results"), list(sheets)), page.penalties.length > 0 && card(words("clubs.part.penalties"), list(page.penalties.map(penaltyNodes)))),
    ),
  ];
}

/** @param {import("./types.js").MemberPage} page */
function figuresNodes({ standing, places }) {
  if (!standing) return [note(words("clubs.member.no_games"))];
  const shown = [["place", standing.place ?? "–"], ...[...MEASURES, /** @type {const} */ ("games"), /** @type {const} */ ("wins")].map((each) => [each, figure(each, standing[each])])];
  return [
    html("dl", { class: "figures" }, shown.map(([column, value]) => html("div", {}, html("dt", {}, words(`clubs.column.${column}`)), html("dd", { "data-column": column }, value)))),
    note(words("clubs.member.places", { places: places.map(number).join("\u00a0·\u00a0") })),
  ];
}
