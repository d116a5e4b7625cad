// Joins a sheet's outbox to the server and to the browser's storage.

import { Live, api, randomKey } from "../api.js";
import { toast } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { Outbox } from "./outbox.js";
import { openStore } from "./stored.js";

const RETRY_MS = 2000;

/**
 * @param {string} id
 * @param {string} token Empty for one who only reads.
 * @param {import("./fields.js").View} view
 * @param {() => void} onChange
 */
export function connect(id, token, view, onChange) {
  let retry = 0;
  const sheet = new Outbox(id, token, view, {
    ask: (hands, body) => api(body ? "POST" : "GET", `/api/sheets/${id}${body ? "/changes" : ""}?latest=true&hands=${hands}`, { body, token }),
    store: token ? openStore(id, view, { recall, remember }) : { read: () => [], write() {} },
    newKey: randomKey,
    onChange,
    onFailure(error, isFinal) {
      clearTimeout(retry);
      if (isFinal) toast(error);
      else retry = setTimeout(() => sheet.sync(true), RETRY_MS);
    },
  });
  const heard = (/** @type {{number?: number}} */ { number }) => sheet.sync(!sheet.connected || number !== sheet.view.number);
  new Live(`/api/sheets/${id}/live`, () => "", heard, (open) => open || sheet.doubt());
  addEventListener("offline", () => sheet.doubt());
  addEventListener("storage", onChange);
  sheet.sync(false);
  return sheet;
}

/**
 * A hand worked out with the winds of the hand `hand`. Nothing is stored.
 * @param {Outbox} sheet
 * @param {string} hand
 * @param {import("./fields.js").Fields} now
 * @returns {Promise<import("./fields.js").Hand>}
 */
export const workOut = (sheet, hand, now) => api("POST", `/api/sheets/${sheet.id}/preview`, { body: { key: "preview", action: "insert", hand, now } });
