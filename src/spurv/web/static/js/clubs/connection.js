// Opens a club by the token in the address or one that is remembered, follows it, and changes it.

import { Live, Refusal, api, randomKey, request } from "../api.js";
import { saveAnswer } from "../device/downloads.js";
import { pageData, toast } from "../dom.js";
import { words } from "../words.js";
import { myClub, noteClub, rolesIn } from "./mine.js";

/** @typedef {Record<string, unknown> & {action: string}} Change */
/** @typedef {{number: number, made: {members: number[], evenings: number[], seasons: number[]}}} Done */
/** @typedef {{tokens: Record<import("./types.js").Role, string>, links: Record<import("./types.js").Role, string>}} Links */

const WRONG_LINK = 401;
/** Between two readings, so that a hall of phones does not swamp the server. */
const PAUSE_MS = 1000;

/** @type {{id: string, link: string, limits: Record<string, number>}} `link` is the site's address for other people. */
export const { id, link: site, limits } = pageData("club-data");

const tokenInAddress = () => /^#((?:[a-z0-9]{14}\.)?[0-9a-f]{40})$/.exec(location.hash)?.[1] ?? "";
export let token = tokenInAddress();

/** @type {(error: unknown) => boolean} */
const isWrongLink = (error) => error instanceof Refusal && error.status === WRONG_LINK;
/** @type {(error: unknown) => boolean} Whether asking again would get the same answer. */
export const isFinal = (error) => error instanceof Refusal && error.status >= 400 && error.status < 500 && error.status !== 429;

/** @type {(fields: Record<string, unknown>) => string} */
export function queryOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value != null);
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

/** @type {(path: string, query?: Record<string, unknown>) => Promise<any>} */
export const read = (path, query = {}) => api("GET", `/api/clubs/${id}${path}${queryOf(query)}`, { token });

/** @type {(path: string, body: unknown) => Promise<any>} */
export const post = (path, body) => api("POST", `/api/clubs/${id}${path}`, { body, token });

/** @param {Record<string, unknown>} query */
export const download = (query) => request("GET", `/api/clubs/${id}/file${queryOf(query)}`, { token }).then(saveAnswer).catch(toast);

/** @type {(path: string) => Promise<Element>} */
export async function qrCode(path) {
  const picture = await api("POST", `/clubs/${id}/qr`, { body: { path }, token });
  return new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
}

/** @param {string} working */
function useToken(working) {
  token = working;
  history.replaceState(history.state, "", `${location.search}#${token}`);
}

/**
 * The club, by the first link that still works. A table's link gives way to a remembered one.
 * @param {Record<string, unknown>} query
 * @returns {Promise<import("./types.js").Club>}
 */
export async function readClub(query) {
  const { replacing } = myClub(id);
  if (replacing) await replaceOwnLink(replacing).catch((error) => isFinal(error) || Promise.reject(error));
  const mine = myClub(id);
  const remembered = rolesIn(mine).map((role) => String(mine.tokens[role]));
  const tried = [...new Set(token.includes(".") ? [...remembered, token] : [token, ...remembered])].filter(Boolean);
  for (const each of tried) {
    try {
      const club = await api("GET", `/api/clubs/${id}${queryOf(query)}`, { token: each });
      if (each !== token && tried[0] === token) toast(words("clubs.link.other_used"));
      if (each !== tokenInAddress()) useToken(each);
      if (mine.name !== club.name || mine.tokens[/** @type {"read"} */ (club.role)] !== each) noteClub(id, { name: club.name, tokens: { [club.role]: each } });
      return club;
    } catch (error) {
      if (!isWrongLink(error) || each === tried.at(-1)) throw error;
    }
  }
  throw new Refusal(WRONG_LINK, { code: "no_link", message: words("clubs.link.needed") });
}

/**
 * The key is remembered until the answer comes, so that a lost one cannot lock the organiser out.
 * @param {string} key
 * @returns {Promise<Links>}
 */
export async function replaceOwnLink(key) {
  const old = myClub(id).tokens.organise;
  noteClub(id, { replacing: key });
  try {
    const links = await api("POST", `/api/clubs/${id}/links`, { body: { role: "organise", key }, token: old });
    noteClub(id, { replacing: undefined, tokens: links.tokens });
    if (token === old) useToken(links.tokens.organise);
    return links;
  } catch (error) {
    if (isFinal(error)) noteClub(id, { replacing: undefined });
    throw error;
  }
}

/** @type {Map<string, string>} The keys of the changes that have had no answer. */
const unanswered = new Map();
/** @type {() => Promise<void>} */
let show = async () => {};
let showing = Promise.resolve();

/** Resolves once the page shows the club as it is now. */
export const refresh = () => (showing = showing.then(show));

/**
 * A change that is sent again, by a second tap or after a lost answer, acts once.
 * @param {Change} change
 * @param {number} seen The club's number when its author began.
 * @returns {Promise<Done>}
 */
export async function send(change, seen) {
  const text = JSON.stringify(change);
  unanswered.set(text, unanswered.get(text) ?? randomKey());
  const done = await post("/changes", { key: unanswered.get(text), seen, ...change }).catch(async (error) => {
    if (isFinal(error)) await refresh().then(() => unanswered.delete(text));
    throw error;
  });
  await refresh();
  unanswered.delete(text);
  return done;
}

/**
 * Draws the page now, and again whenever the club or one of its sheets has changed.
 * @param {() => Promise<void>} draw
 * @param {(trouble: unknown) => void} onTrouble It is given null once all is well.
 */
export function follow(draw, onTrouble) {
  let [isDue, isPausing] = [false, false];
  show = () => draw().then(() => onTrouble(null), (error) => {
    onTrouble(error);
    if (!isFinal(error)) soon();
  });

  async function soon() {
    isDue = true;
    if (isPausing) return;
    for (isPausing = true; isDue; ) {
      isDue = false;
      await refresh();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    isPausing = false;
  }

  new Live(`/api/clubs/${id}/live`, () => "", soon, (isOpen) => isOpen || soon());
  addEventListener("hashchange", () => (location.hash === "#main" ? useToken(token) : tokenInAddress() === token || location.reload()));
  soon();
}
