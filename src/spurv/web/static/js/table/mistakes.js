// What the table says of the mistakes of C30-C34. It touches no DOM.

/** @typedef {import("./scene.js").Scene} Scene */

const MISTAKES = ["put_back", "reach", "stray", "short", "long", "caught"];
const MOST_TOLD = 2;

/**
 * Whether a discard now would leave the hand a tile short (C32).
 * @param {Pick<Scene, "actions">} scene
 */
export function discardsShort({ actions }) {
  return actions.includes("draw") && actions.some((action) => action.startsWith("discard"));
}

/**
 * The mistakes since the viewer's own last discard, so that quick bots cannot hurry one past them.
 * @param {Pick<Scene, "events" | "player" | "result">} scene
 */
export function recentMistakes({ events, player, result }) {
  if (result) return [];
  const since = events.findLastIndex((each) => each.event === "discard" && each.player === player);
  const mistakes = events.slice(since + 1).filter(({ event }) => MISTAKES.includes(event));
  const falseCall = mistakes.findLast(({ event }) => event === "caught");
  const latest = mistakes.slice(-MOST_TOLD);
  return !falseCall || latest.includes(falseCall) ? latest : [falseCall, ...latest.slice(1)];
}
