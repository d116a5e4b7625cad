// The questions about a hand. The first that must be answered stays in sight.

import { html } from "../dom.js";
import { groupNode, tileName, tilesOf } from "../tiles.js";
import { words } from "../words.js";

/** @typedef {import("./entry.js").Answers} Answers */

/** @type {(name: string, open: boolean, buttons: HTMLElement[]) => HTMLElement} */
const choice = (name, open, buttons) =>
  html(
    "div",
    { class: open ? "question open" : "question", role: "group", "aria-label": words(`scorer.question.${name}`) },
    html("span", { "aria-hidden": "true" }, words(`scorer.question.${name}`)),
    html("div", { class: "answers" }, buttons),
  );

/**
 * @param {import("./entry.js").Question[]} questions
 * @param {Answers} given
 * @param {string | undefined} open
 * @param {(name: string, answer: string | boolean) => void} onAnswer
 */
export function questionsNode(questions, given, open, onAnswer) {
  /** @type {(name: string, answer: string | boolean, label: string) => HTMLElement} */
  const button = (name, answer, label) => {
    const isFlag = typeof answer === "boolean";
    const state = isFlag ? { role: "checkbox", "aria-checked": String(!answer) } : { "aria-pressed": String(given[name] === answer) };
    return html("button", { type: "button", "data-key": isFlag ? name : `${name}=${answer}`, ...state, onclick: () => onAnswer(name, answer) }, label);
  };
  const nodes = questions.map(({ name, answers }) => {
    if (typeof answers[0].answer === "boolean") return button(name, !given[name], words(`scorer.question.${name}`));
    if (name === "claimed_kongs") return choice(name, name === open, answers.map(({ answer }) => button(name, answer, tilesOf(String(answer)).map(tileName).join(" + ") || words("scorer.question.no_kong"))));
    const names = name === "source" ? "scorer.source" : "names.wind";
    return choice(name, name === open, answers.map(({ answer }) => button(name, answer, words(`${names}.${answer}`))));
  });
  return nodes.length ? html("div", { class: "questions" }, nodes) : null;
}

/**
 * @param {string[][]} sets
 * @param {(exposed: string[] | null) => void} onAnswer
 */
export function doubtNode(sets, onAnswer) {
  const exposed = sets.map((tiles) => {
    const attributes = { "data-key": `set=${tiles.join("")}`, "aria-label": `${words("scorer.exposed")}: ${tiles.map(tileName).join(", ")}` };
    return html("button", { type: "button", ...attributes, onclick: () => onAnswer(tiles) }, groupNode(tiles.join("")), words("scorer.exposed"));
  });
  const concealed = html("button", { type: "button", "data-key": "set=concealed", onclick: () => onAnswer(null) }, words("scorer.concealed"));
  return sets.length ? choice("set", true, [...exposed, concealed]) : null;
}
