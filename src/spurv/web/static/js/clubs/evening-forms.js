// The dialogs that set up a tournament, change an evening, and give a penalty.

import { html } from "../dom.js";
import { words } from "../words.js";
import { limits } from "./connection.js";
import { ask, changesTo, checkBox, choice, dateBox, field, numberBox, peopleOf, personChoice, textBox, ticked } from "./forms.js";
import { go } from "./parts.js";
import { rankingForm } from "./ranking-form.js";
import { seasonName, today } from "./wording.js";

/** @typedef {import("./types.js").Club} Club */
/** @typedef {import("./types.js").Evening} Evening */

/** @type {import("./types.js").Ranking} */
const USUAL_RANKING = { by: "points", tie_breaks: ["total", "wins"], points: [4, 2, 1, 0], least_games: 0 };
const [USUAL_MINUTES, MOST_MINUTES, LARGEST_PENALTY] = [90, 1440, 10_000_000];

/** @type {(club: Club, evening: Pick<Evening, "name" | "date" | "season" | "minutes" | "in_season" | "tournament"> & {ranking: import("./types.js").Ranking}) => {nodes: import("./types.js").Child[], answers: () => object}} */
function eveningForm(club, evening) {
  const [name, date] = [textBox("name", evening.name, limits.title, evening.tournament), dateBox(evening.date)];
  const [minutes, inSeason] = [numberBox("minutes", evening.minutes, 0, MOST_MINUTES), checkBox(evening.in_season)];
  const season = choice("season", club.seasons.map((each) => [each.id, seasonName(each)]), evening.season);
  const ranking = evening.tournament ? rankingForm(evening.ranking) : null;
  return {
    nodes: [
      field("column.name", name),
      field("column.date", date),
      field("evening.minutes", minutes),
      ...(ranking?.nodes ?? []),
      club.seasons.length > 1 && field("season.title", season),
      ticked(words("clubs.evening.in_season"), inSeason),
    ],
    answers: () => ({ name: name.value, date: date.value, season: Number(season.value), minutes: Number(minutes.value), in_season: inSeason.checked, ranking: ranking?.answers() }),
  };
}

/** @param {Club} club */
export function newTournament(club) {
  const form = eveningForm(club, { name: "", date: today(), season: club.season, minutes: USUAL_MINUTES, in_season: true, tournament: true, ranking: USUAL_RANKING });
  ask(club, {
    title: words("clubs.evening.new_tournament"),
    content: form.nodes,
    submit: (send) => send({ action: "open_evening", ...form.answers() }).then(({ made }) => go({ evening: made.evenings[0] })),
  });
}

/** @type {(club: Club, evening: Evening) => void} */
export function editEvening(club, evening) {
  const form = eveningForm(club, evening);
  const changes = changesTo(form.answers);
  ask(club, { title: words("clubs.evening.edit"), content: form.nodes, submit: (send) => send({ action: "edit_evening", evening: evening.id, ...changes() }) });
}

/** @type {(club: Club, evening: Evening) => void} */
export function penalise(club, { id, present, standings, ranking }) {
  const came = peopleOf(club).filter((member) => present.includes(member.id) || standings.some((each) => each.member === member.id));
  const [member, reason] = [personChoice("member", came.length ? came : peopleOf(club)), textBox("reason", "", limits.reason)];
  const size = numberBox("amount", "", 1, LARGEST_PENALTY);
  const from = choice("from", ["total", "points"].map((each) => [each, words(`clubs.column.${each}`)]), ranking.by);
  ask(club, {
    title: words("clubs.penalty.give"),
    content: [field("penalty.who", member), html("div", { class: "fields pairs" }, field("penalty.amount", size), field("penalty.from", from)), field("column.reason", reason)],
    submit: (send) => send({ action: "penalise", evening: id, member: Number(member.value), [from.value]: Number(size.value), reason: reason.value }),
  });
}
