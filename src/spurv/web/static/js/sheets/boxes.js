// A hand as the boxes that people fill in.

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./fields.js").View} View */

/** Two fields that answer one question. */
const SOURCE = ["giver", "drawn"];

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => canonical(one) === canonical(other);

/**
 * @param {unknown} value
 * @returns {string}
 */
function canonical(value) {
  if (!value || typeof value !== "object") return JSON.stringify(value === "" || value === false ? null : (value ?? null));
  const parts = Object.entries(value).map(([name, part]) => [name, canonical(part)]);
  return JSON.stringify(parts.filter(([, part]) => part !== "null").sort());
}

/** @type {(fields: Fields, names: string[]) => Fields} */
export const only = (fields, names) => Object.fromEntries(names.map((name) => [name, fields[name] ?? null]));

/** @type {(fields: Fields) => boolean} */
export const isBlank = (fields) => same(fields, {});

/** @type {(fields: Fields) => number | null} */
export const winnerOf = ({ outcome }) => (outcome?.kind === "won" ? outcome.player : null);

/** @type {(fields: Fields) => number[]} */
export const offendersOf = ({ outcome, fellow_offenders }) => (outcome?.kind === "false" ? [outcome.player, ...(fellow_offenders ?? [])] : []);

/**
 * The boxes once a player joins or leaves the false callers.
 * @param {Fields} fields
 * @param {number} player
 * @returns {Fields}
 */
export function withOffenderToggled(fields, player) {
  const before = offendersOf(fields);
  const [first, ...rest] = before.includes(player) ? before.filter((other) => other !== player) : [...before, player];
  return { outcome: first === undefined ? null : { kind: "false", player: first }, fellow_offenders: rest.length ? rest.sort() : null };
}

/**
 * Where only the winner scores, the winning tiles go with the mark, unless that player has an entry.
 * @param {Fields} fields
 * @param {number} winner
 * @param {View} view
 * @returns {Fields}
 */
export function withWinningTilesMoved(fields, winner, view) {
  const holder = view.seating.find((player) => player !== winner && fields[`entry${player}`]?.win);
  if (view.losers_score || holder === undefined) return {};
  return { [`entry${holder}`]: null, [`entry${winner}`]: fields[`entry${winner}`] ?? fields[`entry${holder}`] };
}

/**
 * The penalties that count, given how the hand ended.
 * @param {Fields} fields
 */
export function penaltiesOf(fields) {
  const counting = { pays_for_all: winnerOf(fields) !== null, fellow_offenders: offendersOf(fields).length > 1, misnamed: true };
  return Object.entries(counting).flatMap(([name, counts]) => (counts && fields[name] != null ? [name] : []));
}

/**
 * @param {Fields} one
 * @param {Fields} other
 */
export function differing(one, other) {
  const names = Object.keys({ ...one, ...other }).filter((name) => !same(one[name], other[name]));
  return names.some((name) => SOURCE.includes(name)) ? [...new Set([...names, ...SOURCE])] : names;
}

/**
 * The players whose score is still wanted.
 * @param {Fields} fields
 * @param {View} view
 */
export function unscored(fields, view) {
  if (fields.net || winnerOf(fields) === null) return [];
  return view.seating.filter((player) => {
    const { score, hand, size } = fields[`entry${player}`] ?? {};
    return ((view.losers_score && fields.pays_for_all == null) || player === winnerOf(fields)) && score == null && hand == null && size !== "long";
  });
}

/**
 * Where the winning tile came from: a player, the wall, or null if nobody has said.
 * @param {Fields} fields
 * @returns {number | "wall" | null}
 */
export function sourceOf(fields) {
  const win = fields[`entry${winnerOf(fields)}`]?.win;
  return fields.giver ?? ((win ? isSelfDrawn(win) : fields.drawn) ? "wall" : null);
}

/** @type {(win: {from: string}) => boolean} */
export const isSelfDrawn = (win) => win.from === "wall" || win.from === "loose";

/** @type {(fields: Fields, view: View) => boolean} */
export const lacksSource = (fields, view) => view.giver_pays && !fields.net && winnerOf(fields) !== null && sourceOf(fields) === null;

/**
 * Whether every question has an answer. Whether the hand can stand, the server says.
 * @type {(fields: Fields, view: View) => boolean}
 */
export const isComplete = (fields, view) => Boolean(fields.outcome || fields.net) && !unscored(fields, view).length && !lacksSource(fields, view);

/**
 * A saved hand that has no giver was won from the wall.
 * @type {(fields: Fields, view: View) => Fields}
 */
export const asAnswered = (fields, view) => (lacksSource(fields, view) ? { ...fields, drawn: true } : fields);
