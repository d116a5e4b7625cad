// One player's costliest decisions. The server judges a hand at a time, so progress shows.

import { api } from "../api.js";
import { totalsChart } from "../chart.js";
import { byId, fill, html, toast } from "../dom.js";
import { leaveOut } from "../progress/history.js";
import { changeProgress } from "../progress/stored.js";
import { address } from "../site.js";
import { actionNode, adviceList, withTiles } from "../table/advice.js";
import { keepSeat } from "../table/seats.js";
import { groupNode, tileNode } from "../tiles.js";
import { words } from "../words.js";

/** @typedef {{hand: number, step: number, tiles: string, offer: string | null, played: string, loss: number, advice: import("../table/advice.js").Advice[]}} Mistake */

const SHOWN = 8;
const dialog = byId("review", HTMLDialogElement);
/** What has been judged, by record, player and hand. @type {WeakMap<Blob, Mistake[][][]>} */
const judged = new WeakMap();
let running = 0;

/** Under some rules a mistake costs less than one point. @param {number} points */
const inTenths = (points) => Math.round(10 * points) / 10;

/**
 * @param {Blob} record
 * @param {{names: string[], hands: number, botHands: number[]}} game
 * @param {number} player
 * @param {(hand: number, step: number) => void} goTo
 */
export async function showReview(record, { names, hands, botHands }, player, goTo) {
  const [run, status, progress] = [++running, byId("review-status"), byId("review-progress", HTMLProgressElement)];
  if (!judged.has(record)) judged.set(record, names.map(() => []));
  const byHand = judged.get(record)?.[player] ?? [];
  byId("review-title").textContent = words("replay.review.title", { name: names[player] });
  fill(byId("review-chart"));
  fill(byId("review-list"));
  Object.assign(progress, { hidden: false, max: hands });
  const inDoubt = botHands.filter((hand) => hand <= hands);
  Object.assign(byId("review-by-bots"), { hidden: !inDoubt.length, textContent: words("replay.review.by_bots", { count: inDoubt.length, hands: inDoubt.join(", ") }) });
  dialog.showModal();

  for (let hand = byHand.length + 1; hand <= hands; hand++) {
    status.textContent = words("replay.review.progress", { hand, hands });
    progress.value = hand - 1;
    try {
      byHand[hand - 1] = (await api("POST", `/api/records/mistakes?hand=${hand}&player=${player}`, { body: record })).mistakes;
    } catch (error) {
      status.textContent = /** @type {Error} */ (error).message;
      return;
    }
    if (run !== running || !dialog.open) return;
  }

  let lost = 0;
  const history = byHand.map((mistakes) => [-inTenths((lost += mistakes.reduce((sum, { loss }) => sum + loss, 0)))]);
  const costliest = byHand.flat().sort((one, other) => other.loss - one.loss).slice(0, SHOWN);
  progress.hidden = true;
  status.textContent = costliest.length ? words("replay.review.total", { count: inTenths(lost) }) : words("replay.review.none");
  fill(byId("review-chart"), hands > 1 && totalsChart([words("replay.review.chart")], history, words("replay.review.chart")));
  fill(byId("review-list"), costliest.map((mistake) => mistakeCard(mistake, record, player, goTo)));
}

/**
 * @param {Mistake} mistake
 * @param {Blob} record
 * @param {number} player
 * @param {(hand: number, step: number) => void} goTo
 */
function mistakeCard({ hand, step, tiles, offer, played, loss, advice }, record, player, goTo) {
  const show = () => {
    dialog.close();
    goTo(hand, step);
  };
  const tryAgain = async () => {
    const { id, token } = await api("POST", `/api/records/practice?hand=${hand}&step=${step}&player=${player}`, { body: record });
    keepSeat(id, { token });
    changeProgress((kept) => leaveOut(kept, id)); // its wall is known
    location.assign(address(`/t/${id}`));
  };
  const again = html("button", {}, words("replay.review.again"));
  again.onclick = () => {
    again.disabled = true; // a double tap would open two tables
    tryAgain().catch(toast).finally(() => (again.disabled = false));
  };
  return html(
    "section",
    { class: "result-hand" },
    html("h3", {}, words("replay.review.cost", { hand, count: inTenths(loss) })),
    html("div", { class: "groups felt" }, tiles.split(" ").map(groupNode), offer && html("span", {}, "+ ", tileNode(offer))),
    html("p", { class: "was-played" }, words("replay.review.played"), ": ", actionNode(played)),
    html("p", { class: "sentence" }, withTiles(advice[1].difference)),
    adviceList(advice),
    html(
      "div",
      { class: "row" },
      html("button", { onclick: show }, words("replay.review.show")),
      again,
    ),
  );
}
