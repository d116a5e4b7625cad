// Saves files that the page or the engine has made.

import { html } from "../dom.js";

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveAs(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Response} response */
export async function saveAnswer(response) {
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const [, encoded] = /filename\*=utf-8''([^;]+)/i.exec(disposition) ?? [];
  saveAs(await response.blob(), encoded ? decodeURIComponent(encoded) : (/filename="(.+?)"/.exec(disposition)?.[1] ?? "spurv"));
}
