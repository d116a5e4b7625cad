// This browser's games, to resume or to replay.

import { api, Refusal } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { address } from "../site.js";
import { namesIn } from "../table/telling.js";
import { keepSeat, mySeats } from "../table/seats.js";
import { language, signed, words } from "../words.js";

const PAGE = 6;

/**
 * @param {string} id
 * @param {number} since
 */
async function gameRow(id, since) {
  /** @type {import("../table/scene.js").Scene} */
  let view;
  try {
    view = await api("GET", `/api/tables/${id}/view`); // with the token, it would take the seat back from its bot
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    keepSeat(id, null);
    return null;
  }
  const date = new Date(since).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const stage = words(`start.stage.${view.stage === "between" ? "playing" : view.stage}`, { number: view.hand_number });
  const scores = namesIn(view).map((name, player) => [player ? ", " : " · ", html("bdi", {}, name || "…"), " ", html("span", { class: "number" }, signed(view.totals[player]))]);
  return html(
    "li",
    {},
    html(
      "div",
      {},
      html("strong", {}, `${words(`names.book.${view.rules.extends}`)} · ${stage}`),
      html("div", { class: "muted small" }, date, ...scores),
    ),
    html("a", { class: view.over ? "button" : "button primary", href: address(`/t/${id}`) }, words(view.over ? "start.result" : "start.resume")),
    view.history.length > 0 && html("a", { class: "button", href: address(`/replay?table=${id}`) }, words("start.replay")),
  );
}

export async function listGames(count = PAGE) {
  const seats = Object.entries(mySeats()).filter(([, seat]) => seat.token);
  seats.sort(([, one], [, other]) => other.since - one.since);
  const answers = await Promise.allSettled(seats.slice(0, count).map(([id, seat]) => gameRow(id, seat.since)));
  const rows = answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
  const complete = rows.length === answers.length;
  fill(byId("games"), rows);
  byId("no-games").hidden = rows.some(Boolean) || !complete;
  byId("not-fetched").hidden = complete;
  byId("fetch-again").onclick = () => listGames(count);
  byId("more-games").hidden = seats.length <= count;
  byId("more-games").onclick = () => listGames(count + 2 * PAGE);
}
