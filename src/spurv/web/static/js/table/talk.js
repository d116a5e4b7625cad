// Set phrases: the buttons that say them, and the bubbles that show them.

import { byId, fill, html, toast } from "../dom.js";
import { recall } from "../preferences.js";
import { words } from "../words.js";
import { placeOf } from "./scene.js";
import { namesIn } from "./telling.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {{said: string, by: number}} Remark */

const SHOWN_MILLISECONDS = 4000;

/** @param {Scene} scene */
function hasCompany({ players }) {
  return players.filter((player) => !player.bot && !player.left).length > 1;
}

export class Talk {
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Map<Element, number>} */
  #timers = new Map();

  /**
   * @param {string[]} phrases
   * @param {(phrase: string) => Promise<unknown>} say
   */
  constructor(phrases, say) {
    this.phrases = phrases;
    this.say = say;
    fill(byId("menu-phrases"), this.#buttons());
  }

  /** @param {Scene} scene */
  follow(scene) {
    this.#scene = scene;
    byId("hear-field").hidden = !hasCompany(scene);
    byId("menu-phrases").hidden = !this.#maySpeak();
  }

  /** @param {Element} result */
  addButtonsTo(result) {
    if (this.#maySpeak()) result.querySelector(".result-body")?.append(this.#buttons());
  }

  /** @param {Remark} remark */
  hear({ said, by }) {
    const scene = this.#scene;
    if (!scene || !this.phrases.includes(said) || (by !== scene.player && !recall("hear-phrases", true))) return;
    const phrase = words(`controls.phrase.${said}`);
    const sentence = words("controls.says", { name: namesIn(scene)[by], phrase });
    if (document.querySelector("dialog[open]")) return toast(sentence); // it covers the seats
    fill(byId("heard"), html("span", {}, sentence));
    const bubble = byId(`seat-${placeOf(scene, scene.players[by].seat)}`).querySelector(".says");
    if (!bubble) return;
    fill(bubble, phrase);
    clearTimeout(this.#timers.get(bubble));
    this.#timers.set(bubble, setTimeout(() => fill(bubble), SHOWN_MILLISECONDS));
  }

  #maySpeak() {
    return this.#scene !== null && this.#scene.player !== null && hasCompany(this.#scene);
  }

  #buttons() {
    const press = (/** @type {string} */ phrase) => {
      byId("menu", HTMLDialogElement).close();
      this.say(phrase).catch(toast);
    };
    const buttons = this.phrases.map((phrase) => html("button", { type: "button", onclick: () => press(phrase) }, words(`controls.phrase.${phrase}`)));
    return html("div", { class: "phrases", role: "group", "aria-label": words("controls.say") }, buttons);
  }
}
