// The hand scorer, for its own page and for any other that wants a hand entered.

import { fill, html } from "../dom.js";
import { useFlowersOf } from "../tiles.js";
import { words } from "../words.js";
import { newestOnly } from "./asking.js";
import { BLANK, doubtfulSets, factsOf, isComplete, questionsUnaided, storedEntry, tilesAsText, winOf, withDoubtSettled, withHand, withText, withTextRead, withTile } from "./entry.js";
import { refill } from "./focus.js";
import { WINNING_SIZE, keyed, sizeOf, takenUp, unmarked, winningTile } from "./hand.js";
import { keypad } from "./keypad.js";
import { readHand } from "./notation.js";
import { doubtNode, questionsNode } from "./questions.js";
import { rack } from "./rack.js";
import { linesNode, nearMissesNode, summaryNode, waitsNode } from "./results.js";

/** @typedef {import("./entry.js").Entry} Entry */
/** @typedef {import("./entry.js").Win} Win */
/** @typedef {{hand: string, win: Win | null, facts?: import("./entry.js").Facts, score: import("../score-lines.js").Score | null}} Change */
/** @typedef {{entry: Entry, usable: () => boolean}} Progress It is usable once scored, or without a signal once complete. */

const STALE_AFTER_MS = 300;
const TYPING_PAUSE_MS = 900;

/**
 * @param {HTMLElement} element Its children are replaced.
 * @param {object} options
 * @param {string} [options.rules] As a link spells them.
 * @param {string | null} [options.seat] If given it is not asked, and no more are `round` and `winner`.
 * @param {string | null} [options.round]
 * @param {boolean | null} [options.winner]
 * @param {string | null} [options.hand] Notation, without the winning tile.
 * @param {Partial<Win> | null} [options.win]
 * @param {import("./entry.js").Facts} [options.facts]
 * @param {import("./hand.js").Hand} [options.lying] How those tiles lay, if that is known.
 * @param {Entry} [options.first] To begin with, in place of `hand` and `win`.
 * @param {boolean} [options.needsSource] It is asked even if the score is the same.
 * @param {() => boolean} [options.isConnected]
 * @param {(change: Change, progress: Progress) => void} [options.onChange] The score is null until it is final.
 */
