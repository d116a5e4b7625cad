// Remembers the hash that a hand was dealt with, and checks the wall against it afterwards.

import { html } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { words } from "../words.js";
import { verdictOn } from "./wall-verdict.js";

/** @typedef {import("./scene.js").Scene} Scene */

const STORED_AS = "wall-hashes.1";
const MOST_KEPT = 300;

/** By table and hand, oldest first. @returns {Record<string, string>} */
const hashesShown = () => recall(STORED_AS, {});

/**
 * Only the first counts, so a hash that changes in mid-hand is found out.
 * @param {Scene} scene
 * @param {string} table
 */
export function noteWallHash({ wall_hash, stage, hand_number }, table) {
  if (!wall_hash || stage !== "playing") return;
  const [kept, key] = [hashesShown(), `${table}/${hand_number}`];
  if (!kept[key]) remember(STORED_AS, { ...Object.fromEntries(Object.entries(kept).slice(1 - MOST_KEPT)), [key]: wall_hash });
}

/**
 * Adds the verdict to a result, with the figures a press away.
 * @param {Element} result
 * @param {Scene} scene
 * @param {string | null} table Null for a record from a file.
 */
export function addWallCheck(result, scene, table) {
  const kept = hashesShown();
  const shown = kept[`${table}/${scene.hand_number}`] ?? Object.values(kept).find((hash) => hash === scene.wall_hash);
  if (!scene.wall_hash && !shown) return;
  const figures = { shown: shown !== scene.wall_hash && shown, hash: scene.wall_hash, salt: scene.wall_proof?.salt, tiles: scene.wall_proof?.tiles };
  const rows = Object.entries(figures).flatMap(([name, value]) => (value ? [html("dt", {}, words(`walls.${name}`)), html("dd", {}, html("code", {}, value))] : []));
  const summary = html("summary", {}, words("walls.verdict.checking"));
  const check = html("details", { class: "wall-check" }, summary, html("p", {}, words("walls.proves")), html("dl", {}, rows), html("p", {}, words("walls.draws")));
  result.querySelector(".result-body")?.append(check);
  verdictOn(scene, shown, crypto.subtle).then((verdict) => {
    summary.textContent = words(`walls.verdict.${verdict}`);
    check.dataset.verdict = verdict;
    if (verdict === "differs") check.parentElement?.prepend(check);
  });
}
