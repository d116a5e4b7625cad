// A sheet's page. The link's fragment holds the token, and without one the page only reads.

import { totalsChart } from "../chart.js";
import { byId, fill, html, pageData, toast } from "../dom.js";
import { ignoreStrayTaps } from "../scorer/double-taps.js";
import { isOnDevice, serverless } from "../site.js";
import { useFlowersOf } from "../tiles.js";
import { words } from "../words.js";
import { isBlank, same } from "./boxes.js";
import { newHands, theirsOf } from "./choices.js";
import { clubNodes, followClub } from "./club.js";
import { conflictNode } from "./conflicts.js";
import { connect, downloadCopy, workOut } from "./connection.js";
import { showDice } from "./dice.js";
import { correctHand } from "./editor.js";
import { handForm, keepFocus } from "./form.js";
import { delayedItems, handsTable } from "./list.js";
import { fitted, showPreview } from "./payments.js";
import { isStep } from "./pending.js";
import { renamePlayers, reseatPlayers, showLinks } from "./people.js";
import { noteOpened } from "./recent.js";
import { isJustShared, share } from "./sharing.js";
import { signalOf, staleness } from "./signal.js";
import { boardCaption, boardNodes, resultNodes, settlingNodes } from "./standing.js";

/** @typedef {import("./fields.js").Fields} Fields */

/** A second tap within this time is part of the first. */
const DOUBLE_TAP_MS = 700;
const STEPS = /** @type {const} */ (["undo", "redo"]);

const { id, link, view: firstView } = pageData("sheet");
const tokenInAddress = () => /^#([0-9a-f]{40})$/.exec(location.hash)?.[1] ?? "";
const token = tokenInAddress();
const isOwn = isOnDevice(id);
const mayWrite = isOwn || Boolean(token);
const sheet = connect({ id, token, link }, firstView, draw);
const form = handForm(sheet, fillIn, previewTyping);
/** @type {{id: string, boxes: Fields, worked?: import("./fields.js").Hand} | null} A box that has not been left yet. */
let typing = null;
let justStepped = false;
/** The first hand of a new game that somebody here has asked to start. */
let newGameFrom = "";

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Fills a part of the page only when its facts have changed, and keeps the keyboard's place.
 * @param {string} id
 * @param {unknown} facts
 * @param {() => import("../dom.js").Child[]} content
 */
function redraw(id, facts, content) {
  const [place, text] = [byId(id), JSON.stringify(facts)];
  if (drawn.get(id) === text) return;
  drawn.set(id, text);
  const focused = place.contains(document.activeElement) && document.activeElement?.getAttribute("data-hand");
  fill(place, content());
  if (focused) /** @type {HTMLElement | null} */ (place.querySelector(`[data-hand="${focused}"]`))?.focus({ preventScroll: true });
}

function draw() {
  const { view, connected } = sheet;
  const { names, seating, totals, history, games } = view;
  const [between, delayed, count] = [drawNext(), delayedItems(sheet), view.next.number - 1];
  const behind = delayed.length > 0 && sheet.uncounted.some(isStep);
  const writes = mayWrite && !sheet.told.club?.table?.closed;
  for (const part of ["next-form", "new-game", "dice", "rename", "reseat"]) byId(part).hidden = !writes;
  drawAlerts();
  followClub(sheet);
  redraw("club", [sheet.told.club, sheet.told.names, connected], () => clubNodes(sheet));
  redraw("board", [names, seating, totals, view.next.seats, view.next.game, games.at(-1), between, behind], () => boardNodes(view, between, !behind));
  const stale = staleness(sheet, behind);
  fitted(byId("board"), [totals]);
  fitted(byId("hands"), [totals, ...games.map((game) => game.totals), ...view.hands.map((hand) => hand.net)]);
  byId("board").classList.toggle("stale", behind || !sheet.computes);
  redraw("board-caption", [stale, boardCaption(view, between)], () => [stale && html("b", {}, stale, " "), boardCaption(view, between)]);
  redraw("hands", [names, seating, totals, view.hands, delayed, behind, writes], () => handsTable(sheet, writes ? (hand) => correctHand(sheet, hand) : null));
  redraw("chart", [names, history], () => [totalsChart(names, history, words("sheets.chart"), view.history_hands)]);
  redraw("settle", [names, view.payments, games.at(-1), stale], () => [...settlingNodes(view), stale && html("p", { class: "notice" }, stale)]);
  byId("summary").hidden = !count;
  byId("settle").hidden = between;
  byId("earlier").hidden = view.hands.length === count || !connected;
  byId("xlsx").hidden = isOwn || !connected;
  for (const action of STEPS) {
    const [step, button] = [sheet.stepOf(action), byId(action)];
    button.hidden = !writes || !step;
    button.setAttribute("aria-disabled", String(!canStep()));
    if (step) button.textContent = words(`sheets.${action}.${step.action}`, { number: step.hand });
  }
}

