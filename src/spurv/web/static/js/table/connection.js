// Says that the connection is lost. Notices lie over the table, or in the dialog that covers it.

import { byId } from "../dom.js";

const notice = byId("no-connection");
const notices = [byId("stand-in"), notice];

function place() {
  const home = [...document.querySelectorAll("dialog[open]")].at(-1) ?? byId("table");
  for (const each of notices) if (each.parentNode !== home) home.prepend(each);
}

/** @param {boolean} connected */
export function showConnection(connected) {
  byId("table").classList.toggle("offline", !connected);
  notice.hidden = connected;
}

for (const dialog of document.querySelectorAll("dialog")) {
  new MutationObserver(place).observe(dialog, { attributeFilter: ["open"], childList: true });
}
place();
