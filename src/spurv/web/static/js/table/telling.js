// Fills in the names and tiles of the sentences that `spurv.text.narration` chose.

import { tileName, tilesOf } from "../tiles.js";
import { words } from "../words.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").GameEvent} GameEvent */

/** @param {Scene} scene */
export function namesIn(scene) {
  return scene.players.map(({ name, bot, chair }) => (bot ? `${words(`names.bot.${bot}`)} ${(chair ?? 0) + 1}` : (name ?? "")));
}

/**
 * The player who is called "you".
 * @param {Scene} scene
 */
function readerOf(scene) {
  return scene.onlooker ? null : scene.player;
}

/**
 * The name of the sentence for one of the scene's events. Null for what needs no telling.
 * @param {GameEvent} happened
 * @param {Scene} scene
 */
export function toldAs(happened, scene) {
  return scene.told[scene.events.indexOf(happened)];
}

/**
 * @param {GameEvent} happened
 * @param {Scene} scene
 */
export function sentenceFor(happened, scene, sentence = toldAs(happened, scene)) {
  if (!sentence) return null;
  const { player, tile, meld } = happened;
  return words(`events.${player === readerOf(scene) ? "you" : "other"}.${sentence}`, {
    name: namesIn(scene)[player],
    tile: tile && tileName(tile),
    tiles: [...new Set(tilesOf(meld ?? ""))].map(tileName).join(", "),
  });
}

/**
 * @param {import("./scene.js").Result} result
 * @param {Scene} scene
 */
export function outcomeOf({ told, told_to, winner, offender, giver, win }, scene) {
  const [reader, names] = [readerOf(scene), namesIn(scene)];
  const values = { name: names[winner ?? offender ?? 0], giver: names[giver ?? 0], tile: win && tileName(win.tile) };
  return words(reader === null ? told : told_to[reader], values);
}

/**
 * Such as "Chow: three of circles, four of circles, five of circles".
 * @param {string} action
 */
export function actionName(action) {
  const [verb, tiles] = [words(`names.action.${action.split(" ")[0]}`), tilesOf(action).map(tileName)];
  return tiles.length ? `${verb}: ${tiles.join(", ")}` : verb;
}
