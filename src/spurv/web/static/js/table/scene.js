// The shape of a view, as the server sends it. `docs/http.md` describes the fields.

/**
 * @typedef {object} Player
 * @property {string} seat
 * @property {number} held
 * @property {string[]} melds
 * @property {string} bonus
 * @property {string[]} discards
 * @property {boolean} ready
 * @property {"called" | "barred" | null} [call] How their original call stands.
 * @property {number[]} [liable_to] Whose win they would pay for alone.
 * @property {"short" | "long" | null} fault
 * @property {string | null} name
 * @property {string | null} [bot]
 * @property {number} [chair]
 * @property {boolean} [away]
 * @property {boolean} [continued]
 * @property {boolean} [awaited]
 * @property {boolean} [left]
 * @property {string} [open] The hand, where a replay shows it.
 */

/** @typedef {{event: string, player: number, tile?: string, meld?: string}} GameEvent */

/** @typedef {[payer: number, payee: number, amount: number]} Payment */

/**
 * @typedef {object} Result
 * @property {number | null} winner
 * @property {number | null} giver
 * @property {number | null} offender
 * @property {{tile: string, from: string, heavenly?: boolean} | null} win
 * @property {string[]} hands
 * @property {import("../score-lines.js").Score[]} details
 * @property {number[]} net
 * @property {Payment[] | null} debts
 * @property {string} debts_rule
 * @property {number | null} doubled
 * @property {boolean} giver_doubles
 * @property {number} [pays_for_all]
 * @property {number[]} [fellow_offenders]
 * @property {Payment[]} payments
 * @property {string} told The key of its sentence for an onlooker.
 * @property {string[]} told_to The same for each player.
 */

/**
 * @typedef {object} Scene
 * @property {"waiting" | "playing" | "between" | "over"} stage
 * @property {number | null} player
 * @property {boolean} [onlooker] In a replay, that player is not the reader.
 * @property {string | null} hand
 * @property {string | null} drawn
 * @property {boolean} drew_early
 * @property {string[]} waits
 * @property {boolean} winning
 * @property {Record<string, "dangerous" | "barring" | "binding">} warnings By action.
 * @property {string[]} actions
 * @property {number | null} decision
 * @property {number | null} next_decision
 * @property {number | null} seconds_left
 * @property {number} clock
 * @property {boolean} hints
 * @property {{extends: string}} rules
 * @property {boolean} losers_score
 * @property {number} hand_number
 * @property {string} round
 * @property {number[]} totals
 * @property {number[]} places
 * @property {number[][]} history
 * @property {boolean} over
 * @property {boolean} [cut_short]
 * @property {number[][]} dice
 * @property {(number[] | null)[][]} throws
 * @property {{sides: Record<string, string>, side: string, stack: number, lifted: boolean}} wall
 * @property {number} tiles_left
 * @property {number | null} turn
 * @property {GameEvent | null} offer
 * @property {number | null} last_discard
 * @property {number | null} caller
 * @property {Player[]} players
 * @property {GameEvent[]} events The latest ones.
 * @property {(string | null)[]} told The name of each one's sentence.
 * @property {number} event_count
 * @property {Result | null} result
 * @property {string | null} rematch
 * @property {number} pace
 * @property {string} [passes]
 * @property {number} [stood_in]
 * @property {boolean} [host_left]
 * @property {boolean} [abandoned]
 * @property {string | null} [wall_hash]
 * @property {import("./wall-verdict.js").Proof | null} [wall_proof]
 */

const WINDS = "ESWN";

/**
 * Where a wind sits as the viewer sees it: 0 below, 1 on the right, 2 opposite, 3 on the left.
 * @param {Scene} scene
 * @param {string} wind
 */
export function placeOf(scene, wind) {
  return (WINDS.indexOf(wind) - WINDS.indexOf(scene.players[scene.player ?? 0].seat) + 4) % 4;
}

/** @param {string} wind */
export function windTile(wind) {
  return `${WINDS.indexOf(wind) + 1}z`;
}

/**
 * The notation of a hand's concealed tiles.
 * @param {string} hand
 */
export function concealedIn(hand) {
  return hand.replace(/\[.*?\]|\(.*?\)|\d+f/g, "");
}

/**
 * The events that came since an earlier scene.
 * @param {Scene} scene
 * @param {Scene | null} before
 */
export function eventsSince(scene, before) {
  if (before?.hand_number !== scene.hand_number) return scene.events;
  const count = scene.event_count - before.event_count - Number(Boolean(scene.result && !before.result));
  return count > 0 ? scene.events.slice(-count) : [];
}
