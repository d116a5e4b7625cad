// Before the first deal: sitting down, inviting friends, and freeing seats or giving them to bots.

import { api } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { worksOnlyHere } from "../moving/carrying.js";
import { recall, remember } from "../preferences.js";
import { shareBox } from "../share.js";
import { language, words } from "../words.js";
import { mySeats, sitDown } from "./seats.js";
import { namesIn } from "./telling.js";

const dialog = byId("lobby", HTMLDialogElement);

/** @param {() => Promise<unknown>} send */
function attempt(send) {
  byId("lobby-problem").hidden = true;
  send().catch((error) => Object.assign(byId("lobby-problem"), { hidden: false, textContent: error.message }));
}

/**
 * Once the host has left, a seat's own token will do.
 * @param {string} id
 * @param {string} what
 * @param {object} body
 */
function asHost(id, what, body) {
  return api("POST", `/api/tables/${id}/${what}`, { body, token: mySeats()[id]?.host ?? mySeats()[id]?.token });
}

/**
 * @param {string} id
 * @param {() => Promise<unknown>} send
 */
function onSubmit(id, send) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    attempt(send);
  };
}

/**
 * @param {{id: string, link: string}} table
 * @param {() => void} onSeated
 */
export function setUpLobby({ id, link }, onSeated) {
  const name = byId("name", HTMLInputElement);
  name.value = recall("name", "");
  onSubmit("join", async () => {
    remember("name", name.value.trim());
    await sitDown(id, name.value);
    onSeated();
  });
  onSubmit("fill", () => asHost(id, "bots", { bot: byId("fill-bot", HTMLSelectElement).value }));
  onSubmit("start-without", () => api("POST", `/api/tables/${id}/start`, { token: mySeats()[id]?.token }));
  fill(byId("lobby-share"), shareBox(link, words("table.lobby.link"), `/t/${id}/qr.svg`));
  byId("only-here").hidden = !worksOnlyHere(link);
  dialog.oncancel = (event) => event.preventDefault();
}

/**
 * @param {import("./scene.js").Scene} scene
 * @param {string} id
 */
export function drawLobby(scene, id) {
  if (scene.stage !== "waiting") return dialog.close();
  const names = namesIn(scene);
  const hosts = Boolean(mySeats()[id]?.host || (scene.host_left && scene.player !== null));
  const byChair = [...names.keys()].sort((one, other) => (scene.players[one].chair ?? 0) - (scene.players[other].chair ?? 0));
  const rows = byChair.map((player) => {
    const { awaited } = scene.players[player];
    const note = awaited ? words("table.lobby.awaited") : player === scene.player && words("names.you");
    const name = html("bdi", {}, names[player] || words("table.lobby.empty"));
    const freeable = hosts && Boolean(names[player]) && player !== scene.player;
    return html("li", { class: names[player] && !awaited ? "taken" : "" }, name, note && html("small", {}, note), freeable && freeButton(id, player, names[player]));
  });
  const full = names.every(Boolean);
  const hadFocus = byId("lobby-seats").contains(document.activeElement);
  fill(byId("lobby-seats"), rows);
  if (hadFocus) byId("lobby-seats").focus();
  const title = whomWeWaitFor(scene);
  if (byId("lobby-title").textContent !== title) fill(byId("lobby-title"), title);
  fill(byId("lobby-clock"), words(scene.clock ? "controls.lobby.clock" : "controls.lobby.no_clock", { count: scene.clock }));
  byId("join").hidden = scene.player !== null || full;
  byId("start-without").hidden = scene.player === null || !scene.players.some((player) => player.awaited);
  byId("invite").hidden = byId("leave-lobby").hidden = scene.player === null;
  byId("fill").hidden = !hosts || full;
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {string} id
 * @param {number} player
 * @param {string} name
 */
function freeButton(id, player, name) {
  const onclick = () => attempt(() => asHost(id, "free", { player }));
  return html("button", { class: "quiet", "aria-label": words("controls.lobby.free_of", { name }), onclick }, words("controls.lobby.free"));
}

/** @param {import("./scene.js").Scene} scene */
function whomWeWaitFor(scene) {
  const names = namesIn(scene);
  const count = names.filter((name) => !name).length;
  const missing = names.filter((_, player) => scene.players[player].awaited);
  if (count) missing.push(words("controls.lobby.more", { count }));
  return words("controls.lobby.waiting_for", { whom: new Intl.ListFormat(language).format(missing) });
}
