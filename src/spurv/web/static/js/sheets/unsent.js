// Sends what was entered with no signal on a sheet that has since been left, from any other page.

import { Refusal, api, randomKey } from "../api.js";
import { html } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { words } from "../words.js";
import { Outbox } from "./outbox.js";
import { isStep } from "./pending.js";
import { addressOf } from "./recent.js";
import { openStore } from "./stored.js";

/** @typedef {import("./recent.js").Recent} Recent */

const RETRY_MS = 5000;
const NOT_FOUND = 404;

/** @param {Recent} sheet */
async function send({ id, token }) {
  /** @type {import("./outbox.js").Surroundings["ask"]} */
  const ask = (hands, body) => api(body ? "POST" : "GET", `/api/sheets/${id}${body ? "/changes" : ""}?latest=true&hands=${hands}`, { body, token });
  const view = await ask(1);
  const store = openStore(id, view, { recall, remember });
  const outbox = new Outbox(id, token, view, { ask, store, newKey: randomKey, onChange() {}, onFailure() {} });
  await outbox.sync(false);
  if (outbox.trouble) throw outbox.trouble;
}

/**
 * Keeps trying, and leads to the sheet for as long as a hand waits or is disputed.
 * @param {Recent} sheet
 */
export async function deliver(sheet) {
  const link = html("a", { href: addressOf(sheet) }, sheet.names.join(", "));
  const notice = html("p", { class: "notice unsent no-print", role: "status" }, words("site.device.unsent"), " ", link);
  for (;;) {
    const trouble = await send(sheet).catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
    if (trouble?.status === NOT_FOUND) return notice.remove();
    if (!recall(`sheet.${sheet.id}.outbox`, { items: [] }).items.some(isStep)) notice.remove();
    else if (!notice.isConnected) document.querySelector(".site-header")?.after(notice);
    if (!trouble) return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
