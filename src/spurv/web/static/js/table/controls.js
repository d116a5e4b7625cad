// What the player is asked, and the buttons that answer.

import { byId, fill, html } from "../dom.js";
import { groupNode, tileNode, tilesOf } from "../tiles.js";
import { words } from "../words.js";
import { HandView } from "./hand.js";
import { discardsShort } from "./mistakes.js";
import { spendPress } from "./presses.js";
import { sound } from "./sounds.js";
import { actionName, namesIn } from "./telling.js";

/** @typedef {import("./scene.js").Scene} Scene */

const COPIES = /** @type {Record<string, number>} */ ({ pung: 3, kong: 4 });
const OFFER_PROMPTS = /** @type {Record<string, string>} */ ({ add: "table.prompt.rob", robbable: "table.prompt.rob_concealed" });

export class Controls {
  hand = new HandView(
    () => {
      this.#doubted = "";
      this.#drawButtons();
    },
    (action) => !this.#scene || this.#scene.winning || discardsShort(this.#scene) || action in this.#scene.warnings || this.#choose(action),
  ).allowOrdering();
  /** Buttons that the page adds, such as for a hint. @type {HTMLElement[]} */
  extras = [];
  /** Where the tile last discarded stood. @type {DOMRect | undefined} */
  thrownFrom;
  /** @type {Scene | null} */
  #scene = null;
  /** An action that gives up a win or has a warning, and has been pressed once. */
  #doubted = "";
  #sent = false;
  #ticker = 0;
  #drawnAs = "";

  /** @param {(action: string) => boolean} send */
  constructor(send) {
    this.send = send;
  }

  /**
   * @param {Scene} scene
   * @param {HTMLElement[]} extras
   */
  draw(scene, extras) {
    const asked = scene.decision !== null && scene.decision !== this.#scene?.decision && scene.stage === "playing";
    if (scene.next_decision !== this.#scene?.next_decision) {
      this.#doubted = "";
      this.hand.select(null);
    }
    [this.#scene, this.extras, this.#sent] = [scene, extras, false];
    this.hand.draw(scene, scene.actions);
    this.#drawButtons();
    this.#drawClock(scene);
    if (asked && scene.offer) sound("asked");
    if (asked && !document.querySelector("dialog[open]")) this.#focusDefault(scene);
  }

  /** @param {string} action */
  #choose(action) {
    if (this.#sent) return;
    this.thrownFrom = this.hand.selected?.getBoundingClientRect();
    this.#sent = this.send(action);
  }

  /** @param {Scene} scene */
  #focusDefault({ winning, actions }) {
    const safe = winning ? "win" : ["pass", "check", "draw"].find((action) => actions.includes(action));
    const button = byId("actions").querySelector(`[data-action="${safe}"]`);
    if (button instanceof HTMLElement) button.focus();
    else this.hand.focus();
  }

