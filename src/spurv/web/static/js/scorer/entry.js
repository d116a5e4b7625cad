// All that a person has told the scorer, as a value. What they have not told is not in it.

import { EMPTY, WINNING_SIZE, add, laidDown, setsWith, sizeOf, takenUp, winningMeld, winningTile, withoutTiles } from "./hand.js";
import { notation, readHand } from "./notation.js";

/** @typedef {import("./hand.js").Hand} Hand */
/** @typedef {Record<string, string | boolean>} Answers By the name of the question. */
/** @typedef {{name: string, answers: {answer: string | boolean}[]}} Question */
/** @typedef {{tile: string, from: string, last?: boolean, dealt_ready?: boolean, heavenly?: boolean, earthly?: boolean, twofold?: boolean}} Win */
/** @typedef {{claimed_kongs?: string, dealt_ready?: boolean}} Facts What a sheet stores beside the tiles and the win. */
/**
 * @typedef {object} Entry
 * @property {Hand} hand
 * @property {string | null} typed Text that only the server can read, until it has.
 * @property {Answers} answers
 * @property {string[]} [laid] The exposed set that the winning tile lay in when the typing began.
 * @property {string | null} [unplaced] A stored winning tile: whether its set lay exposed was not stored.
 */

export const FLAGS = /** @type {const} */ (["last", "dealt_ready", "heavenly", "earthly", "twofold"]);
export const SOURCES = ["discard", "wall", "loose", "robbed"];

/** @type {Entry} */
export const BLANK = { hand: EMPTY, typed: null, answers: {} };

/** @type {(tiles: {hand: string, tile?: string | null}) => string} */
export const withTile = ({ hand, tile }) => (tile ? `${hand} + ${tile}` : hand);

/**
 * @param {Entry} entry
 * @returns {{hand: string, tile: string | null}}
 */
export function tilesAsText({ hand, typed }) {
  if (typed === null) return notation(hand);
  const [before, ...after] = typed.split(/[+＋]/);
  return { hand: before.trim(), tile: after.join("+").trim() || null };
}

/**
 * @param {Entry} entry
 * @param {string} typed
 * @returns {Entry}
 */
export function withText(entry, typed) {
  const unread = { ...entry, typed, laid: winningMeld(entry.hand)?.tiles ?? entry.laid };
  const { hand, tile } = tilesAsText(unread);
  const read = readHand(hand, tile);
  return read ? withTextRead(unread, read) : unread;
}

/** @type {(entry: Entry, read: Hand) => Entry} */
export const withTextRead = (entry, read) => ({ ...entry, hand: laidDown(read, entry.laid ?? []), typed: null });

/**
 * A hand as a sheet stores it.
 * @param {Entry} blank
 * @param {string} hand
 * @param {Partial<Win> | null | undefined} win
 * @param {Hand} [lying] How its tiles lay, if that is known.
 * @returns {Entry}
 */
export function storedEntry(blank, hand, win, lying) {
  const flags = Object.fromEntries(FLAGS.filter((flag) => win?.[flag]).map((flag) => [flag, true]));
  const answered = { ...blank, answers: { ...blank.answers, ...(win?.from && { source: win.from }), ...flags } };
  return lying ? withHand(answered, lying) : withText({ ...answered, unplaced: win?.tile }, withTile({ hand, tile: win?.tile }));
}

/** @type {(entry: Entry, hand: Hand) => Entry} After a tap or a mend. */
export const withHand = ({ answers, unplaced }, hand) => ({ hand, typed: null, answers, unplaced });

/**
 * The sets that may have lain exposed, now that the stored winning tile is no longer marked.
 * @param {Entry} entry
 */
export function doubtfulSets({ hand, unplaced }) {
  if (!unplaced || sizeOf(hand) !== WINNING_SIZE || hand.tile === unplaced) return [];
  return setsWith(hand, unplaced).filter((tiles) => tiles.length === 3);
}

/**
 * @param {Entry} entry
 * @param {string[] | null} exposed Which of the doubtful sets was, if any.
 * @returns {Entry}
 */
export function withDoubtSettled(entry, exposed) {
  const hand = exposed ? add(withoutTiles(entry.hand, exposed), { tiles: exposed, exposed: true }) : entry.hand;
  return { ...entry, hand, unplaced: null };
}

/** @type {(hand: Hand) => boolean} */
export const isWon = (hand) => sizeOf(hand) === WINNING_SIZE && winningTile(hand) !== null;

/**
 * The flags that can be true of this hand under any rules.
 * @param {Entry} entry
 */
function possibleFlags({ hand, answers: { seat, source, heavenly, earthly, twofold } }) {
  const asDealt = !takenUp(hand).melds.length;
  const possible = {
    heavenly: asDealt && (seat ?? "E") === "E" && (source === "wall" || source === "loose"),
    earthly: asDealt && seat !== "E" && source === "discard",
    dealt_ready: asDealt,
    twofold: Boolean(twofold) && source === "loose", // few rules have it, so it is only kept
  };
  const last = source !== "robbed" && !(heavenly && possible.heavenly) && !(earthly && possible.earthly);
  return FLAGS.filter((flag) => ({ ...possible, last })[flag]);
}

/**
 * Without the server to tell which questions matter, a winner is asked all that could.
 * @param {Entry} entry
 * @returns {Question[]}
 */
export function questionsUnaided(entry) {
  if (entry.typed !== null || !isWon(entry.hand)) return [];
  const flags = possibleFlags(entry).map((name) => ({ name, answers: [{ answer: false }, { answer: true }] }));
  return [{ name: "source", answers: SOURCES.map((answer) => ({ answer })) }, ...flags];
}

/**
 * Null until it has been said where the tile came from.
 * @param {Entry} entry
 * @param {string | null} tile
 * @param {Answers | null} [counted] The answers that the server found possible.
 * @returns {Win | null}
 */
export function winOf(entry, tile, counted) {
  const { source } = entry.answers;
  if (!tile || !source || (counted && counted.source !== source)) return null;
  const flags = counted ? FLAGS.filter((flag) => counted[flag]) : possibleFlags(entry).filter((flag) => entry.answers[flag]);
  return { tile, from: String(source), ...Object.fromEntries(flags.map((flag) => [flag, true])) };
}

/**
 * The answers that a win does not hold, as far as they were asked for.
 * @param {Entry} entry
 * @param {boolean} won
 * @param {Question[]} [asked] Without them every answer is kept.
 * @returns {Facts}
 */
export function factsOf({ answers }, won, asked) {
  const counts = (/** @type {string} */ name) => name in answers && (asked?.some((question) => question.name === name) ?? true);
  return { ...(counts("claimed_kongs") && { claimed_kongs: String(answers.claimed_kongs) }), ...(!won && counts("dealt_ready") && answers.dealt_ready && { dealt_ready: true }) };
}

/**
 * Whether it lacks nothing for the server to score it later.
 * @param {Entry} entry
 * @param {boolean | null | undefined} winner
 */
export function isComplete(entry, winner) {
  const { hand, typed, answers } = entry;
  if (typed !== null || doubtfulSets(entry).length) return false;
  if (isWon(hand)) return winner !== false && Boolean(answers.source);
  return !winner && !winningTile(hand) && sizeOf(hand) < WINNING_SIZE;
}
