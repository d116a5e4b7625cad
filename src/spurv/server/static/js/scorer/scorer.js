// The hand scorer, for its own page and for any other that wants a hand entered.

import { fill, html } from "../dom.js";
import { useFlowersOf } from "../tiles.js";
import { words } from "../words.js";
import { newestOnly } from "./asking.js";
import { refill } from "./focus.js";
import { EMPTY, WINNING_SIZE, add, isBonus, notation, readHand, sizeOf, unmarked } from "./hand.js";
import { keypad } from "./keypad.js";
import { rack } from "./rack.js";
import { linesNode, nearMissesNode, questionsNode, summaryNode, waitsNode } from "./results.js";

/** @typedef {import("./hand.js").Hand} Hand */
/** @typedef {import("./results.js").Situation} Situation */
/** @typedef {{tile: string, from: string, last?: boolean, dealt_ready?: boolean, heavenly?: boolean, earthly?: boolean}} Win */
/** @typedef {{hand: string, win: Win | null, score: import("../score-lines.js").Score | null}} Change */
/** @typedef {{hand: string, tile: string | null, seat: string, round: string}} Entered Without the server's pick of a tile. */
/** @typedef {{hand: Hand, typed: string | null, situation: Situation}} Entry `typed` is text yet to be read. */

export const FLAGS = /** @type {const} */ (["last", "dealt_ready", "heavenly", "earthly"]);
const STALE_AFTER_MS = 300;
const TYPING_PAUSE_MS = 900;

/** @type {(hand: string, tile: string | null | undefined) => string} */
const withTile = (hand, tile) => (tile ? `${hand} + ${tile}` : hand);

/**
 * @param {Entry} entry
 * @returns {{hand: string, tile: string | null}}
 */
function tilesAsText({ hand, typed }) {
  if (typed === null) return { hand: notation(hand), tile: hand.tile };
  const [before, ...after] = typed.split("+");
  return { hand: before.trim(), tile: after.join("+").trim() || null };
}

/**
 * @param {HTMLElement} element Its children are replaced.
 * @param {object} options
 * @param {string} [options.rules] As a link spells them.
 * @param {string | null} [options.seat] If given it is not asked, and no more are `round` and `winner`.
 * @param {string | null} [options.round]
 * @param {boolean | null} [options.winner]
 * @param {string | null} [options.hand] Notation, without the winning tile.
 * @param {Partial<Win> | null} [options.win]
 * @param {{seat: string, round: string}} [options.winds] The first answers about winds that are asked.
 * @param {(change: Change, entered: Entered) => void} [options.onChange] The score is null while there is none.
 */
