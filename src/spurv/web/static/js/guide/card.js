// Fits the scoring card to one A4 page, whatever the rules, the language and the fonts.

import { byId } from "../dom.js";

/** A4 inside its margins is 186 by 273 mm. The height leaves a little to spare. */
const HEIGHT_OVER_WIDTH = 264 / 186;
const LARGEST_PRINT = 22;
const SMALLEST_PRINT = 4;

const card = byId("card");
card.classList.add("on-paper");
for (let size = LARGEST_PRINT; size > SMALLEST_PRINT; size *= 0.96) {
  card.style.setProperty("--print-size", `${size}px`);
  if (card.offsetHeight <= card.offsetWidth * HEIGHT_OVER_WIDTH) break;
}
card.classList.remove("on-paper");

byId("print").addEventListener("click", () => window.print());
