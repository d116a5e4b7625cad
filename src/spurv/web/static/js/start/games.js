// This browser's games, to resume or to replay.

import { api, Refusal } from "../api.js";
import { listDocuments } from "../device/store.js";
import { byId, fill, html } from "../dom.js";
import { address, isOnDevice, serverless } from "../site.js";
import { namesIn } from "../table/telling.js";
import { keepSeat, mySeats } from "../table/seats.js";
import { language, signed, words } from "../words.js";
import { removable, removedGames } from "./removing.js";

const PAGE = 6;

/** @typedef {import("../table/scene.js").Scene} Scene */
/** @typedef {{id: string, since: number, view?: Scene, row?: HTMLElement}} Game */

/** @returns {Promise<Game[]>} The newest first. Those on the device bring their view along. */
async function myGames() {
  const seats = Object.entries(mySeats()).filter(([id, seat]) => seat.token && !isOnDevice(id) && !serverless);
  const documents = await listDocuments().catch(() => []); // where nothing may be stored, nothing is
  const onDevice = documents.filter(({ kind, head }) => kind === "table" && head.listed?.stage !== "waiting");
  const games = [...seats.map(([id, { since }]) => ({ id, since })), ...onDevice.map(({ id, changed, head }) => ({ id, since: changed, view: head.listed }))];
  const removed = [...removedGames.values()].filter(({ id }) => !games.some((game) => game.id === id));
  return [...games, ...removed].sort((one, other) => other.since - one.since);
}

/** @param {Game} game */
async function gameRow({ id, since, view: kept, row: removed }) {
  if (removed) return removed;
  /** @type {Scene} */
  let view;
  try {
    view = kept ?? (await api("GET", `/api/tables/${id}/view`)); // with the token, it would take the seat back from its bot
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    keepSeat(id, null);
    return null;
  }
  const date = new Date(since).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const stage = words(`start.stage.${view.stage === "between" ? "playing" : view.stage}`, { number: view.hand_number });
  const scores = namesIn(view).map((name, player) => [player ? ", " : " · ", html("bdi", {}, name || "…"), " ", html("span", { class: "number" }, signed(view.totals[player]))]);
  const title = `${words(`names.book.${view.rules.extends}`)} · ${stage}`;
  const row = html(
    "li",
    {},
    html(
      "div",
      {},
      html("strong", {}, title),
      html("div", { class: "muted small" }, date, kept && !serverless && ` · ${words("site.device.title")}`, ...scores),
    ),
    html("a", { class: view.over ? "button" : "button primary", href: address(`/t/${id}`) }, words(view.over ? "start.result" : "start.resume")),
    view.history.length > 0 && html("a", { class: "button", href: address(`/replay?table=${id}`) }, words("start.replay")),
  );
  return removable(row, { id, since, title: `${title} · ${date}`, over: view.over });
}

export async function listGames(count = PAGE) {
  const games = await myGames();
  // The device's own are never crowded out by those of a server that may be away.
  const shown = games.filter((game, at) => at < count || games.filter((each) => each.view).slice(0, count).includes(game));
  if (!byId("games").children.length) fill(byId("games"), await Promise.all(shown.filter((game) => game.view).map(gameRow)));
  const answers = await Promise.allSettled(shown.map(gameRow));
  const rows = answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
  const complete = rows.length === answers.length;
  fill(byId("games"), rows);
  byId("move-games").hidden = !games.some((game) => !isOnDevice(game.id));
  byId("no-games").hidden = rows.some(Boolean) || !complete;
  byId("not-fetched").hidden = complete;
  byId("fetch-again").onclick = () => listGames(count);
  byId("more-games").hidden = games.length <= shown.length;
  byId("more-games").onclick = () => listGames(count + 2 * PAGE);
}
