// The organiser's screen: links, seasons, the club's name, and the sheets that do not count.

import { html, toast } from "../dom.js";
import { words } from "../words.js";
import { matchNames } from "./adding.js";
import { limits } from "./connection.js";
import { ask, changesTo, field, textBox } from "./forms.js";
import { showLink } from "./links.js";
import { atOnce, button, buttons, card, go, list, note } from "./parts.js";
import { rankingForm } from "./ranking-form.js";
import { orderOf, seasonName } from "./wording.js";

/** @typedef {import("./types.js").Club} Club */
/** @typedef {import("./types.js").Season} Season */

/** @type {(title: import("./types.js").Child, text: string) => HTMLElement} */
const explained = (title, text) => html("span", {}, html("b", {}, title), html("span", { class: "small muted" }, text));

/** @param {Club} club */
export function settingsScreen(club) {
  const links = /** @type {const} */ (["score", "read", "organise"]).map((role) => [explained(words(`clubs.link.${role}`), words(`clubs.link.${role}_help`)), button("link.show", () => showLink(club, role))]);
  const seasons = club.seasons.toReversed().map((season) => [explained(seasonName(season), orderOf(season.ranking)), button("form.change", () => editSeason(club, season))]);
  const leftOut = (club.strays ?? []).filter(({ known }) => known).map((stray) => [strayLink(stray), countButton(club, stray)]);
  return [
    html(
      "div",
      { class: "columns" },
      card(words("clubs.link.title"), list(links)),
      html(
        "div",
        { class: "stack" },
        card(words("clubs.season.all"), list(seasons), buttons(button("season.start", () => startSeason(club)))),
        card(words("clubs.title"), list([[html("span", {}, club.name), button("form.change", () => renameClub(club))]])),
        leftOut.length > 0 && card(words("clubs.stray.title"), list(leftOut)),
      ),
    ),
  ];
}

/** @param {import("./types.js").Stray} stray */
const strayLink = ({ sheet, names, hands }) => html("a", { href: `/sheets/${sheet}` }, `${names.join(", ")} (${words("clubs.table.hands", { count: hands })})`);

/** @type {(club: Club, stray: import("./types.js").Stray) => HTMLElement} */
const countButton = (club, { sheet }) => button("stray.count", () => matchNames(club, { link: `/sheets/${sheet}`, evening: club.evenings[0]?.id }).catch(toast));

/** @type {(club: Club, stray: import("./types.js").Stray) => HTMLElement} */
export const strayNotice = (club, stray) =>
  html(
    "div",
    { class: "notice no-print", "data-stray": stray.sheet },
    html("p", {}, words("clubs.stray.notice"), " ", strayLink(stray)),
    buttons(countButton(club, stray), button("table.leave_out", atOnce(club, { action: "leave_out", sheet: stray.sheet }))),
  );

/** @param {Club} club */
function renameClub(club) {
  const name = textBox("name", club.name, limits.title);
  ask(club, { title: words("clubs.title"), content: [field("start.name", name)], submit: (send) => send({ action: "rename_club", name: name.value }) });
}

/** @type {(club: Club, season: Season) => void} */
function editSeason(club, season) {
  const [name, ranking] = [textBox("name", season.name, limits.title, false), rankingForm(season.ranking)];
  const changes = changesTo(() => ({ name: name.value, ranking: ranking.answers() }));
  ask(club, {
    title: seasonName(season),
    content: [field("column.name", name), ...ranking.nodes],
    submit: (send) => send({ action: "edit_season", season: season.id, ...changes() }),
  });
}

/** @param {Club} club */
function startSeason(club) {
  const name = textBox("name", "", limits.title, false);
  ask(club, {
    title: words("clubs.season.start"),
    content: [note(words("clubs.season.start_help")), field("column.name", name)],
    label: "season.start",
    submit: (send) => send({ action: "start_season", name: name.value }).then(() => go({ season: null })),
  });
}
