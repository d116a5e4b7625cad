// A puzzle's position: what each seat shows, and the player's tiles and choices.

import { html } from "../dom.js";
import { actionNode } from "../table/advice.js";
import { concealedIn } from "../table/scene.js";
import { groupNode, tileName, tileNode, tilesOf } from "../tiles.js";
import { words } from "../words.js";

/** @typedef {{seat: string, melds: string[], bonus: string, discards: string[], ready: boolean}} Seat */
/**
 * @typedef {object} Position
 * @property {string} rules
 * @property {number} player
 * @property {string} hand
 * @property {string | null} drawn
 * @property {string} round
 * @property {number} tiles_left
 * @property {{player: number, tile: string} | null} offer
 * @property {Seat[]} players
 * @property {string[]} choices
 * @property {string[]} right
 * @property {import("../table/advice.js").Advice[]} moves
 */

/**
 * In the order of play, ending with the player's own.
 * @param {Position} position
 */
export function seatNodes({ players, player }) {
  return [...players.slice(player + 1), ...players.slice(0, player + 1)].map((seat) => {
    const wind = words(`names.wind.${seat.seat}`);
    const name = seat === players[player] ? words("progress.puzzle.you", { wind }) : wind;
    const part = (/** @type {string} */ kind, /** @type {Element[]} */ tiles) =>
      tiles.length > 0 && html("div", { class: `laid ${kind}` }, html("span", { class: kind === "shown" ? "unseen" : "label" }, words(`progress.puzzle.${kind}`)), html("div", {}, tiles));
    return html(
      "section",
      { class: "puzzle-seat" },
      html("h2", {}, name, seat.ready && html("span", { class: "is-ready" }, words("progress.puzzle.ready"))),
      part("shown", [...seat.melds, seat.bonus].filter(Boolean).map(groupNode)),
      part("thrown", seat.discards.map(tileNode)),
    );
  });
}

/** @param {Position} position */
export function questionNodes({ offer, players }) {
  if (!offer) return [words("progress.puzzle.your_turn")];
  return [tileNode(offer.tile), " ", words("progress.puzzle.offered", { wind: words(`names.wind.${players[offer.player].seat}`) })];
}

/**
 * The tiles, with the drawn one last. Those that can be discarded are buttons.
 * @param {Position} position
 */
export function handNodes({ hand, drawn, choices }) {
  const tiles = tilesOf(concealedIn(hand));
  if (drawn) tiles.push(...tiles.splice(tiles.lastIndexOf(drawn), 1));
  return tiles.map((tile, at) => {
    const [action, look] = [`discard ${tile}`, drawn && at === tiles.length - 1 ? "tile-button drawn" : "tile-button"];
    const label = `${words("names.action.discard")} ${tileName(tile)}`;
    return choices.includes(action) ? html("button", { class: look, "data-action": action, "aria-label": label }, tileNode(tile)) : tileNode(tile);
  });
}

/** @param {Position} position */
export function otherChoices({ choices }) {
  return choices.filter((action) => !action.startsWith("discard")).map((action) => html("button", { "data-action": action }, actionNode(action)));
}
