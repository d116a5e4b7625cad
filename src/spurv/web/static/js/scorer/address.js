// An entry as the fields of an address. A question that is not answered has no field.

import { BLANK, FLAGS, SOURCES, tilesAsText, withText, withTile } from "./entry.js";
import { winningMeld } from "./hand.js";
import { spell, tilesOfRun } from "./notation.js";

/** @typedef {import("./entry.js").Entry} Entry */

const WINDS = ["east", "south", "west", "north"];
const NO_KONG = "none";

/**
 * @param {Entry} entry
 * @returns {Record<string, string | null>}
 */
export function fieldsOf(entry) {
  const { hand, tile } = tilesAsText(entry);
  const answer = (/** @type {string} */ name) => (entry.answers[name] ? String(entry.answers[name]) : null);
  const flags = Object.fromEntries(FLAGS.map((flag) => [flag, answer(flag) && "1"]));
  const laid = spell(winningMeld(entry.hand)?.tiles ?? []);
  const claimed = "claimed_kongs" in entry.answers && { claimed: answer("claimed_kongs") ?? NO_KONG };
  return { hand, win: tile, in: laid, ...claimed, from: answer("source"), ...flags, seat: answer("seat"), round: answer("round") };
}

/**
 * An answer that is not understood is left open, to be asked.
 * @param {URLSearchParams} query
 * @returns {Entry}
 */
export function entryOf(query) {
  const field = (/** @type {string} */ name) => (query.get(name) ?? "").trim().toLowerCase();
  const wind = (/** @type {string} */ name) => WINDS.find((each, at) => [each, each[0], `${at + 1}z`].includes(field(name)))?.[0].toUpperCase();
  const flags = Object.fromEntries(FLAGS.map((flag) => [flag, /^(1|true|yes|on)$/.test(field(flag))]));
  const implied = flags.heavenly ? "wall" : flags.earthly ? "discard" : "";
  const source = SOURCES.find((each) => each === (field("from") || implied));
  const given = Object.entries({ seat: wind("seat"), round: wind("round"), source, ...flags });
  const answers = Object.fromEntries(given.flatMap(([name, answer]) => (answer ? [[name, answer]] : [])));
  const kongs = field("claimed") === NO_KONG ? "" : /^([1-9]+[mpsz])+$/.exec(field("claimed"))?.[0];
  if (kongs !== undefined) answers.claimed_kongs = kongs;
  return withText({ ...BLANK, answers, laid: tilesOfRun(field("in")) }, withTile({ hand: query.get("hand") ?? "", tile: query.get("win") }));
}
