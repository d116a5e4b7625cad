// Fits the scoring card to one A4 page, whatever the rules, the language and the fonts.
// Only a booklet of special hands runs on to more pages.

import { byId } from "../dom.js";

/** A4 inside its margins is 186 by 273 mm. The height leaves a little to spare. */
const HEIGHT_OVER_WIDTH = 264 / 186;
const LARGEST_PRINT = 22;
const SMALLEST_PRINT = 4;
const READABLE = { smallest: 7, usual: 10 };
const NEAR_ENOUGH = 1.03;

const card = byId("card");
card.classList.add("on-paper");
let [fits, tooLarge] = [SMALLEST_PRINT, LARGEST_PRINT];
while (tooLarge / fits > NEAR_ENOUGH) {
  const size = Math.sqrt(fits * tooLarge); // each try lays the whole card out, which is slow on a phone
  card.style.setProperty("--print-size", `${size}px`);
  if (card.offsetHeight <= card.offsetWidth * HEIGHT_OVER_WIDTH) fits = size;
  else tooLarge = size;
}
if (fits < READABLE.smallest && card.querySelector(".whole-hand")) fits = READABLE.usual;
card.style.setProperty("--print-size", `${fits}px`);
card.classList.remove("on-paper");

byId("print").addEventListener("click", () => window.print());
