// One table: who sits there, its result, its code, and what the organiser can do with it.

import { html } from "../dom.js";
import { shareBox } from "../share.js";
import { openDialog } from "../sheets/dialog.js";
import { signed, words } from "../words.js";
import { read, site } from "./connection.js";
import { ask, confirmFirst, labelled, menu, peopleOf, personChoice } from "./forms.js";
import { amount, atOnce, button, buttons, linkTo, note, personLink, qrBox } from "./parts.js";
import { stateOf, titleOf, windLetter } from "./wording.js";

/** @typedef {import("./types.js").Club} Club */
/** @typedef {import("./types.js").Table} Table */

/** @param {Table} table */
const nameOf = ({ number, players }) => words(players[0].wind ? "clubs.table.numbered" : "clubs.table.added", { number });
/** @param {Table} table */
const pathOf = ({ sheet, token }) => `/sheets/${sheet}${token ? `#${token}` : ""}`;

/** @param {Table["players"]} players */
function seatsNode(players) {
  const windOf = (/** @type {string} */ wind) => html("span", { class: `wind wind-${wind}`, role: "img", "aria-label": words(`names.wind.${wind}`) }, windLetter(wind));
  return html("ol", { class: "seats" }, players.map((player) => html("li", {}, player.wind && windOf(player.wind), personLink(player), player.total !== null && amount(player.total))));
}

/**
 * Names can be changed on a sheet, but its places go on counting for the same members. Another member's name stands out.
 * @type {(club: Club, table: Table) => import("./types.js").Child}
 */
function otherNamesNode(club, { players }) {
  const isSame = (/** @type {string} */ one, /** @type {string | null} */ other) => other === null || one.localeCompare(other, "en", { sensitivity: "accent" }) === 0;
  const differing = players.filter(({ name, on_sheet }) => !isSame(name, on_sheet));
  const isAnothers = differing.some(({ member, on_sheet }) => club.members.some(({ id, name, merged_into }) => (merged_into ?? id) !== member && isSame(name, on_sheet)));
  const lines = differing.map(({ name, on_sheet }) => words("clubs.table.other_name", { on_sheet, name }));
  return lines.length > 0 && html("p", { class: `other-names small ${isAnothers ? "notice" : "muted"}` }, lines.join(" "));
}

/** @type {(club: Club, table: Table, isPlanned?: boolean) => HTMLElement} */
export function tableNode(club, table, isPlanned = false) {
  const { sheet, token, hands, closed, since_closing: late } = table;
  const organises = club.role === "organise";
  const writes = Boolean(token) && !closed;
  const state = [(hands > 0 || !isPlanned) && stateOf(table), closed && words("clubs.table.closed")].filter(Boolean).join(" · ");
  const lateTotals = late?.totals.map((total, at) => `${table.players[at].name} ${signed(total)}`).join(", ");
  return html(
    "article",
    { class: "card table", "data-sheet": sheet },
    html("header", {}, html("h4", {}, nameOf(table)), state && html("span", { class: hands ? "chip" : "chip waiting" }, state)),
    seatsNode(table.players),
    otherNamesNode(club, table),
    late && html("div", { class: "notice small" }, html("p", {}, words("clubs.table.late", { count: late.hands, totals: lateTotals })), organises && buttons(button("table.count_late", atOnce(club, late.hands ? { action: "close", sheets: [sheet] } : { action: "reopen", sheet })))),
    buttons(
      html("a", { class: "button", href: pathOf(table) }, words(writes ? "clubs.table.keep_score" : "clubs.table.sheet")),
      writes && button("table.code", () => showCode(table)),
      organises && html("button", { type: "button", class: "more", "aria-label": words("clubs.table.more", { name: nameOf(table) }), onclick: () => showMore(club, table) }, "⋯"),
    ),
  );
}

/** @param {Table} table */
function showCode(table) {
  const box = shareBox(site + pathOf(table), nameOf(table));
  box.prepend(qrBox(pathOf(table)));
  openDialog(nameOf(table), [html("p", {}, table.players.map(({ name }) => name).join(", ")), box, note(words("clubs.table.code_help"))]);
}

/** @type {(club: Club, table: Table) => void} */
function showMore(club, table) {
  const { sheet, hands, closed } = table;
  menu(nameOf(table), [
    closed ? button("table.reopen", atOnce(club, { action: "reopen", sheet })) : hands > 0 && button("table.close", atOnce(club, { action: "close", sheets: [sheet] })),
    button("table.match", () => matchPlayers(club, table)),
    button("table.leave_out", () => confirmFirst(club, "table.leave_out", (send) => send({ action: "leave_out", sheet }))),
  ]);
}

/** @type {(club: Club, table: Table) => void} */
function matchPlayers(club, { sheet, players }) {
  const choices = players.map(({ member }) => personChoice("member", peopleOf(club), member ?? 0, [[0, words("clubs.add.nobody")]]));
  ask(club, {
    title: words("clubs.table.match"),
    content: [note(words("clubs.table.match_help")), ...choices.map((choice, at) => labelled(players[at].on_sheet ?? players[at].name, choice))],
    submit: (send) => send({ action: "match", sheet, members: choices.map(({ value }) => Number(value) || null) }),
  });
}

/** @type {Map<string, HTMLElement>} So that a change elsewhere does not fetch every code again. */
const codes = new Map();

/**
 * A card to cut out for each table of a round.
 * @type {(id: string, number: string) => Promise<import("./types.js").Child[]>}
 */
export async function cardsScreen(id, number) {
  /** @type {import("./types.js").Evening} */
  const evening = await read(`/evenings/${encodeURIComponent(id)}`);
  const round = words("clubs.round.numbered", { number });
  const cards = (evening.rounds[Number(number) - 1]?.tables ?? []).map((table) => {
    if (table.token && !codes.has(pathOf(table))) codes.set(pathOf(table), qrBox(pathOf(table)));
    const about = html("div", {}, html("h3", {}, nameOf(table)), note(`${titleOf(evening)} · ${round}`), seatsNode(table.players.map((player) => ({ ...player, total: null }))));
    return html("article", { class: "card table-card" }, about, html("div", {}, codes.get(pathOf(table)), note(words("clubs.cards.scan"))));
  });
  return [buttons(linkTo({ evening: id }, { class: "button" }, words("clubs.cards.back")), button("file.print", () => print(), "primary")), html("div", { class: "table-cards" }, cards)];
}