  #drawButtons() {
    const scene = this.#scene;
    if (!scene) return;
    const selected = this.hand.selected?.dataset.action;
    const listed = scene.actions.filter((action) => action !== "continue" && (action === selected || !action.startsWith("discard")));
    const warning = scene.warnings[this.#doubted || (selected ?? "")];
    const prompt = warning ? words(`table.warning.${warning}`) : promptFor(scene, Boolean(selected));
    const waits = !warning && scene.waits.length > 0 && html("span", { class: "waits" }, html("span", {}, words("table.waits")), " ", groupNode(scene.waits.join("")));

    // A button that is replaced between a press and its release loses the press.
    const drawnAs = JSON.stringify([scene.next_decision, listed, this.#doubted, prompt, scene.waits, this.extras.map((node) => node.textContent)]);
    if (drawnAs === this.#drawnAs) return;
    this.#drawnAs = drawnAs;
    const offered = scene.decision !== null && scene.actions.includes("pass") && scene.offer?.tile;
    fill(byId("prompt"), offered ? tileNode(offered) : null, html("span", { class: warning && "warning" }, prompt), waits);
    fill(byId("actions"), listed.map((action) => this.#button(action, scene)), this.extras);
  }

  /**
   * @param {string} action
   * @param {Scene} scene
   */
  #button(action, scene) {
    const verb = action.split(" ")[0];
    const givesUpWin = scene.winning && verb !== "win";
    const warning = scene.warnings[action];
    const sure = !(givesUpWin || warning) || verb === "discard" || action === this.#doubted;
    const look = verb === "win" && scene.winning ? "gold win" : isMistake(verb, scene) ? "mistake" : verb === "pass" || givesUpWin || (warning && warning !== "binding") ? "" : "gold";
    const confirming = givesUpWin ? "table.give_up" : warning && (warning === "binding" ? "table.confirm_call" : "table.anyway");
    const label = confirming && sure ? words(confirming, { action: words(`names.action.${verb}`) }) : words(labelOf(verb, scene));
    const tiles = tilesOf(action).join("").repeat(COPIES[verb] ?? 1);
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.detail > 1) return; // the second half of a double click was meant for another button
      if (sure) return this.#choose(action);
      spendPress();
      this.#doubted = action;
      this.#drawButtons();
      /** @type {HTMLElement} */ (byId("actions").querySelector(`[data-action="${action}"]`)).focus();
    };
    const spoken = tiles && actionName(action).replace(words(`names.action.${verb}`), label);
    return html("button", { class: look, "data-action": action, "aria-label": spoken || null, onclick }, label, tiles && groupNode(tiles));
  }

  /** @param {Scene} scene */
  #drawClock({ seconds_left, clock }) {
    const node = byId("clock");
    clearInterval(this.#ticker);
    node.hidden = seconds_left === null;
    if (seconds_left === null) return;
    const end = performance.now() + 1000 * seconds_left;
    const tick = () => {
      const left = Math.max(0, (end - performance.now()) / 1000);
      node.textContent = words("table.seconds", { count: Math.ceil(left) });
      node.style.setProperty("--left", String(Math.min(1, left / clock)));
    };
    this.#ticker = setInterval(tick, 250);
    tick();
  }
}

/**
 * Mistakes are allowed only with `mistakes = true`, and their buttons stay in the background.
 * @param {string} verb
 * @param {Scene} scene
 */
function isMistake(verb, scene) {
  return ["win", "reach", "end"].includes(verb) || labelOf(verb, scene) !== `names.action.${verb}`;
}

/**
 * @param {string} verb
 * @param {Scene} scene
 */
function labelOf(verb, scene) {
  if (verb === "discard" && discardsShort(scene)) return "table.discard_short";
  if (verb === "draw" && scene.actions.includes("reach")) return "table.draw_out_of_turn";
  return verb === "draw" && scene.offer ? "table.draw_early" : `names.action.${verb}`;
}

/**
 * @param {Scene} scene
 * @param {boolean} selected
 */
function promptFor(scene, selected) {
  const { actions, offer, turn, player, caller } = scene;
  const names = namesIn(scene);
  if (scene.stage === "waiting" || scene.stage === "over") return "";
  if (player === null) return words("table.prompt.watching");
  if (scene.players[player].away) return words("table.prompt.away");
  if (scene.stage === "between") return scene.decision === null ? words("table.prompt.others") : "";
  if (scene.decision === null) return turn === null || turn === player || offer ? "" : words("table.prompt.turn_of", { name: names[turn] });
  if (caller !== null) return words("table.prompt.judge", { name: names[caller] });
  if (scene.winning) return words("table.prompt.winning");
  if (scene.drew_early) return words("table.prompt.early");
  if (offer) return words(OFFER_PROMPTS[offer.event] ?? "table.prompt.claim", { name: names[offer.player] });
  if (actions.includes("draw")) return words(selected ? "table.prompt.short" : "table.prompt.draw");
  return words(selected ? "table.prompt.confirm" : "table.prompt.discard");
}
