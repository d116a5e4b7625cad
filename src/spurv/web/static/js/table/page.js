// A live table: views come in over the socket, and one of the listed actions goes back.

import { api, Live } from "../api.js";
import { byId, fill, html, pageData, toast } from "../dom.js";
import { takeSeatsFromAddress } from "../moving/carrying.js";
import { shareBox } from "../share.js";
import { address, isOnDevice } from "../site.js";
import { words } from "../words.js";
import { Board } from "./board.js";
import { showConnection } from "./connection.js";
import { Controls } from "./controls.js";
import { Hints } from "./hints.js";
import { drawLobby, setUpLobby } from "./lobby.js";
import { setUpMenu } from "./menu.js";
import { prefersStill } from "./motion.js";
import { showOpening, skipOpening } from "./opening.js";
import { ignoreRepeatedPresses, spendPress } from "./presses.js";
import { resultSheet } from "./result.js";
import { SeatMenu } from "./seat-menu.js";
import { findSeat, keepSeat, mySeats } from "./seats.js";
import { StandInNotice } from "./stand-in.js";
import { Talk } from "./talk.js";
import { namesIn } from "./telling.js";
import { addWallCheck, noteWallHash } from "./wall-hash.js";

/** @typedef {import("./scene.js").Scene} Scene */

const RETRY_MILLISECONDS = 3000;
/** @type {{id: string, link: string, phrases: string[]}} */
const table = pageData("table-data");
const path = `/api/tables/${table.id}`;
const token = () => mySeats()[table.id]?.token ?? "";
const resultDialog = byId("result", HTMLDialogElement);
const board = new Board();
const controls = new Controls(send);
const hints = new Hints();
const standIn = new StandInNotice(table.id);
const seatMenu = new SeatMenu(table);
const talk = new Talk(table.phrases, (phrase) => api("POST", `${path}/say`, { body: { phrase }, token: token() }));
takeSeatFromLink();
const live = new Live(`${path}/live?phrases=1`, token, receive, showConnection);

/** @type {Scene | null} */
let scene = null;
let seatSought = false;
let resultDue = false;
let resultDrawnAs = "";

function takeSeatFromLink() {
  const outcome = takeSeatsFromAddress();
  if (outcome?.damaged) toast(words("moving.damaged"));
  else if (outcome?.clashing) toast(words("moving.clashing", { count: outcome.clashing }));
  return Boolean(outcome?.added);
}

/** @param {string} action */
function send(action) {
  const move = { decision: scene?.next_decision ?? 0, action };
  const sent = live.send(move);
  spendPress();
  if (sent) standIn.noteSent(move);
  else toast(words("site.offline"));
  return sent;
}

/** @param {Scene | import("./talk.js").Remark | {code: string, message: string}} message */
function receive(message) {
  if ("said" in message) return talk.hear(message);
  if (!("code" in message)) return show(message);
  if (seatMenu.leaving) return;
  if (message.code === "wrong_token") loseSeat();
  else if (message.code === "past_decision") standIn.noteTooLate();
  else toast(message.message);
  drawControls();
}

function loseSeat() {
  keepSeat(table.id, null); // the next connection watches
  toast(words("controls.seat_lost"));
}

/**
 * @param {Scene} next
 * @param {Scene | null} before
 */
function tellWhoLeft(next, before) {
  const gone = next.players.findIndex(({ left }, player) => left && before && !before.players[player].left && player !== before.player);
  if (gone >= 0) toast(words("controls.has_left", { name: namesIn(next)[gone] }));
}

/** One who comes by a rematch's link has their token under the last game's id. */
async function seekSeat() {
  seatSought = true;
  try {
    if ((await findSeat(table.id)) !== null) live.reconnect();
  } catch {
    setTimeout(seekSeat, RETRY_MILLISECONDS);
  }
}

