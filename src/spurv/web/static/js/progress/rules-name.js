// Names the rules that figures and puzzles belong to.

import { words } from "../words.js";

/** @param {string} link As in `classical,limit=1000`. */
export function rulesName(link) {
  const [book, ...changes] = link.split(",");
  return [words(`names.book.${book}`), ...changes].join(", ");
}
