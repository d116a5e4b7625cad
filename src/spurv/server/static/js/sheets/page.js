// A sheet's page. The link's fragment holds the token, and without one the page only reads.

import { totalsChart } from "../chart.js";
import { byId, fill, html, pageData, toast } from "../dom.js";
import { tileNode, useFlowersOf } from "../tiles.js";
import { signed, words } from "../words.js";
import { conflictNode } from "./conflicts.js";
import { showDice } from "./dice.js";
import { correctHand } from "./editor.js";
import { same } from "./fields.js";
import { handForm } from "./form.js";
import { handsTable } from "./list.js";
import { Outbox } from "./outbox.js";
import { paymentsNode, showPreview } from "./payments.js";
import { renamePlayers, showLinks } from "./people.js";
import { noteOpened } from "./recent.js";

const { id, link, view: firstView } = pageData("sheet");
const tokenInAddress = () => /^#([0-9a-f]{40})$/.exec(location.hash)?.[1] ?? "";
const token = tokenInAddress();
const sheet = new Outbox(id, token, firstView, draw);
const form = handForm(sheet, (now, seen) => sheet.write(seen.id, seen.fields, now));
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
  const { view } = sheet;
  const { names, totals, history, undo } = view;
  const between = drawNext();
  drawAlerts();
  redraw("board", [names, totals, view.next.seats, between], () => names.map((_, player) => standingNode(player, between)));
  redraw("hands", [names, view.hands, sheet.connected || sheet.waiting], () => handsTable(sheet, token ? (hand) => correctHand(sheet, hand) : null));
  redraw("chart", [names, history], () => [totalsChart(names, history, words("sheets.chart"))]);
  redraw("settle", [names, totals], () => [paymentsNode(view.payments, names)]);
  byId("summary").hidden = !history.length;
  byId("settling").hidden = between;
  byId("earlier").hidden = view.hands.length === history.length;
  byId("undo").hidden = !token || !undo;
  byId("undo", HTMLButtonElement).disabled = !sheet.connected && sheet.waiting.length > 0;
  if (undo) byId("undo").textContent = words(`sheets.undo.${undo.action}`, { number: undo.hand });
}

/** Draws the next hand, or the end of a game. Tells whether it was the end. */
function drawNext() {
  const { next, names, games, totals, payments } = sheet.view;
  const open = sheet.openHands;
  const hand = open[open.length - 1];
  const shown = { id: hand, fields: sheet.fieldsOf(hand), worked: sheet.hand(hand) };
  if (Object.values(shown.fields).some((value) => !same(value, null))) newGameFrom = hand;
  const between = next.starts_game && games.length > 0 && hand === next.id && newGameFrom !== hand;

  byId("game-over").hidden = !between;
  byId("next").hidden = between;
  if (between) {
    const first = names.filter((_, player) => games[games.length - 1].places[player] === 1).join(", ");
    redraw("result", [first, names, totals], () => [
      html("p", { class: "first" }, words("sheets.winner_is", { names: first })),
      html("h3", {}, words("sheets.settle")),
      paymentsNode(payments, names),
    ]);
  }
  const round = shown.worked && html("small", {}, next.game > 1 && `${words("sheets.game", { number: next.game })} · `, words(`names.round.${next.round}`));
  fill(byId("next-title"), words("sheets.hand", { number: next.number + open.length - 1 }), " ", round);
  form.show(shown);
  byId("save").setAttribute("aria-disabled", String(Boolean(showPreview(byId("preview"), shown, sheet))));
  return between;
}

function drawAlerts() {
  const { connected, waiting, refused, view } = sheet;
  const signal = connected ? [] : [words(token ? "sheets.signal.gone" : "sheets.signal.stale")];
  if (!connected && waiting.length) signal.push(` ${words("sheets.signal.waiting", { count: waiting.length })}`);
  redraw("signal", signal, () => signal);
  const theirs = refused.map(({ change }) => sheet.hand(change.hand)?.fields);
  redraw("conflicts", [refused, theirs, view.names], () => refused.map((refusal) => conflictNode(sheet, refusal)));
}

/**
 * @param {number} player
 * @param {boolean} between Between games a place stands where the wind does.
 */
function standingNode(player, between) {
  const { names, totals, places, next } = sheet.view;
  const seat = next.seats[player];
  const place = html("span", { class: "place", role: "img", "aria-label": words("sheets.place", { place: places[player] }) }, places[player]);
  const marked = between ? places[player] === 1 : seat === "E";
  return html(
    "li",
    { class: marked ? "marked" : null },
    between ? place : tileNode(`${"ESWN".indexOf(seat) + 1}z`),
    html("span", { class: "name" }, names[player]),
    html("b", { "data-total": totals[player] }, signed(totals[player])),
  );
}

function save() {
  if (!form.flush()) return toast(words("sheets.form.whole_number"));
  const hand = sheet.openHands.at(-1) ?? "";
  const hindrance = showPreview(byId("preview"), { id: hand, fields: sheet.fieldsOf(hand), worked: sheet.hand(hand) }, sheet);
  if (hindrance) return toast(hindrance);
  sheet.send({ action: "save", hand });
  byId("next-title").focus({ preventScroll: true });
  byId("main").scrollIntoView();
}

function startNewGame() {
  newGameFrom = sheet.view.next.id;
  draw();
  byId("next-title").focus();
}

function undo() {
  const number = sheet.view.undo?.number;
  if (!sheet.waiting.some((change) => change.number === number)) sheet.send({ action: "undo", number });
}

async function printAll() {
  if (sheet.view.hands.length < sheet.view.history.length) await sheet.list(Infinity);
  print();
}

const clicks = {
  save,
  undo,
  "new-game": startNewGame,
  dice: () => showDice(sheet).catch(toast),
  share: () => showLinks(sheet, link),
  rename: () => renamePlayers(sheet),
  earlier: () => sheet.list(4 * sheet.view.hands.length),
  print: printAll,
};
for (const [button, action] of Object.entries(clicks)) byId(button).addEventListener("click", action);
for (const part of ["next-form", "new-game", "dice", "rename"]) byId(part).hidden = !token;
byId("reading").hidden = Boolean(token);

// The token stays in the address, through a change of language and a skip to the content.
for (const other of document.querySelectorAll(".languages a")) /** @type {HTMLAnchorElement} */ (other).hash = token;
addEventListener("hashchange", () => {
  if (location.hash === "#main") window.history.replaceState(null, "", `#${token}`);
  else if (tokenInAddress() !== token) location.reload();
});
addEventListener("pagehide", form.flush);
document.addEventListener("visibilitychange", form.flush);

useFlowersOf(sheet.view.rules.split(",")[0]);
noteOpened(id, token, sheet.view.names);
fill(byId("form"), form.node);
draw();
