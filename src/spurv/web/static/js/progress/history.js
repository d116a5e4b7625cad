// The hands that this browser has counted, and its puzzles. It touches no DOM.

/** @typedef {[score: number | null, gave: 0 | 1, lost: number, byBot?: 1]} Hand The score is null unless the hand was won. */
/** @typedef {{since: number, rules: string, usualRivals: boolean, hands: Record<number, Hand>}} Game Its hands are by number, so that two copies can be joined. */
/** @typedef {{record: string, player: number}} Puzzle */
/**
 * @typedef {object} Progress
 * @property {number} version
 * @property {Record<string, Game>} games By table.
 * @property {string[]} closed The tables that have no more hands to count.
 * @property {Puzzle[]} puzzles In the order that they come back.
 */

export const VERSION = 1;
export const MOST_PUZZLES = 200;

/** @returns {Progress} */
export function noProgress() {
  return { version: VERSION, games: {}, closed: [], puzzles: [] };
}

/**
 * @param {Progress} progress
 * @param {string} table
 */
export function leaveOut({ closed }, table) {
  if (!closed.includes(table)) closed.push(table);
}

/**
 * A hand that another tab has counted meanwhile is passed over.
 * @param {Progress} progress
 * @param {{table: string, since: number, hand: number, byBot?: boolean}} place
 * @param {{rules: string, usual_rivals: boolean, figures: {score: number | null, gave: boolean, lost: number}, mistakes: {puzzle: Puzzle}[]}} judged
 */
export function addHand(progress, { table, since, hand, byBot }, { rules, usual_rivals, figures, mistakes }) {
  const game = (progress.games[table] ??= { since, rules, usualRivals: usual_rivals, hands: {} });
  if (hand in game.hands) return;
  game.hands[hand] = [figures.score, figures.gave ? 1 : 0, figures.lost];
  if (byBot) game.hands[hand][3] = 1;
  else for (const { puzzle } of mistakes) comeBack(progress, puzzle);
}

/**
 * Puts a puzzle last in the queue. A full queue drops its first.
 * @param {Progress} progress
 * @param {Puzzle} puzzle
 */
export function comeBack(progress, puzzle) {
  solve(progress, puzzle);
  progress.puzzles = [...progress.puzzles, { record: puzzle.record, player: puzzle.player }].slice(-MOST_PUZZLES);
}

/**
 * @param {Progress} progress
 * @param {Puzzle} puzzle
 */
export function solve(progress, { record, player }) {
  progress.puzzles = progress.puzzles.filter((kept) => kept.record !== record || kept.player !== player);
}

/**
 * One's own hands under each set of rules, in the order played. The rules played last come first.
 * @param {Progress} progress
 */
export function byRules({ games }) {
  /** @type {Map<string, {hands: Hand[], againstOthers: number, byBots: number}>} */
  const groups = new Map();
  for (const game of Object.values(games).sort((one, other) => other.since - one.since)) {
    const { hands, againstOthers, byBots } = groups.get(game.rules) ?? { hands: [], againstOthers: 0, byBots: 0 };
    const all = Object.values(game.hands);
    const played = all.filter(([, , , byBot]) => !byBot);
    groups.set(game.rules, { hands: [...played, ...hands], againstOthers: againstOthers + (game.usualRivals ? 0 : played.length), byBots: byBots + all.length - played.length });
  }
  return groups;
}
