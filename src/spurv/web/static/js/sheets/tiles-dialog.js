// One player's hand, entered as tiles in the scorer.

import { html } from "../dom.js";
import { tilesAsText, withTile } from "../scorer/entry.js";
import { mountScorer } from "../scorer/scorer.js";
import { words } from "../words.js";
import { button, openDialog } from "./dialog.js";

/** @type {Map<string, import("../scorer/hand.js").Hand>} How the tiles used here lay, which a sheet does not store. */
const asEntered = new Map();

/**
 * A win is handed over only with the answer to where its tile came from, since that decides who pays.
 * @param {string} name
 * @param {Parameters<typeof mountScorer>[1]} options
 * @param {() => boolean} isConnected Without a signal the tiles are taken unscored.
 * @returns {Promise<import("./fields.js").Entry | null>} Null if it was cancelled.
 */
export function askTiles(name, options, isConnected) {
  return new Promise((resolve) => {
    /** @type {import("../scorer/scorer.js").Change} */
    let change = { hand: "", win: null, score: null };
    /** @type {import("../scorer/scorer.js").Progress | null} */
    let progress = null;
    const finish = () => {
      if (!progress?.usable()) return;
      if (!progress.entry.unplaced) asEntered.set(name + withTile(tilesAsText(progress.entry)), progress.entry.hand);
      resolve(change.hand ? { hand: change.hand, win: change.win ?? undefined, ...change.facts } : { score: 0 });
      dialog.close();
    };
    const use = button("", finish, "primary");
    const draw = () => {
      use.textContent = change.score ? words("sheets.form.use_score", { score: change.score.score }) : words("sheets.form.use");
      use.setAttribute("aria-disabled", String(!progress?.usable()));
    };
    const place = html("div");
    const seat = options.seat && words(`names.wind.${options.seat}`);
    const dialog = openDialog(seat ? `${name} · ${seat}` : name, [place], [use]);
    dialog.addEventListener("close", () => resolve(null));
    use.dataset.use = "";
    const { hand, win, winner } = options;
    mountScorer(place, {
      ...options,
      lying: win && winner !== false ? asEntered.get(name + withTile({ hand: hand ?? "", tile: win.tile })) : undefined,
      needsSource: true,
      isConnected,
      onChange(...now) {
        [change, progress] = now;
        draw();
      },
    });
  });
}
