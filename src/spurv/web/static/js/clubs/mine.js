// The clubs that this browser has opened, so that a lost link is not a lost club.

import { recall, remember } from "../preferences.js";

/**
 * @typedef {object} Mine
 * @property {string} id
 * @property {string} name
 * @property {Partial<Record<import("./types.js").Role, string>>} tokens
 * @property {string} [replacing] The key of a request for a new organiser's link, until it is answered.
 */

const STORED_AS = "clubs.v1";
const ROLES = /** @type {const} */ (["organise", "score", "read"]);

/** @returns {Mine[]} The last opened first. */
export const myClubs = () => recall(STORED_AS, []);

/** @type {(id: string) => Mine} */
export const myClub = (id) => myClubs().find((club) => club.id === id) ?? { id, name: "", tokens: {} };

/** @type {(club: Mine) => import("./types.js").Role[]} The one that may do most comes first. */
export const rolesIn = ({ tokens }) => ROLES.filter((role) => tokens[role]);

/** @type {(id: string, news: Partial<Mine>) => void} */
export function noteClub(id, news) {
  const known = myClub(id);
  const club = { ...known, ...news, tokens: { ...known.tokens, ...news.tokens } };
  remember(STORED_AS, [club, ...myClubs().filter((each) => each.id !== id)]);
}
