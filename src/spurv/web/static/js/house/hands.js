// The list of special hands in the form for house rules.

import { api } from "../api.js";
import { byId, fill, html, pageData, toast } from "../dom.js";
import { groupNode } from "../tiles.js";
import { words } from "../words.js";

/**
 * @typedef {object} Listed
 * @property {string} key
 * @property {string} title
 * @property {"club" | "book" | "changed" | "removed"} origin
 * @property {string} example
 * @property {string} worth
 * @property {Record<string, string | number>} fields
 */

/** @type {Listed[]} */
const hands = pageData("listed-hands");

/** @param {string} notation */
export const handNode = (notation) => html("span", { class: "whole-hand" }, notation.split(" ").map(groupNode));

/** Those that differ from the book. */
export const ownHands = hands.filter((hand) => hand.origin !== "book");

/**
 * @param {() => string} soundRules Those in the form, or empty while one of its fields is wrong.
 * @param {(rules: string) => void} onChange
 */
export function listHands(soundRules, onChange) {
  const editor = import("./editor.js"); // the form need not wait for the keypad

  /** @type {(action: string, hand: Listed | null) => Promise<void>} */
  async function act(action, hand) {
    const rules = soundRules();
    if (!rules) return;
    if (action === "edit") return (await editor).openEditor(hand, rules, onChange);
    const body = { action, rules, key: hand?.key };
    const answer = await api("POST", "/house/hand", { body }).catch((refusal) => ({ problem: refusal.message }));
    if (answer.problem) toast(answer.problem);
    else onChange(answer.rules);
  }

  /** @param {Listed} hand */
  function item(hand) {
    const actions = { club: ["edit", "remove"], book: ["edit", "remove"], changed: ["edit", "restore"], removed: ["restore"] }[hand.origin];
    const buttons = actions.map((action) => {
      const label = words(`house.hand.${action}`);
      return html("button", { type: "button", "aria-label": `${label}: ${hand.title}`, onclick: () => act(action, hand) }, label);
    });
    const removed = hand.origin === "removed";
    const worth = html("span", { class: "small muted" }, removed ? words("house.hand.origin.removed") : hand.worth);
    return html("li", {}, html("b", {}, hand.title), !removed && handNode(hand.example), html("div", {}, worth, buttons));
  }

  const inBook = hands.filter((hand) => hand.origin === "book");
  fill(byId("own-hands"), ownHands.map(item));
  byId("book-hands").hidden = !inBook.length;
  byId("book-hands").addEventListener("toggle", () => fill(byId("book-list"), inBook.map(item)), { once: true });
  byId("add-hand").addEventListener("click", () => act("edit", null));
  if (location.hash === "#hands") byId("add-hand").focus();
}
