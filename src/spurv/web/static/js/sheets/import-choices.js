// What somebody has said about a file that is being imported.

/**
 * @typedef {object} Choices
 * @property {string} rules
 * @property {string} [tab]
 * @property {string} [players_in]
 * @property {Record<string, string>} columns Roles, by the column's letter.
 * @property {Record<string, string>} rows Roles, by the row's number.
 */

const PLAYERS_ROLES = ["score", "net", "running"];

/** @type {(rules: string) => Choices} */
export const noChoices = (rules) => ({ rules, columns: {}, rows: {} });

/**
 * All the players' columns hold the same, so a change to one of them changes those chosen before.
 * @type {(choices: Choices, label: string, role: string) => Choices}
 */
export function withColumn(choices, label, role) {
  const follows = (/** @type {string} */ old) => PLAYERS_ROLES.includes(old) && PLAYERS_ROLES.includes(role);
  const earlier = Object.entries(choices.columns).map(([at, old]) => [at, follows(old) ? role : old]);
  return { ...choices, columns: { ...Object.fromEntries(earlier), [label]: role } };
}

/**
 * No role leaves the row to the reader again.
 * @type {(choices: Choices, label: string, role: string) => Choices}
 */
export function withRow(choices, label, role) {
  const rows = Object.entries({ ...choices.rows, [label]: role }).filter(([, each]) => each);
  return { ...choices, rows: Object.fromEntries(rows) };
}

/**
 * Letters and numbers mean other cells in another tab, or the other way round.
 * @type {(choices: Choices, layout: {tab?: string, players_in?: string}) => Choices}
 */
export const withLayout = (choices, layout) => ({ ...noChoices(choices.rules), tab: choices.tab, ...layout });

/** @param {Choices} choices */
export function queryOf({ rules, tab, players_in, columns, rows }) {
  const query = new URLSearchParams({ rules, ...(tab && { tab }), ...(players_in && { players_in }) });
  for (const [label, role] of Object.entries(columns)) query.append("column", `${label}=${role}`);
  for (const [label, role] of Object.entries(rows)) query.append("row", `${label}=${role}`);
  return String(query);
}
