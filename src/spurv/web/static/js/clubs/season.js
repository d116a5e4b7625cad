// A season's two screens: its standings, and its evenings.

import { html } from "../dom.js";
import { words } from "../words.js";
import { addSheet } from "./adding.js";
import { read } from "./connection.js";
import { newTournament } from "./evening-forms.js";
import { choice } from "./forms.js";
import { showLink } from "./links.js";
import { addMembers } from "./member-forms.js";
import { button, buttons, card, chip, exportButtons, go, here, linkTo, list, note } from "./parts.js";
import { newEvening } from "./seating.js";
import { MEASURES, chartCard, recordsCard, standingsNodes } from "./standings.js";
import { seasonName, titleOf } from "./wording.js";

/** @typedef {import("./types.js").Club} Club */

const FEWEST_AT_A_TABLE = 3;

/** @param {Club} club */
export async function standingsScreen(club) {
  const asked = { season: club.season, by: here().by };
  const [ranked, records] = await Promise.all([read("/standings", asked), read("/records", asked)]);
  const [latest] = club.evenings;
  const isLatestSeason = club.season === club.seasons.at(-1)?.id;
  const organises = club.role === "organise" && isLatestSeason;
  if (organises && !latest && club.seasons.length === 1) return [firstSteps(club)];

  const measures = MEASURES.map((by) => html("button", { type: "button", "aria-pressed": String(by === ranked.ranking.by), onclick: () => go({ by }, true) }, words(`clubs.column.${by}`)));
  const hasAny = ranked.standings.length > 0;
  return [
    latest && isLatestSeason && linkTo({ evening: latest.id }, { class: "latest no-print" }, html("span", {}, html("b", {}, titleOf(latest)), html("small", {}, progressOf(latest)))),
    organises && buttons(button("evening.new", () => newEvening(club), "primary")),
    html(
      "div",
      { class: "columns" },
      seasonCard(club, hasAny && html("div", { class: "switch no-print", role: "group", "aria-label": words("clubs.ranking.measure") }, measures), standingsNodes(ranked)),
      hasAny && html("div", { class: "stack" }, chartCard(records), recordsCard(records)),
    ),
    hasAny && buttons(exportButtons(asked)),
  ];
}

/** @param {Club} club */
export function eveningsScreen(club) {
  const lines = club.evenings.map((evening) => [
    html("span", {}, linkTo({ evening: evening.id }, {}, titleOf(evening)), html("span", { class: "small muted" }, progressOf(evening))),
    evening.tournament && chip("evening.tournament"),
  ]);
  return [
    club.role === "organise" &&
      buttons(button("evening.new", () => newEvening(club), "primary"), button("evening.new_tournament", () => newTournament(club)), button("add.button", () => addSheet(club))),
    seasonCard(club, lines.length ? list(lines) : note(words("clubs.evening.none"))),
  ];
}

/** @type {(club: Club, ...content: (import("./types.js").Child | import("./types.js").Child[])[]) => HTMLElement} */
export function seasonCard({ seasons, season }, ...content) {
  const names = new Map(seasons.map((each) => [each.id, seasonName(each)]));
  const picker = choice("season", [...names].reverse(), season);
  Object.assign(picker, { ariaLabel: words("clubs.season.title"), onchange: () => go({ ...here(), season: picker.value }, true) });
  const title = html("h2", { class: seasons.length > 1 && "print-only" }, names.get(season));
  return html("section", { class: "card stack" }, title, seasons.length > 1 && html("div", { class: "season no-print" }, picker), ...content);
}

/** @param {Club["evenings"][number]} evening */
function progressOf({ tables, tables_in, tables_closed }) {
  if (!tables) return words("clubs.evening.not_seated");
  return tables_closed === tables ? words("clubs.evening.all_closed") : words("clubs.evening.tables_in", { count: tables_in, tables });
}

/** @param {Club} club */
function firstSteps(club) {
  const count = club.members.length;
  const canPlay = count >= FEWEST_AT_A_TABLE;
  /** @type {(text: string, ...actions: HTMLElement[]) => HTMLElement} */
  const step = (text, ...actions) => html("li", {}, html("p", {}, text), buttons(actions));
  return card(
    words("clubs.first.title"),
    html(
      "ol",
      { class: "first-steps" },
      step(count ? words("clubs.first.members_added", { count }) : words("clubs.first.members"), button("member.add", () => addMembers(club), canPlay ? "" : "primary")),
      step(words("clubs.first.links"), button("link.organise", () => showLink(club, "organise")), button("link.score", () => showLink(club, "score"))),
      step(words("clubs.first.evening"), button("evening.new", () => newEvening(club), canPlay ? "primary" : ""), button("add.button", () => addSheet(club))),
    ),
  );
}