/** @param {Scene} next */
function show(next) {
  if (next.player === null && !seatSought) seekSeat();
  const before = scene;
  scene = next;
  board.draw(next, controls.thrownFrom);
  controls.thrownFrom = undefined;
  drawLobby(next, table.id);
  standIn.follow(next);
  seatMenu.follow(next);
  talk.follow(next);
  noteWallHash(next, table.id);
  tellWhoLeft(next, before);
  byId("menu-replay").hidden = next.history.length === 0;
  hints.follow(next);

  const dealt = next.stage === "playing" && (before ? before.stage !== "playing" : next.next_decision === 0 && next.hand_number === 1);
  if (dealt) showOpening(next);
  else if (next.next_decision !== before?.next_decision || next.result) skipOpening();

  if (!next.result) resultDialog.close();
  else if (before?.result && before.hand_number === next.hand_number) drawResult();
  else {
    resultDue = true; // after a moment, so that the call is seen at its seat first
    setTimeout(openResult, before && !prefersStill() ? 1200 : 0);
  }
  drawControls();
}

function drawControls() {
  if (!scene) return;
  const extras = [];
  if (scene.player !== null && scene.players[scene.player].away && !scene.over) {
    extras.push(html("button", { class: "gold", onclick: () => live.reconnect() }, words("table.back")));
  }
  if (scene.result && !resultDue && !resultDialog.open) {
    extras.push(html("button", { onclick: openResult }, words("table.show_result")), ...continueButton(scene));
  }
  extras.push(...hints.buttons(scene));
  controls.draw(scene, extras);
}

/** @param {Scene} scene */
function continueButton({ actions }) {
  const attributes = { class: "primary", "data-action": "continue", autofocus: true, onclick: () => send("continue") };
  return actions.includes("continue") ? [html("button", attributes, words("table.next_hand"))] : [];
}

function openResult() {
  resultDue = false;
  if (scene?.result && !resultDialog.open) {
    drawResult();
    resultDialog.showModal();
  }
  drawControls();
}

function drawResult() {
  const drawnAs = JSON.stringify([scene?.hand_number, scene?.actions, scene?.rematch, scene?.over]);
  if (!scene?.result || drawnAs === resultDrawnAs) return;
  resultDrawnAs = drawnAs;
  const { over, player, rematch, stage, decision } = scene;
  const buttons = [
    html("button", { class: "quiet", onclick: () => resultDialog.close() }, words("table.see_table")),
    over && html("a", { class: "button", href: address(`/replay?table=${table.id}`) }, words("table.replay")),
    over && player !== null && html("button", { class: "primary", autofocus: true, onclick: () => playAgain().catch(toast) }, words(rematch ? "table.join_rematch" : "table.rematch")),
    over && player === null && rematch && html("a", { class: "button primary", href: address(`/t/${rematch}`) }, words("table.watch_rematch")),
    stage === "between" && decision === null && html("span", { class: "muted", role: "status" }, words("table.prompt.others")),
    ...continueButton(scene),
  ];
  fill(resultDialog, resultSheet(scene, scene.result, buttons));
  if (scene.abandoned) byId("result-title").after(html("p", { class: "notice" }, words("controls.abandoned")));
  talk.addButtonsTo(resultDialog);
  addWallCheck(resultDialog, scene, table.id);
}

async function playAgain() {
  const next = await api("POST", `${path}/rematch?wait=true`, { token: token() });
  const { host } = mySeats()[table.id];
  if (!mySeats()[next.id]?.token) keepSeat(next.id, { token: token(), host, known: 0 });
  location.assign(address(`/t/${next.id}`));
}

resultDialog.onclose = drawControls;
ignoreRepeatedPresses();
addEventListener("hashchange", () => takeSeatFromLink() && live.reconnect());
setUpMenu("hear-phrases");
byId("menu-share").hidden = isOnDevice(table.id); // nobody else can come to that
if (!isOnDevice(table.id)) {
  setUpLobby(table, () => live.reconnect());
  fill(byId("menu-share"), shareBox(table.link, words("table.lobby.link")));
}
