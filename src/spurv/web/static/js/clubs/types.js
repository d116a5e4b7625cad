// What the server tells of a club. spurv/present/clubs/ makes it.

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {"organise" | "score" | "read"} Role */
/** @typedef {"total" | "mean" | "points" | "firsts" | "wins"} Measure */
/** @typedef {{by: Measure, tie_breaks: Measure[], points: number[], least_games: number}} Ranking */
/** @typedef {{id: number, name: string, guest: boolean, retired: boolean, merged_into: number | null}} Member */
/** @typedef {{id: number, name: string, ranking: Ranking}} Season */
/** @typedef {{id: number, season: number, date: string, name: string, in_season: boolean, tournament: boolean}} About An evening. */
/** @typedef {{member: number, name: string}} Person */
/** @typedef {{sheet: string, names: string[], hands: number, known: boolean}} Stray A sheet that does not count. */
/**
 * @typedef {object} Club
 * @property {number} number
 * @property {Role} role
 * @property {string} name
 * @property {string} rules
 * @property {Member[]} members
 * @property {Season[]} seasons
 * @property {number} season
 * @property {(About & {tables: number, tables_in: number, tables_closed: number})[]} evenings
 * @property {{number: number, action: string, names: string[]} | null} [undo]
 * @property {Stray[]} [strays]
 * @property {(About & {round: number})[]} [changed_since_closing] An added sheet has round 0.
 */
/** @typedef {Person & Record<Measure, number> & {place: number | null, guest: boolean, games: number, hands: number, penalty_total: number, penalty_points: number}} Standing */
/** @typedef {{ranking: Ranking & {points_of_three: number[]}, standings: Standing[]}} Ranked */
/** @typedef {{seconds_left: number, running: boolean}} Clock */
/** @typedef {Person & {id: number, total: number, points: number, reason: string}} Penalty */
/**
 * @typedef {object} Table
 * @property {string} sheet
 * @property {string} [token]
 * @property {number} number
 * @property {{member: number | null, name: string, wind: string | null, total: number | null, on_sheet: string | null}[]} players
 * @property {number} hands
 * @property {boolean} closed
 * @property {{hands: number, totals: number[]} | null} since_closing
 */
/** @typedef {{number: number, tables: Table[], resting: Person[]}} Round */
/** @typedef {About & Ranked & {club: string, minutes: number, present: number[], threes: boolean, playing: number, clock: Clock | null, rounds: Round[], added: Table[], penalties: Penalty[]}} Evening */
/** @typedef {Person & {evening: About, sheet: string}} Where */
/**
 * @typedef {object} Records
 * @property {{by: Measure, names: string[], after_each_evening: number[][]}} chart
 * @property {(Where & {score: number, number: number, tiles: string})[]} best_hands
 * @property {(Where & {total: number})[]} best_games
 */
/** @typedef {Person & Records & {standing: Standing | null, places: number[], sheets: (Where & {with: string[], hands: number, total: number})[], penalties: Penalty[]}} MemberPage */

export {};
