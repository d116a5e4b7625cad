// What a sheet's page says when something has not reached the sheet, or may be missing from it.

import { Refusal } from "../api.js";
import { isKept } from "../device/routing.js";
import { isUnstored } from "../preferences.js";
import { isOnDevice } from "../site.js";
import { words } from "../words.js";
import { copy } from "./copy.js";
import { sentence } from "./fields.js";
import { isStep } from "./pending.js";

/** @typedef {import("./outbox.js").Outbox} Outbox */

/** @param {Outbox} sheet */
export function signalOf({ id, token, connected, trouble, items }) {
  const noCopy = copy.hasFailed && isKept() && words("sheets.signal.no_copy");
  if (connected) return noCopy || "";
  const count = items.filter(isStep).length;
  const onDevice = trouble instanceof Refusal && trouble.status ? `${sentence(trouble.message)} ${words("sheets.signal.tried_again")}` : words("sheets.device.failed");
  const unstored = isUnstored(`sheet.${id}.outbox`) && words("sheets.signal.unstored");
  const cause = isOnDevice(id) ? onDevice : words(token && !unstored ? "sheets.signal.gone" : "sheets.signal.stale");
  return [cause, count && words("sheets.signal.waiting", { count }), unstored, noCopy].filter(Boolean).join(" ");
}

/**
 * Why the totals are not to be settled by, if they are not.
 * @param {Outbox} sheet
 * @param {boolean} behind Whether they leave out something that waits here.
 */
export function staleness({ id, connected, computes }, behind) {
  if (behind) return words("sheets.signal.behind");
  return !connected && !isOnDevice(id) && words(computes ? "sheets.signal.reckoned_here" : "sheets.signal.old");
}