export function mountScorer(element, { rules = "classical", seat, round, winner, hand, win, facts, lying, first, needsSource, isConnected, onChange }) {
  const book = rules.split(",")[0];
  useFlowersOf(book);
  const mayWin = winner !== false;
  const fixed = { ...(seat && { seat }), ...(round && { round }) };
  const blank = { ...BLANK, answers: fixed };

  let entry = first ?? storedEntry({ ...blank, answers: { ...facts, ...fixed } }, hand ?? "", mayWin ? win : null, lying);
  /** @type {Entry[]} */
  const past = [];
  /** @type {import("./results.js").Appraisal | null} The last answer, which is shown until the next is late. */
  let appraisal = null;
  let waiting = true;
  let trouble = "";
  let unreached = false;
  let bonusTiles = true;
  let typing = false;
  let staleTimer = 0;
  /** Runs until the typist pauses, since half-typed text is no fault to point out. */
  let pauseTimer = 0;

  const keys = keypad((group) => change(withHand(entry, keyed(entry.hand, group))));
  const tiles = rack(mayWin, (edited) => change(withHand(entry, edited)));
  const undoButton = html("button", { type: "button", class: "quiet", "data-undo": true, onclick: undo }, words("scorer.undo"));
  const clearButton = html("button", { type: "button", class: "quiet", "data-clear": true, onclick: () => change(blank) }, words("scorer.clear"));
  const status = html("p", { class: "scorer-status", role: "status" });
  const message = html("p", { class: "notice", role: "alert", hidden: true });
  const asked = html("div", { class: "asked" });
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
      asked,
    ),
    results,
  );

  const ask = newestOnly(
    () => root.parentNode === element && element.isConnected,
    answered,
    (refusal, retrying) => {
      [appraisal, waiting, unreached, trouble] = [null, retrying, retrying, retrying ? words("scorer.offline") : refusal.message];
      draw();
    },
  );

  function type() {
    if (!typing) past.push(entry); // a run of typing is undone in one step
    typing = true;
    clearTimeout(pauseTimer);
    pauseTimer = setTimeout(() => {
      pauseTimer = 0;
      drawMessage();
    }, TYPING_PAUSE_MS);
    const next = withText(entry, text.value);
    enter(mayWin ? next : { ...next, hand: unmarked(next.hand) });
  }

  /** @param {Entry} next */
  function change(next) {
    past.push(entry);
    typing = false;
    enter(next);
  }

  function undo() {
    const before = past.pop();
    typing = false;
    if (before) enter(before);
  }

  /** @type {(name: string, given: string | boolean) => void} */
  function answer(name, given) {
    // An answer that a slip made impossible is kept for when the slip is mended, but not past a change of mind.
    const counted = name in entry.answers && !waiting && appraisal?.situation;
    const kept = Object.entries(entry.answers).filter(([each, was]) => !counted || counted[each] === was);
    change({ ...entry, answers: { ...Object.fromEntries(kept), [name]: given } });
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
  }

  function request() {
    waiting = true;
    staleTimer ||= setTimeout(() => {
      appraisal = null;
      draw();
    }, STALE_AFTER_MS);
    ask({ rules, winner: winner ?? null, known: Object.keys(fixed), always: needsSource ? ["source"] : [], ...tilesAsText(entry), ...entry.answers });
    draw();
  }

  /** @param {import("./results.js").Appraisal} found */
  function answered(found) {
    clearTimeout(staleTimer);
    [appraisal, waiting, unreached, trouble, bonusTiles, staleTimer] = [found, false, false, "", found.bonus_tiles, 0];
    const read = entry.typed !== null && found.hand !== null && readHand(found.hand, found.tile);
    if (read) entry = withTextRead(entry, found.any_tile ? unmarked(read) : read);
    draw();
  }

  /** Whether an answer is due that may not come. */
  const unaided = () => waiting && (unreached || isConnected?.() === false);

  /** The first question that must be answered before there is a total. */
  function openQuestion() {
    if (doubtfulSets(entry).length) return "set";
    if (!appraisal) return unaided() && questionsUnaided(entry).length && !entry.answers.source ? "source" : undefined;
    const lacksSource = needsSource && appraisal.stage === "won" && !winOf(entry, appraisal.tile, appraisal.situation);
    return appraisal.assumed[0] ?? (lacksSource ? "source" : undefined);
  }

  function report() {
    const scored = !waiting && appraisal?.score ? appraisal : null;
    const { hand, tile } = scored ?? tilesAsText(entry);
    const score = scored && !openQuestion() ? scored.score : null;
    const usable = () => Boolean(score || (hand && unaided() && isComplete(entry, winner)));
    onChange?.({ hand: hand ?? "", win: winOf(entry, tile, scored?.situation), facts: factsOf(entry, Boolean(tile), scored?.questions), score }, { entry, usable });
  }

  function draw() {
    const hadFocus = root.contains(document.activeElement);
    const room = WINNING_SIZE - (mayWin ? 0 : 1) - sizeOf(entry.hand);
    // Without an answer, a whole hand most likely wants its winning tile.
    const choosing = mayWin && room === 0 && !winningTile(entry.hand) && (waiting || appraisal?.stage === "which_tile");
    root.setAttribute("aria-busy", String(waiting && !trouble));
    tiles.show(entry.hand, choosing);
    keys.show(entry.hand, room, bonusTiles);
    undoButton.setAttribute("aria-disabled", String(!past.length));
    if (!typing) text.value = entry.typed ?? withTile(tilesAsText(entry));

    const summary = summaryNode(appraisal, sizeOf(entry.hand), Boolean(winner), choosing && !appraisal, openQuestion());
    if (!summary.isEqualNode(status.firstChild)) fill(status, summary); // or it would be read aloud again
    drawMessage();
    drawResults();

    const focused = document.activeElement;
    const lost = hadFocus && (!root.contains(focused) || focused?.closest("[hidden]"));
    if (lost) (tiles.node.querySelector("button") ?? text).focus({ preventScroll: true });
    report();
  }

  function drawMessage() {
    const unread = unreached && entry.typed !== null && words("scorer.unread");
    const notice = unread || trouble || (typing && pauseTimer ? "" : (appraisal?.message ?? ""));
    const sentence = notice && notice[0].toUpperCase() + notice.slice(1).replace(/\.?$/, ".");
    if (message.textContent !== sentence) message.textContent = sentence;
    message.hidden = !sentence;
  }

  function drawResults() {
    const open = openQuestion();
    const questions = appraisal?.questions ?? (unaided() ? questionsUnaided(entry) : []);
    refill(
      asked,
      doubtNode(doubtfulSets(entry), (exposed) => change(withDoubtSettled(entry, exposed))),
      questionsNode(questions, entry.answers, open, answer),
    );
    if (!appraisal) return fill(results);
    const windsOpen = questions.some(({ name }) => ["seat", "round"].includes(name) && !entry.answers[name]);
    /** @type {(tile: string, source: string) => void} */
    const winOn = (tile, source) => change({ ...withHand(entry, { ...takenUp(entry.hand), tile }), answers: { ...entry.answers, source } });
    refill(results, waitsNode(appraisal.waits, windsOpen, winOn), !open && linesNode(appraisal, book), !open && nearMissesNode(appraisal.near_misses, book));
  }

  fill(element, root);
  request();
}