export function mountScorer(element, { rules = "classical", seat, round, winner, hand, win, winds, onChange }) {
  const book = rules.split(",")[0];
  useFlowersOf(book);
  const mayWin = winner !== false;
  const known = [seat && "seat", round && "round"].filter(Boolean);
  const firstTile = (mayWin && win?.tile) || null;
  const firstHand = readHand(hand ?? "", firstTile);
  const firstWinds = { seat: seat || winds?.seat || "E", round: round || winds?.round || "E" };

  /** @type {Entry} */
  let entry = {
    hand: firstHand ?? EMPTY,
    typed: firstHand ? null : withTile(hand ?? "", firstTile),
    situation: { ...firstWinds, source: win?.from ?? "discard", ...Object.fromEntries(FLAGS.map((flag) => [flag, Boolean(win?.[flag])])) },
  };
  /** @type {Entry[]} */
  const past = [];
  /** @type {import("./results.js").Appraisal | null} The last answer, which is shown until the next is late. */
  let appraisal = null;
  let waiting = true;
  let trouble = "";
  let bonusTiles = true;
  let typing = false;
  let staleTimer = 0;
  /** Runs until the typist pauses, since half-typed text is no fault to point out. */
  let pauseTimer = 0;

  const keys = keypad(addGroup);
  const tiles = rack(mayWin, (edited) => change({ hand: edited, typed: null }));
  const undoButton = html("button", { type: "button", class: "quiet", "data-undo": true, onclick: undo }, words("scorer.undo"));
  const clearButton = html("button", { type: "button", class: "quiet", "data-clear": true, onclick: clear }, words("scorer.clear"));
  const status = html("p", { class: "scorer-status", role: "status" });
  const message = html("p", { class: "notice", role: "alert", hidden: true });
  const results = html("div", { class: "scorer-results" });
  const text = html("input", { autocapitalize: "none", autocomplete: "off", autocorrect: "off", spellcheck: "false", maxlength: 200, oninput: type });
  text.placeholder = mayWin ? "789s3456p [888m] [444z] + 3p" : "[888m] 777z 2f";
  text.onkeydown = (event) => void (event.key === "Enter" && event.preventDefault());
  const root = html(
    "div",
    { class: "scorer", onkeydown: shortcut, onpointerdown: (event) => tiles.node.contains(event.target) || tiles.close() },
    html(
      "div",
      { class: "scorer-entry" },
      html("div", { class: "felt" }, tiles.node, html("div", { class: "scorer-bar" }, status, undoButton, clearButton)),
      keys.node,
      html("label", { class: "notation" }, html("span", {}, words("scorer.notation")), text),
      message,
    ),
    results,
  );

  const ask = newestOnly(
    () => root.parentNode === element && element.isConnected,
    answered,
    (refusal, retrying) => {
      [appraisal, waiting, trouble] = [null, retrying, retrying ? words("scorer.offline") : refusal.message];
      draw();
    },
  );

  /** @param {import("./hand.js").Group} group */
  function addGroup(group) {
    const [first] = group.tiles;
    const completes = group.tiles.length === 1 && !isBonus(first) && !entry.hand.tile && sizeOf(entry.hand) === WINNING_SIZE - 1;
    change({ hand: completes ? { ...entry.hand, tile: first } : add(entry.hand, group), typed: null });
  }

  function type() {
    if (!typing) past.push(entry); // a run of typing is undone in one step
    typing = true;
    clearTimeout(pauseTimer);
    pauseTimer = setTimeout(() => {
      pauseTimer = 0;
      drawMessage();
    }, TYPING_PAUSE_MS);
    enter({ ...entry, typed: text.value });
  }

  /** @param {Partial<Entry>} changes */
  function change(changes) {
    past.push(entry);
    typing = false;
    enter({ ...entry, ...changes });
  }

  function undo() {
    const before = past.pop();
    typing = false;
    if (before) enter(before);
  }

  function clear() {
    const flags = Object.fromEntries(FLAGS.map((flag) => [flag, false]));
    change({ hand: EMPTY, typed: null, situation: { ...entry.situation, source: "discard", ...flags } });
  }

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    if (event.target === text || !(event.key === "Backspace" || (event.key === "z" && (event.ctrlKey || event.metaKey)))) return;
    event.preventDefault();
    undo();
  }

  /** @param {Entry} next */
  function enter(next) {
    entry = next;
    request();
    report();
  }

  function request() {
    waiting = true;
    staleTimer ||= setTimeout(() => {
      appraisal = null;
      draw();
    }, STALE_AFTER_MS);
    ask({ rules, winner: winner ?? null, known, ...tilesAsText(entry), ...entry.situation });
    draw();
  }

  /** @param {import("./results.js").Appraisal} answer */
  function answered(answer) {
    clearTimeout(staleTimer);
    [appraisal, waiting, trouble, bonusTiles, staleTimer] = [answer, false, "", answer.bonus_tiles, 0];
    const read = answer.hand === null ? null : readHand(answer.hand, answer.tile);
    const regrouped = read && !answer.any_tile && notation(read) !== notation(entry.hand);
    if (read && (entry.typed !== null || regrouped)) entry = { ...entry, hand: answer.any_tile ? unmarked(read) : read, typed: null };
    entry = { ...entry, situation: answer.situation ?? entry.situation };
    draw();
    report();
  }

  function report() {
    const { situation } = entry;
    const settled = !waiting && appraisal?.score ? appraisal : null;
    const { hand, tile } = settled ?? tilesAsText(entry);
    const flags = Object.fromEntries(FLAGS.filter((flag) => situation[flag]).map((flag) => [flag, true]));
    const win = tile ? { tile, from: String(situation.source), ...flags } : null;
    const entered = { ...tilesAsText(entry), seat: String(situation.seat), round: String(situation.round) };
    onChange?.({ hand: hand ?? "", win, score: settled?.score ?? null }, entered);
  }

  function draw() {
    const hadFocus = root.contains(document.activeElement);
    const room = WINNING_SIZE - (mayWin ? 0 : 1) - sizeOf(entry.hand);
    // Without an answer, a whole hand most likely wants its winning tile.
    const choosing = mayWin && room === 0 && !entry.hand.tile && (waiting || appraisal?.stage === "which_tile");
    root.setAttribute("aria-busy", String(waiting && !trouble));
    tiles.show(entry.hand, choosing);
    keys.show(entry.hand, room, bonusTiles);
    undoButton.setAttribute("aria-disabled", String(!past.length));
    if (!typing) text.value = entry.typed ?? withTile(notation(entry.hand), entry.hand.tile);

    const summary = summaryNode(appraisal, sizeOf(entry.hand), Boolean(winner), choosing && !appraisal);
    if (!summary.isEqualNode(status.firstChild)) fill(status, summary); // or it would be read aloud again
    drawMessage();
    drawResults();

    const focused = document.activeElement;
    const lost = hadFocus && (!root.contains(focused) || focused?.closest("[hidden]"));
    if (lost) (tiles.node.querySelector("button") ?? text).focus({ preventScroll: true });
  }

  function drawMessage() {
    const notice = trouble || (typing && pauseTimer ? "" : (appraisal?.message ?? ""));
    const sentence = notice && notice[0].toUpperCase() + notice.slice(1).replace(/\.?$/, ".");
    if (message.textContent !== sentence) message.textContent = sentence;
    message.hidden = !sentence;
  }

  function drawResults() {
    if (!appraisal) return fill(results);
    /** @type {(answers: Situation, hand?: Hand) => void} */
    const answer = (answers, hand = entry.hand) => change({ hand, situation: { ...entry.situation, ...answers } });
    refill(
      results,
      questionsNode(appraisal.questions, entry.situation, answer),
      waitsNode(appraisal.waits, (tile, source) => answer({ source }, { ...entry.hand, tile })),
      linesNode(appraisal, book),
      nearMissesNode(appraisal.near_misses, book),
    );
  }

  fill(element, root);
  request();
}
