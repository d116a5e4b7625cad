// Joins a sheet's outbox to whoever keeps the sheet, to the engine, and to the browser's storage.

import { Live, Refusal, api, randomKey, request } from "../api.js";
import { saveAnswer } from "../device/downloads.js";
import { engine } from "../device/engine.js";
import { isKept } from "../device/routing.js";
import { toast } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { isOnDevice, madeOnDevice, release } from "../site.js";
import { copy, dropUnlistedCopies, lastPartOf } from "./copy.js";
import { Outbox } from "./outbox.js";
import { follow } from "./sharing.js";
import { openStore } from "./stored.js";

/** @typedef {import("./fields.js").View} View */

const RETRY_MS = 2000;

/** @param {import("./pending.js").Item} item */
const isForWantOfLink = ({ refusal }) => refusal?.status === 401;

/** @type {import("./forecast.js").Reckoner} */
const reckoner = {
  isAtHand: () => isKept() || engine.started,
  reckon: (view, changes) => api("POST", "/sheet-copy/view", { body: { view: lastPartOf(view), changes }, on: "device" }),
};

/**
 * @param {{id: string, token: string, link: string}} which A shared sheet with no token is only read.
 * @param {View} view
 * @param {() => void} onChange
 */
export function connect({ id, token, link }, view, onChange) {
  const isOwn = isOnDevice(id);
  const isCopied = !isOwn && Boolean(release);
  let retry = 0;

  /** @type {import("./outbox.js").Surroundings["ask"]} */
  async function ask(hands, body) {
    /** @type {View} */
    const told = await api(body ? "POST" : "GET", `/api/sheets/${id}${body ? "/changes" : ""}?to_keep=true&hands=${hands}`, { body, token });
    if (told.moved) await follow(sheet, told.moved);
    if (isCopied) copy.keep(id, link, told).then(() => copy.hasFailed && onChange());
    return told;
  }

  /** @type {import("./stored.js").Store} */
  const store = token || isOwn ? openStore(id, view, { recall, remember }) : { read: () => [], write() {} };
  // What a replaced link could not deliver is tried again, since this may be the new one.
  if (store.read().some(isForWantOfLink)) store.write(store.read().map((item) => (isForWantOfLink(item) ? { key: item.key, change: item.change } : item)));

  const sheet = new Outbox(id, token, view, {
    ask,
    store,
    reckoner: isOwn ? undefined : reckoner,
    newKey: randomKey,
    onChange,
    onFailure(error, isFinal) {
      clearTimeout(retry);
      if (isFinal) toast(error);
      else retry = setTimeout(() => sheet.sync(true), RETRY_MS);
    },
  });
  const heard = (/** @type {{number?: number}} */ { number }) => sheet.sync(!sheet.connected || number !== sheet.told.number);
  new Live(`/api/sheets/${id}/live`, () => "", heard, (open) => open || sheet.doubt());
  addEventListener("storage", () => sheet.tell());
  if (!isOwn) addEventListener("offline", () => sheet.doubt());
  if (isCopied && !madeOnDevice) copy.keep(id, link, view).then(() => dropUnlistedCopies(id)).catch(() => {}).then(onChange);
  if (isCopied && madeOnDevice) queueMicrotask(() => sheet.doubt()); // the page was made from the copy
  sheet.sync(Boolean(view.moved));
  return sheet;
}

/** @param {Outbox} sheet */
const goesOnFromCopy = (sheet) => !isOnDevice(sheet.id) && reckoner.isAtHand();

/** @type {(sheet: Outbox, what: string, more?: object) => Promise<Response>} */
function askCopy({ id, told, items, notices }, what, more) {
  const changes = notices.length ? [] : items.map(({ change }) => change);
  return request("POST", `/sheet-copy/${what}`, { body: { id, view: lastPartOf(told), changes, ...more }, on: "device" });
}

/**
 * From whoever keeps the sheet, or else from the copy.
 * @param {Outbox} sheet
 * @param {string} folder
 * @param {"preview" | "dice"} what
 * @param {object} [body]
 */
async function compute(sheet, folder, what, body) {
  if (sheet.connected || !goesOnFromCopy(sheet)) {
    try {
      return await api("POST", `${folder}/${sheet.id}/${what}`, { body });
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 0 && goesOnFromCopy(sheet))) throw error;
    }
  }
  return (await askCopy(sheet, what, body)).json();
}

/**
 * A hand worked out with the winds of the hand `hand`. Nothing is stored.
 * @param {Outbox} sheet
 * @param {string} hand
 * @param {import("./fields.js").Fields} now
 * @returns {Promise<import("./fields.js").Hand>}
 */
export const workOut = (sheet, hand, now) => compute(sheet, "/api/sheets", "preview", { key: "preview", action: "insert", hand, now });

/** @param {Outbox} sheet */
export const throwDice = (sheet) => compute(sheet, "/sheets", "dice");

/**
 * With no signal, the link to the CSV file gives the sheet as this phone shows it.
 * @param {Outbox} sheet
 * @param {Event} click
 */
export function downloadCopy(sheet, click) {
  if (sheet.connected || !goesOnFromCopy(sheet)) return;
  click.preventDefault();
  askCopy(sheet, `file${/** @type {HTMLAnchorElement} */ (click.currentTarget).search}`).then(saveAnswer).catch(toast);
}
