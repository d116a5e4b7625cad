// The house rules last used in this browser.

import { recall, remember } from "../preferences.js";
import { hasWords, words } from "../words.js";
import { countChanges, hasHouseRules, readLink } from "./links.js";

/** As a link spells them, or empty. */
export function lastUsed() {
  const rules = String(recall("house-rules", ""));
  return hasHouseRules(rules) && hasWords(`names.book.${readLink(rules).book}`) ? rules : "";
}

/** @param {string} rules */
export const setLastUsed = (rules) => remember("house-rules", rules);

/** Going back or reloading brings up an old address, whose rules are no new choice. */
export function cameAfresh() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return arrival?.type !== "back_forward" && arrival?.type !== "reload";
}

/** @param {string} rules */
export function nameOf(rules) {
  return words("site.with_house_rules", { book: words(`names.book.${readLink(rules).book}`), count: countChanges(rules) });
}
