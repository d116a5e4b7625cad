// One player's hand, entered as tiles in the scorer.

import { html } from "../dom.js";
import { mountScorer } from "../scorer/scorer.js";
import { words } from "../words.js";
import { button, openDialog } from "./dialog.js";

/**
 * @param {string} name
 * @param {Parameters<typeof mountScorer>[1]} options
 * @param {() => boolean} isConnected Without a signal the tiles are taken unscored.
 * @returns {Promise<import("./fields.js").Entry | null>} Null if it was cancelled.
 */
export function askTiles(name, options, isConnected) {
  return new Promise((resolve) => {
    /** @type {import("../scorer/scorer.js").Change} */
    let entered = { hand: options.hand ?? "", win: null, score: null };
    const usable = () => Boolean(entered.score || (!isConnected() && entered.hand));
    const finish = () => {
      if (!usable()) return;
      resolve(entered.hand ? { hand: entered.hand, win: entered.win ?? undefined } : { score: 0 });
      dialog.close();
    };
    const use = button("", finish, "primary");
    const draw = () => {
      use.textContent = entered.score ? words("sheets.form.use_score", { score: entered.score.score }) : words("sheets.form.use");
      use.setAttribute("aria-disabled", String(!usable()));
    };
    const place = html("div");
    const seat = options.seat && words(`names.wind.${options.seat}`);
    const dialog = openDialog(seat ? `${name} · ${seat}` : name, [place], [use]);
    dialog.addEventListener("close", () => resolve(null));
    use.dataset.use = "";
    draw();
    mountScorer(place, {
      ...options,
      onChange(change) {
        entered = change;
        draw();
      },
    });
  });
}
