// Puzzles: one's own mistakes until they are put right, and new ones without end.

import { api, Refusal } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { adviceList, withTiles } from "../table/advice.js";
import { ignoreRepeatedPresses, spendPress } from "../table/presses.js";
import { useFlowersOf } from "../tiles.js";
import { words } from "../words.js";
import { countNewHands } from "./counting.js";
import { comeBack, solve } from "./history.js";
import { handNodes, otherChoices, questionNodes, seatNodes } from "./position.js";
import { rulesName } from "./rules-name.js";
import { changeProgress, isStored, readProgress } from "./stored.js";

/** @typedef {import("./position.js").Position & import("./history.js").Puzzle} Puzzle */

/** So many others come between a miss and its return, so that the answer is not just remembered. */
const RESTING = 3;
const SEEDS_TRIED = 6;
const rulesChoice = byId("rules", HTMLSelectElement);
/** The records of the last puzzles shown. @type {string[]} */
let recent = [];
/** Null once it is answered. @type {Puzzle | null} */
let open = null;
let asked = 0;

/** @returns {Promise<Puzzle>} */
async function fetchNew(tries = SEEDS_TRIED) {
  const query = new URLSearchParams({ rules: rulesChoice.value, seed: String(Math.floor(Math.random() * 1e9)) });
  try {
    return await api("GET", `/api/puzzles/new?${query}`);
  } catch (error) {
    if (tries > 1 && error instanceof Refusal && error.code === "no_puzzle") return fetchNew(tries - 1);
    throw error;
  }
}

/** @returns {Promise<Puzzle & {own: boolean}>} */
async function fetchPuzzle() {
  const kept = byId("only-new", HTMLInputElement).checked ? undefined : readProgress().puzzles.find(({ record }) => !recent.includes(record));
  if (!kept) return { ...(await fetchNew()), own: false };
  try {
    return { ...kept, ...(await api("POST", `/api/puzzles/kept?player=${kept.player}`, { body: new Blob([kept.record]) })), own: true };
  } catch (error) {
    // One that cannot be opened must not block the queue.
    recent.push(kept.record);
    changeProgress((progress) => comeBack(progress, kept));
    throw error;
  }
}

/** @param {boolean} focus */
async function showNext(focus) {
  const request = ++asked;
  open = null;
  byId("problem").hidden = true;
  byId("puzzle").setAttribute("aria-busy", "true");
  try {
    const puzzle = await fetchPuzzle();
    if (request !== asked) return;
    draw(puzzle);
    if (focus) byId("about").focus();
  } catch (error) {
    byId("cause").textContent = /** @type {Error} */ (error).message;
    byId("problem").hidden = request !== asked;
  }
}

/** @param {Puzzle & {own: boolean}} puzzle */
function draw(puzzle) {
  [open, recent] = [puzzle, [...recent, puzzle.record].slice(-RESTING)];
  useFlowersOf(puzzle.rules.split(",")[0]);
  const facts = [words(puzzle.own ? "progress.puzzle.own" : "progress.puzzle.new"), rulesName(puzzle.rules), words(`names.round.${puzzle.round}`), words("progress.puzzle.tiles_left", { count: puzzle.tiles_left })];
  byId("about").textContent = facts.join(" · ");
  fill(byId("seats"), seatNodes(puzzle));
  fill(byId("question"), questionNodes(puzzle));
  fill(byId("tiles"), handNodes(puzzle));
  fill(byId("choices"), otherChoices(puzzle));
  byId("answer").hidden = true;
  byId("puzzle").hidden = false;
  byId("puzzle").removeAttribute("aria-busy");
  drawQueue();
}

function drawQueue() {
  const count = readProgress().puzzles.length;
  byId("waiting").textContent = count ? words("progress.waiting", { count }) : "";
  byId("not-stored").hidden = isStored();
}

/**
 * @param {Puzzle} puzzle
 * @param {HTMLElement} pressed
 */
function answer(puzzle, pressed) {
  const [best, runnerUp] = puzzle.moves;
  const chosen = puzzle.moves.find(({ action }) => action === pressed.dataset.action) ?? best;
  const right = puzzle.right.includes(chosen.action);
  const verdict = chosen === best ? "best" : right ? "near" : "wrong";
  open = null;
  spendPress(); // the table takes two taps, and here the second could land on the next puzzle's button
  changeProgress((progress) => (right ? solve : comeBack)(progress, puzzle));
  for (const button of byId("puzzle").querySelectorAll("button")) {
    button.disabled = true;
    button.classList.toggle("best", button.dataset.action === best.action);
  }
  pressed.classList.add(right ? "best" : "missed");
  byId("answer").dataset.verdict = verdict;
  fill(byId("verdict"), html("strong", {}, words(`progress.puzzle.${verdict}`)), " ", withTiles(chosen.difference));
  fill(byId("figures"), adviceList([best, chosen === best ? runnerUp : chosen]));
  byId("answer").hidden = false;
  byId("next").focus();
  drawQueue();
}

byId("puzzle").onclick = ({ target }) => {
  const pressed = target instanceof Element && target.closest("button");
  if (open && pressed) answer(open, pressed);
};
byId("next").onclick = byId("try-again").onclick = () => showNext(true);
rulesChoice.onchange = byId("only-new").onchange = () => showNext(false);
ignoreRepeatedPresses();
showNext(false).then(() => countNewHands(drawQueue));