/** Draws the next hand, or the end of a game. Tells whether it was the end. */
function drawNext() {
  const { next, names, seating, games, totals } = sheet.view;
  const hand = sheet.openHand;
  const shown = { id: hand, fields: sheet.fieldsOf(hand), worked: sheet.hand(hand) };
  if (!isBlank(shown.fields)) newGameFrom = hand;
  const between = Boolean(games.at(-1)?.over) && hand === next.id && newGameFrom !== hand;

  byId("game-over").hidden = !between;
  byId("next").hidden = between;
  if (between) redraw("result", [games.at(-1), names, seating, totals], () => resultNodes(sheet.view));
  const round = shown.worked && html("small", {}, next.game > 1 && `${words("sheets.game", { number: next.game })} · `, words(`names.round.${next.round}`));
  fill(byId("next-title"), words("sheets.hand", { number: next.number + newHands(sheet.uncounted, sheet.view).length }), " ", round);
  form.show(shown);
  byId("save").setAttribute("aria-disabled", String(Boolean(drawPreview())));
  return between;
}

/** Tells why the open hand cannot be saved, if that is known. */
function drawPreview() {
  const id = sheet.openHand;
  const fields = { ...sheet.fieldsOf(id), ...(typing?.id === id ? typing.boxes : {}) };
  const worked = [typing?.worked, sheet.hand(id)].find((hand) => hand && same(hand.fields, fields));
  return showPreview(byId("preview"), { id, fields, worked }, sheet);
}

function drawAlerts() {
  const { items, notices, view } = sheet;
  const [signal, count] = [signalOf(sheet), items.filter(isStep).length];
  redraw("signal", signal, () => (signal ? [signal] : []));
  const theirs = notices.map(({ change }) => theirsOf(change, view));
  redraw("conflicts", [notices, theirs, view.names, notices.length && count], () => notices.map((item) => conflictNode(sheet, item)));
}

/** @type {import("./form.js").Edit} */
function fillIn(boxes, seen) {
  typing = null;
  sheet.fill(seen.id, seen.fields, boxes);
  draw();
}

/** @param {Fields} boxes */
async function previewTyping(boxes) {
  const id = sheet.openHand;
  /** @type {typeof typing} */
  const asked = (typing = { id, boxes });
  if (sheet.computes && sheet.hand(id)) asked.worked = await workOut(sheet, id, { ...sheet.fieldsOf(id), ...boxes }).catch(() => undefined);
  draw();
}

function save() {
  if (!form.flush()) return toast(words("sheets.form.whole_number"));
  const hindrance = drawPreview();
  if (hindrance) return toast(hindrance);
  sheet.save();
  byId("next-title").focus({ preventScroll: true });
  byId("main").scrollIntoView();
}

function startNewGame() {
  newGameFrom = sheet.view.next.id;
  draw();
  byId("next-title").focus();
}

/** The button names what it will do, which is only known while the page is up to date. */
function canStep() {
  return sheet.computes && !justStepped && sheet.uncounted.every((item) => item.refusal || !isStep(item));
}

/** @param {"undo" | "redo"} action */
function step(action) {
  if (!canStep()) return;
  justStepped = true;
  setTimeout(() => {
    justStepped = false;
    draw();
  }, DOUBLE_TAP_MS);
  if (!sheet.step(action)) toast(words("sheets.signal.on_its_way"));
}

async function printAll() {
  if (sheet.view.hands.length < sheet.view.next.number - 1) await sheet.list(Infinity);
  print();
}

const clicks = {
  save,
  undo: () => step("undo"),
  redo: () => step("redo"),
  "new-game": startNewGame,
  dice: () => showDice(sheet).catch(toast),
  share: () => (isOwn ? form.flush() && share(sheet) : showLinks(sheet, link)),
  csv: (/** @type {Event} */ click) => downloadCopy(sheet, click),
  rename: () => renamePlayers(sheet),
  reseat: () => reseatPlayers(sheet),
  earlier: () => sheet.list(4 * sheet.view.hands.length),
  print: printAll,
};
for (const [button, action] of Object.entries(clicks)) byId(button).addEventListener("click", action);
byId("share").hidden = serverless;
byId("only-here").hidden = !isOwn || serverless;
byId("save").addEventListener("mousedown", keepFocus);
byId("reading").hidden = mayWrite;

// The token stays in the address, through a change of language and a skip to the content.
for (const other of document.querySelectorAll(".languages a")) /** @type {HTMLAnchorElement} */ (other).hash = token;
addEventListener("hashchange", () => {
  if (location.hash === "#main") window.history.replaceState(null, "", `#${token}`);
  else if (tokenInAddress() !== token) location.reload();
});
addEventListener("pagehide", form.flush);
document.addEventListener("visibilitychange", form.flush);

ignoreStrayTaps();
useFlowersOf(sheet.view.rules.split(",")[0]);
noteOpened(id, token, sheet.view.names);
fill(byId("form"), form.node);
draw();
if (isJustShared(id)) showLinks(sheet, link);
