// A link to pass on: as a QR code, and as text to copy.

import { html, toast } from "./dom.js";
import { words } from "./words.js";

/**
 * @param {string} link
 * @param {string} label
 * @param {string} [qrCode] The address of its picture.
 */
export function shareBox(link, label, qrCode) {
  const input = html("input", { readonly: true, value: link, "aria-label": label });
  input.onfocus = () => input.select();
  const copy = async () => {
    input.select();
    // There is no clipboard API on plain HTTP, as on a home network.
    if (navigator.clipboard) await navigator.clipboard.writeText(link).catch(() => document.execCommand("copy"));
    else document.execCommand("copy");
    toast(words("site.copied"));
  };
  return html(
    "div",
    { class: "share" },
    qrCode ? html("img", { src: qrCode, alt: words("site.qr_code"), width: 168, height: 168 }) : null,
    input,
    html("button", { type: "button", onclick: copy }, words("site.copy")),
  );
}
