// Steps through a record. The address follows, so that a moment can be linked to.

import { api } from "../api.js";
import { byId, fill, html, toast } from "../dom.js";
import { playedAt } from "../progress/uncounted.js";
import { shareBox } from "../share.js";
import { Board } from "../table/board.js";
import { HandView } from "../table/hand.js";
import { setUpMenu } from "../table/menu.js";
import { resultSheet } from "../table/result.js";
import { addWallCheck } from "../table/wall-hash.js";
import { words } from "../words.js";
import { keptFile, notePlace } from "./address.js";
import { showReview } from "./review.js";

/** @typedef {import("../table/scene.js").Scene} Scene */
/** @typedef {import("../progress/uncounted.js").Played} Played */
/** @typedef {{names: string[], first_person: number, hands: number, cut_off: number | null, history: number[][], moments: {step: number, open: Scene, own: Scene[]}[]}} RecordedHand */

const STEP_MILLISECONDS = 600;
const query = new URLSearchParams(location.search);
const [board, handView] = [new Board(), new HandView()];
const [handNumber, viewer] = [byId("hand-number", HTMLSelectElement), byId("viewer", HTMLSelectElement)];
const [slider, allOpen] = [byId("moment", HTMLInputElement), byId("all-open", HTMLInputElement)];
const [opener, resultDialog] = [byId("opener", HTMLDialogElement), byId("result", HTMLDialogElement)];

let record = new Blob();
/** @type {RecordedHand | null} */
let hand = null;
/** The seat that this browser holds. @type {Played | null} */
let reader = null;
/** Null when the record is a file. */
let table = query.get("table");
let [shownHand, asked, player] = [0, 0, 0];

/**
 * @param {Blob} file
 * @param {URLSearchParams} at
 * @param {Played | null} ownSeat
 */
async function open(file, at, ownSeat) {
  const ask = (/** @type {number} */ number) => api("POST", `/api/records/scenes?hand=${number}`, { body: file });
  const number = Number(at.get("hand")) || 1;
  if (!hand) byId("title").textContent = words("replay.opening");
  /** @type {RecordedHand} */
  const first = await ask(number);
  [record, hand, shownHand, reader, table] = [file, first, number, ownSeat, at.get("table")];
  fill(handNumber, Array.from({ length: first.hands }, (_, at) => html("option", { value: at + 1 }, words("table.hand_number", { number: at + 1 }))));
  fill(viewer, first.names.map((name, seat) => html("option", { value: seat }, name)));
  const seat = parseInt(at.get("seat") ?? "");
  viewer.selectedIndex = seat in first.names ? seat : (reader?.player ?? first.first_person);
  allOpen.checked = at.has("open");
  byId("download", HTMLAnchorElement).href = URL.createObjectURL(file);
  opener.close();
  if (first.cut_off) toast(words("replay.cut_off", { line: first.cut_off }));
  await goTo(number, Number(at.get("step")));
  for (const controls of document.querySelectorAll(".transport")) controls.removeAttribute("inert");
}

/** @param {string} id */
async function openTable(id) {
  const [text, seat] = await Promise.all([api("GET", `/api/tables/${encodeURIComponent(id)}/record`), playedAt(id)]);
  await open(new Blob([text]), query, seat);
}

/**
 * @param {number} number The hand.
 * @param {number} step As the server counts them; Infinity is the end.
 */
async function goTo(number, step) {
  const request = ++asked;
  const wanted = number === shownHand ? hand : await api("POST", `/api/records/scenes?hand=${number}`, { body: record });
  if (request !== asked || !wanted) return;
  [hand, shownHand, handNumber.value] = [wanted, number, String(number)];
  const { moments } = /** @type {RecordedHand} */ (wanted);
  slider.max = String(moments.length - 1);
  slider.value = String(Math.max(0, moments.findLastIndex((moment) => moment.step <= step)));
  draw();
}

