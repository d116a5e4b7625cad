// Names the rules that figures and puzzles belong to.

import { countHands, plainSettings, readLink } from "../house/links.js";
import { words } from "../words.js";

/** @param {string} link As in `classical,limit=1000`. */
export function rulesName(link) {
  const count = countHands(link);
  const hands = count ? [words("site.special_hands", { count })] : [];
  return [words(`names.book.${readLink(link).book}`), ...plainSettings(link), ...hands].join(", ");
}
