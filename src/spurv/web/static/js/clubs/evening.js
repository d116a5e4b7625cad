// An evening or a tournament: its rounds, its clock and its standings.

import { html } from "../dom.js";
import { words } from "../words.js";
import { addSheet } from "./adding.js";
import { clockNode } from "./clock.js";
import { read } from "./connection.js";
import { editEvening, penalise } from "./evening-forms.js";
import { confirmFirst, menu } from "./forms.js";
import { showProjectorLink } from "./links.js";
import { atOnce, button, buttons, card, exportButtons, go, here, list, note } from "./parts.js";
import { seatAgain, seatNext, swapPlayers } from "./seating.js";
import { penaltyNodes, standingsNodes } from "./standings.js";
import { tableNode } from "./tables.js";
import { byName, titleOf } from "./wording.js";

/** @typedef {import("./types.js").Club} Club */
/** @typedef {import("./types.js").Evening} Evening */
/** @typedef {import("./types.js").Round} Round */

/** @type {(club: Club, id: string) => Promise<import("./types.js").Child[]>} */
export async function eveningScreen(club, id) {
  /** @type {Evening} */
  const evening = await read(`/evenings/${encodeURIComponent(id)}`);
  const { rounds, added, penalties } = evening;
  const shown = rounds[Number(here().round) - 1] ?? rounds[evening.playing - 1];
  const organises = club.role === "organise";
  const lifting = (/** @type {number} */ penalty) => organises && button("penalty.lift", atOnce(club, { action: "lift_penalty", penalty }), "no-print");
  return [
    html("div", { class: "screen-heading" }, html("h2", { class: "screen-title" }, titleOf(evening)), organises && button("evening.more", () => showMore(club, evening, shown), "no-print")),
    !evening.in_season && note(words("clubs.evening.outside_season")),
    evening.clock && clockBar(club, evening, evening.clock),
    organises && !shown && buttons(button("seat.first", () => seatNext(club, evening), added.length ? "" : "primary")),
    rounds.length > 1 && roundPicker(evening, shown),
    ...rounds.map((round) => roundNode(club, evening, round, round === shown)),
    organises && shown && roundButtons(club, evening, shown),
    added.length > 0 && html("section", { class: "round" }, html("h3", {}, words("clubs.evening.added")), html("div", { class: "tables" }, added.map((table) => tableNode(club, table)))),
    html("div", { class: evening.standings.length ? "stack" : "stack no-print" }, card(words("clubs.part.standings"), standingsNodes(evening))),
    penalties.length > 0 && card(words("clubs.part.penalties"), list(penalties.map((penalty) => [...penaltyNodes(penalty), lifting(penalty.id)]))),
    buttons(
      button("evening.projector", () => showProjectorLink(club, evening)),
      shown && club.role !== "read" && button("cards.button", () => go({ evening: evening.id, cards: shown.number })),
      exportButtons({ evening: evening.id }),
    ),
  ];
}

/** @type {(club: Club, evening: Evening, clock: import("./types.js").Clock) => HTMLElement} */
function clockBar(club, evening, clock) {
  const press = (/** @type {string} */ press, look = "") => button(`clock.${press}`, atOnce(club, { action: "clock", evening: evening.id, press }), look);
  const controls = club.role === "organise" && buttons(clock.running ? press("pause") : press("start", "gold"), press("extend"));
  return html("div", { class: "clock-bar felt no-print" }, html("div", {}, html("small", {}, words("clubs.round.numbered", { number: evening.playing })), clockNode(clock)), controls);
}

/** @type {(evening: Evening, shown: Round) => HTMLElement} */
function roundPicker({ id, rounds, playing }, shown) {
  const choices = rounds.map(({ number }) => {
    const onclick = () => go({ evening: id, round: number === playing ? null : number }, true);
    return html("button", { type: "button", "aria-pressed": String(number === shown.number), "aria-label": words("clubs.round.numbered", { number }), class: number === playing && "playing", onclick }, number);
  });
  return html("div", { class: "switch rounds no-print", role: "group", "aria-label": words("clubs.column.round") }, choices);
}

/** @type {(club: Club, evening: Evening, round: Round, isShown: boolean) => HTMLElement} Paper gets them all. */
function roundNode(club, { playing }, { number, tables, resting }, isShown) {
  const isPlanned = number > playing;
  return html(
    "section",
    { class: isShown ? "round" : "round print-only" },
    html("h3", {}, words(isPlanned ? "clubs.round.planned" : "clubs.round.numbered", { number })),
    html("div", { class: "tables" }, tables.map((table) => tableNode(club, table, isPlanned))),
    resting.length > 0 && html("p", { class: "resting" }, words("clubs.round.resting", { names: resting.toSorted(byName).map(({ name }) => name).join(", ") })),
  );
}

/** @type {(club: Club, evening: Evening, shown: Round) => HTMLElement} */
function roundButtons(club, evening, shown) {
  const { id, playing, rounds } = evening;
  const round = shown.number === playing ? playing + 1 : shown.number;
  const turn = () => atOnce(club, { action: "go_to_round", evening: id, round })().then(() => go({ evening: id }, true));
  return buttons(
    round > rounds.length ? button("seat.next", () => seatNext(club, evening), "primary") : button("round.go_to", turn, round > playing ? "primary" : "", { number: round }),
    shown.number >= playing && button("seat.again", () => seatAgain(club, evening, shown)),
    openSheets(evening).length > 0 && button("evening.close", () => confirmFirst(club, "evening.close", (send) => send({ action: "close", sheets: openSheets(evening) }))),
  );
}

/** @param {Evening} evening Those that are in. */
const openSheets = ({ rounds, added }) => [...rounds.flatMap(({ tables }) => tables), ...added].filter(({ hands, closed }) => hands && !closed).map(({ sheet }) => sheet);

/** @type {(club: Club, evening: Evening, shown: Round | undefined) => void} */
function showMore(club, evening, shown) {
  const { id, rounds } = evening;
  const remove = () => confirmFirst(club, "evening.remove", (send) => send({ action: "remove_evening", evening: id }).then(() => go({ screen: "evenings" })));
  menu(titleOf(evening), [
    shown && button("seat.swap", () => swapPlayers(club, evening, shown)),
    evening.playing < rounds.length && button("seat.more", () => seatNext(club, evening)),
    button("penalty.give", () => penalise(club, evening)),
    button("add.button", () => addSheet(club, { evening: id })),
    evening.clock && button("clock.reset", atOnce(club, { action: "clock", evening: id, press: "reset" })),
    button("evening.edit", () => editEvening(club, evening)),
    shown && button("round.remove", atOnce(club, { action: "remove_round", evening: id, round: rounds.length }), "", { number: rounds.length }),
    button("evening.remove", remove),
  ]);
}
