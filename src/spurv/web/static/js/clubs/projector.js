// An evening on the wall: seating, clock and standings, as large as fits. Long lists turn their pages.

import { byId, fill, html } from "../dom.js";
import { signed, words } from "../words.js";
import { clockNode } from "./clock.js";
import { follow, isFinal, read, readClub, refresh } from "./connection.js";
import { shortened } from "./short-names.js";
import { byName, figure, orderOf, sentence, stateOf, titleOf, windLetter } from "./wording.js";

/** @typedef {import("./types.js").Evening} Evening */

const [TABLES_A_PAGE, LINES_A_COLUMN] = [12, 22];
const PAGE_MS = 10_000;
/** The clock is set right this often, since a sleeping computer stops counting. */
const CHECK_MS = 60_000;

/** @type {Evening | null} */
let evening = null;
/** @type {Map<string, string>} */
let shortNames = new Map();
let turns = 0;

const nameNode = (/** @type {string} */ name) => html("span", {}, shortNames.get(name) ?? name);

/**
 * @template T
 * @param {T[]} items
 * @param {number} most
 */
function pageOf(items, most) {
  const pages = Math.ceil(items.length / most) || 1;
  const [size, page] = [Math.ceil(items.length / pages), turns % pages];
  return { size, items: items.slice(page * size, (page + 1) * size), mark: pages > 1 && `${page + 1} / ${pages}` };
}

/** @type {(node: HTMLElement, columns: number, count: number) => HTMLElement} The style sheet sizes the text by these. */
function inGrid(node, columns, count) {
  node.style.setProperty("--columns", String(columns));
  node.style.setProperty("--rows", String(Math.ceil(count / columns)));
  return node;
}

/** @type {(...parts: import("./types.js").Child[]) => HTMLElement} */
const caption = (...parts) => html("p", { class: "caption" }, parts.filter(Boolean).map((part) => html("span", {}, part)));

/** @param {Evening} shown */
function seatingNodes({ rounds, playing, standings }) {
  const round = rounds[playing - 1];
  if (!round) return [];
  const { size, items, mark } = pageOf(round.tables, TABLES_A_PAGE);
  const columns = Math.min(size, size <= 4 ? 2 : standings.length || size <= 9 ? 3 : 4) || 1;
  const tables = items.map((table) => {
    const seats = table.players.map(({ wind, name, total }) => html("li", {}, wind && html("i", { class: `wind-${wind}` }, windLetter(wind)), nameNode(name), total !== null && columns <= 2 && html("b", {}, signed(total))));
    return html("article", { class: table.hands ? "in" : null }, html("h2", {}, words("clubs.table.numbered", { number: table.number }), html("small", {}, stateOf(table))), html("ol", {}, seats));
  });
  const resting = round.resting.length > 0 && words("clubs.round.resting", { names: round.resting.toSorted(byName).map(({ name }) => name).join(", ") });
  return [inGrid(html("div", { class: "tables" }, tables), columns, size), caption(resting && html("b", {}, resting), mark)];
}

/** @type {(standing: import("./types.js").Standing, measure?: import("./types.js").Measure) => boolean} */
const hasPenalty = (standing, measure) => (measure === "points" ? standing.penalty_points > 0 : (measure === "total" || measure === "mean") && standing.penalty_total > 0);

/** @type {(standing: import("./types.js").Standing, measure: import("./types.js").Measure) => import("./types.js").Child[]} */
const figureNodes = (standing, measure) => [hasPenalty(standing, measure) && html("em", {}, "*"), figure(measure, standing[measure])];

/** @param {Evening} shown */
function standingsNodes({ standings, ranking }) {
  if (!standings.length) return [];
  const { size, items, mark } = pageOf(standings, 2 * LINES_A_COLUMN);
  const [next] = ranking.tie_breaks;
  const lines = items.map((each) =>
    html("li", { class: each.place === 1 && "leader" }, html("i", {}, each.place ?? "–"), nameNode(each.name), html("b", {}, figureNodes(each, ranking.by)), next && html("small", {}, figureNodes(each, next))),
  );
  const columns = size > LINES_A_COLUMN ? 2 : 1;
  byId("standings").classList.toggle("wide", columns > 1);
  const isMarked = items.some((each) => hasPenalty(each, ranking.by) || hasPenalty(each, next));
  const rules = isMarked ? `${orderOf(ranking)} ${words("clubs.ranking.penalised")}` : orderOf(ranking);
  return [inGrid(html("ol", { class: "lines" }, lines), columns, size), caption(rules, mark)];
}

function drawLists() {
  if (!evening) return;
  const seated = evening.rounds[evening.playing - 1]?.tables.flatMap(({ players }) => players) ?? [];
  shortNames = shortened([...seated, ...evening.standings].map(({ name }) => name));
  fill(byId("seating"), seatingNodes(evening));
  fill(byId("standings"), standingsNodes(evening));
}

async function draw() {
  const club = await readClub({});
  const id = new URLSearchParams(location.search).get("evening") ?? club.evenings[0]?.id;
  evening = id ? await read(`/evenings/${encodeURIComponent(id)}`) : null;
  const round = evening?.playing ? words("clubs.round.numbered", { number: evening.playing }) : words("clubs.evening.not_seated");
  fill(byId("heading"), html("p", {}, club.name, evening && ` · ${titleOf(evening)}`), html("h1", {}, round));
  fill(byId("clock"), evening?.clock && clockNode(evening.clock));
  drawLists();
}

follow(draw, (trouble) => {
  byId("signal").textContent = !trouble ? "" : isFinal(trouble) ? sentence(trouble) : words("clubs.signal.lost");
  if (!isFinal(trouble)) return;
  evening = null;
  for (const part of ["seating", "standings", "clock"]) fill(byId(part));
});
setInterval(() => (turns++, drawLists()), PAGE_MS);
setInterval(refresh, CHECK_MS);

const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
