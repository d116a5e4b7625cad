// What any page does about the device, whether or not it has the footer.

import { request } from "../api.js";
import { toast } from "../dom.js";
import { notStored, recall, remember } from "../preferences.js";
import { isOnDevice, madeOnDevice, pathOf, serverless } from "../site.js";
import { words } from "../words.js";
import { saveAnswer } from "./downloads.js";
import { engine } from "./engine.js";
import { isKept } from "./routing.js";
import { askToPersist, failureOf } from "./store.js";

// A link to what lives on this device opens on no other, so the style sheets hide it.
document.documentElement.toggleAttribute("data-on-device", isOnDevice(location.href));
// Whoever has begun something here would miss it, whether or not they keep the site.
if (isOnDevice(location.href) && !recall("asked-to-persist", false)) {
  remember("asked-to-persist", true);
  askToPersist();
}

notStored.then((error) => toast(words(failureOf(error) === "store_full" ? "site.device.full_for_now" : "site.device.forbidden_for_now")));

// People move on from a sheet before the signal is back.
for (const sheet of recall("sheets", /** @type {import("../sheets/recent.js").Recent[]} */ ([]))) {
  const isLeft = sheet.token && !serverless && !location.pathname.includes(sheet.id);
  if (isLeft && recall(`sheet.${sheet.id}.outbox`, { items: [] }).items.length) import("../sheets/unsent.js").then(({ deliver }) => deliver(sheet));
}

// A link to a file asks the server, so where the device may have to answer it goes through `request`.
addEventListener("click", (click) => {
  const link = click.target instanceof Element && click.target.closest("a[download]");
  if (!(link instanceof HTMLAnchorElement) || link.protocol === "blob:" || click.defaultPrevented) return;
  if (!madeOnDevice && !isKept() && !engine.started) return;
  click.preventDefault();
  request("GET", pathOf(link)).then(saveAnswer).catch(toast);
});
