// Puts a scene into words.

import { tileName, tilesOf } from "../tiles.js";
import { words } from "../words.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** @param {Scene} scene */
export function namesIn(scene) {
  return scene.players.map(({ name, bot, chair }) => (bot ? `${words(`names.bot.${bot}`)} ${(chair ?? 0) + 1}` : (name ?? "")));
}

/**
 * @param {number | null} player
 * @param {Scene} scene
 */
export function isReader(player, scene) {
  return player !== null && player === scene.player && !scene.onlooker;
}

/** @param {string} meld */
export function meldType(meld) {
  const tiles = tilesOf(meld);
  return tiles.length === 4 ? "kong" : tiles[0] === tiles[1] ? "pung" : "chow";
}

/**
 * Null for what needs no telling.
 * @param {import("./scene.js").GameEvent} happened
 * @param {Scene} scene
 */
export function sentenceFor({ event, player, tile, meld }, scene) {
  if (["deal", "turn", "draw", "loose"].includes(event)) return null;
  const key = meld ? (meld.startsWith("(") ? "concealed_kong" : meldType(meld)) : event;
  return words(`events.${isReader(player, scene) ? "you" : "other"}.${key}`, {
    name: namesIn(scene)[player],
    tile: tile && tileName(tile),
    tiles: [...new Set(tilesOf(meld ?? ""))].map(tileName).join(", "),
  });
}

/**
 * @param {import("./scene.js").Result} result
 * @param {Scene} scene
 */
export function outcomeOf({ winner, offender, giver, win }, scene) {
  const [player, names] = [winner ?? offender, namesIn(scene)];
  if (player === null) return words("events.dead");
  const who = isReader(player, scene) ? "you" : "other";
  if (!win) return words(`events.${who}.false_call`, { name: names[player] });
  const source = (win.heavenly ? "dealt" : win.from) + (isReader(giver, scene) ? "_yours" : "");
  return words(`events.${who}.wins_${source}`, { name: names[player], giver: names[giver ?? 0], tile: tileName(win.tile) });
}

/**
 * Such as "Chow: three of circles, four of circles, five of circles".
 * @param {string} action
 */
export function actionName(action) {
  const [verb, tiles] = [words(`names.action.${action.split(" ")[0]}`), tilesOf(action).map(tileName)];
  return tiles.length ? `${verb}: ${tiles.join(", ")}` : verb;
}
