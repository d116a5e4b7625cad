// The page's language. Keys and placeholders are those of `spurv.text.words.Words`.

import { pageData } from "./dom.js";
import { wording } from "./wording.js";

/** @type {Record<string, string>} */
const templates = pageData("words");

export const language = document.documentElement.lang;

export const { words, number } = wording(templates, language, pageData("never-grouped"));

/** @param {string} key */
export function hasWords(key) {
  return key in templates;
}

/** @param {number} amount */
export function signed(amount) {
  return amount > 0 ? `+${number(amount)}` : amount < 0 ? `−${number(-amount)}` : "0";
}