function draw() {
  if (!hand) return;
  const { names, history, moments } = hand;
  const { step, open, own } = moments[slider.valueAsNumber];
  const players = open.players.map((seat, at) => ({ ...seat, name: names[at], open: allOpen.checked ? (own[at].hand ?? "") : undefined }));
  /** @type {Scene} */
  const scene = { ...open, ...own[viewer.selectedIndex], players, history, stage: "playing", onlooker: viewer.selectedIndex !== reader?.player };
  board.draw(scene);
  handView.draw(scene, []);
  handView.node.setAttribute("aria-label", scene.onlooker ? words("replay.tiles_of", { name: names[viewer.selectedIndex] }) : words("table.hand"));
  if (scene.result) {
    const close = html("button", { class: "quiet", onclick: () => resultDialog.close() }, words("table.see_table"));
    const next = shownHand < hand.hands && html("button", { class: "primary", autofocus: true, onclick: () => move(1) }, words("table.next_hand"));
    fill(resultDialog, resultSheet(scene, scene.result, [close, next]));
    addWallCheck(resultDialog, scene, table);
    if (!resultDialog.open) resultDialog.showModal();
    setPlaying(false);
  } else resultDialog.close();

  const place = new URLSearchParams({ ...(table && { table }), hand: String(shownHand), step: String(step), seat: viewer.value, ...(allOpen.checked && { open: "1" }) });
  notePlace(place, table ? null : record);
  fill(byId("menu-share"), table ? shareBox(new URL(`?${place}`, location.href).href, words("replay.link")) : null);
}

/** @param {number} by */
function move(by) {
  const at = slider.valueAsNumber + by;
  if (hand?.moments[at]) {
    slider.value = String(at);
    draw();
  } else if (hand && shownHand + by >= 1 && shownHand + by <= hand.hands) {
    goTo(shownHand + by, by > 0 ? 0 : Infinity).catch(toast);
  } else setPlaying(false);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(player);
  player = playing ? setInterval(() => move(1), STEP_MILLISECONDS) : 0;
  byId("play").setAttribute("aria-pressed", String(playing));
}

/** @param {Error} [problem] */
function askForFile(problem) {
  Object.assign(byId("opener-problem"), { hidden: !problem, textContent: problem?.message });
  byId("menu", HTMLDialogElement).close();
  if (!opener.open) opener.showModal();
}

byId("back").onclick = () => move(-1);
byId("forward").onclick = () => move(1);
byId("play").onclick = () => setPlaying(!player);
byId("open-another").onclick = () => askForFile();
byId("ask-review").onclick = () => {
  const botHands = reader?.player === viewer.selectedIndex ? reader.botHands : [];
  if (hand) showReview(record, { ...hand, botHands }, viewer.selectedIndex, (number, step) => goTo(number, step).catch(toast));
};
slider.oninput = viewer.onchange = allOpen.onchange = draw;
handNumber.onchange = () =>
  goTo(Number(handNumber.value), 0).catch((error) => {
    handNumber.value = String(shownHand);
    toast(error);
  });
opener.onclose = () => hand || opener.showModal();
byId("file").onchange = () => {
  const [file] = byId("file", HTMLInputElement).files ?? [];
  if (!file) return;
  byId("file", HTMLInputElement).value = ""; // so that the same file can be chosen again
  open(file, new URLSearchParams(), null).catch(askForFile);
};
addEventListener("keydown", (event) => {
  const taken = event.target instanceof Element && event.target.closest("select, input[type=range], .share, #hand, #review");
  if (!taken && (event.key === "ArrowLeft" || event.key === "ArrowRight")) move(event.key === "ArrowLeft" ? -1 : 1);
});
setUpMenu();
setPlaying(false);

const kept = keptFile();
if (table) openTable(table).catch(askForFile);
else if (kept) open(kept, query, null).catch(askForFile);
else askForFile();
