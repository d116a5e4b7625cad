// Shows seats as a QR code and a link, and takes in those that this page's address carries.

import { api } from "../api.js";
import { html } from "../dom.js";
import { remember } from "../preferences.js";
import { mySeats } from "../table/seats.js";
import { words } from "../words.js";
import { merged } from "./links.js";

/**
 * Fetched by a script, since the address of an image could not carry the tokens unseen.
 * @param {string} place A path, with its fragment.
 */
export async function qrCodeOf(place) {
  const picture = new Blob([await api("POST", "/move/qr", { body: { place } })], { type: "image/svg+xml" });
  return html("img", { class: "seats-code", src: URL.createObjectURL(picture), alt: words("site.qr_code") });
}

/** @param {string} link */
export function worksOnlyHere(link) {
  return ["127.0.0.1", "localhost", "[::1]"].includes(new URL(link, location.href).hostname);
}

/** Null if the address has none. They are taken out of it, so that it can be passed on. */
export function takeSeatsFromAddress() {
  const outcome = merged(mySeats(), location.hash.slice(1));
  if (outcome) {
    remember("tables", outcome.seats);
    history.replaceState(history.state, "", location.pathname + location.search);
  }
  return outcome;
}
