// The page's language. Keys and placeholders are those of `spurv.text.words.Words`.

import { pageData } from "./dom.js";

/** @type {Record<string, string>} */
const templates = pageData("words");

export const language = document.documentElement.lang;

/**
 * @param {string} key
 * @param {Record<string, unknown>} values
 */
export function words(key, values = {}) {
  const template = templates[key] ?? templates[`${key}.${values.count === 1 ? "one" : "other"}`];
  if (template === undefined) throw new Error(`no words for ${key}`);
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {string} key */
export function hasWords(key) {
  return key in templates;
}

/** @param {number} amount */
export function signed(amount) {
  return amount > 0 ? `+${amount}` : amount < 0 ? `−${-amount}` : "0";
}
