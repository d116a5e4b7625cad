// Before the first deal: sitting down, inviting friends, and giving seats to bots.

import { api } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { shareBox } from "../share.js";
import { words } from "../words.js";
import { mySeats, sitDown } from "./seats.js";
import { namesIn } from "./telling.js";

const dialog = byId("lobby", HTMLDialogElement);

/**
 * @param {string} id
 * @param {() => Promise<unknown>} send
 */
function onSubmit(id, send) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    byId("lobby-problem").hidden = true;
    send().catch((error) => Object.assign(byId("lobby-problem"), { hidden: false, textContent: error.message }));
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
  onSubmit("fill", () => api("POST", `/api/tables/${id}/bots`, { body: { bot: byId("fill-bot", HTMLSelectElement).value }, token: mySeats()[id]?.host }));
  onSubmit("start-without", () => api("POST", `/api/tables/${id}/start`, { token: mySeats()[id]?.token }));
  fill(byId("lobby-share"), shareBox(link, words("table.lobby.link"), `/t/${id}/qr.svg`));
  byId("only-here").hidden = !["127.0.0.1", "localhost", "[::1]"].includes(new URL(link).hostname);
  dialog.oncancel = (event) => event.preventDefault();
}

/**
 * @param {import("./scene.js").Scene} scene
 * @param {string} id
 */
export function drawLobby(scene, id) {
  if (scene.stage !== "waiting") return dialog.close();
  const names = namesIn(scene);
  const byChair = [...names.keys()].sort((one, other) => (scene.players[one].chair ?? 0) - (scene.players[other].chair ?? 0));
  const rows = byChair.map((player) => {
    const { awaited } = scene.players[player];
    const note = awaited ? words("table.lobby.awaited") : player === scene.player && words("names.you");
    const name = html("bdi", {}, names[player] || words("table.lobby.empty"));
    return html("li", { class: names[player] && !awaited ? "taken" : "" }, name, note && html("small", {}, note));
  });
  const full = names.every(Boolean);
  fill(byId("lobby-seats"), rows);
  byId("join").hidden = scene.player !== null || full;
  byId("start-without").hidden = scene.player === null || !full;
  byId("invite").hidden = scene.player === null;
  byId("fill").hidden = !mySeats()[id]?.host || full;
  if (!dialog.open) dialog.showModal();
}
