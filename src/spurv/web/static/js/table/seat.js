// One player's side of the table: who they are, and the tiles in front of them.

import { byId, fill, html } from "../dom.js";
import { groupNode, tileNode, tilesOf } from "../tiles.js";
import { signed, words } from "../words.js";
import { arrange, glide } from "./motion.js";
import { windDisc } from "./pieces.js";
import { concealedIn } from "./scene.js";

/**
 * A long name is cut short, but never the number that tells it from another.
 * @param {string} name
 */
function nameNode(name) {
  const [start, number] = name.split(/(?= (?:\(\d\)|\d)$)/);
  return html("span", { class: "name" }, html("bdi", {}, start), number && html("span", {}, number));
}

export class SeatView {
  #timer = 0;

  /** @param {number} place */
  constructor(place) {
    this.node = byId(`seat-${place}`);
    this.plate = html("div", { class: "plate" });
    this.rack = html("div", { class: "rack", role: "group" });
    this.shown = html("div", { class: "shown" });
    this.bubble = html("div", { class: "bubble", hidden: true, "aria-hidden": "true" });
    this.node.prepend(this.plate, this.rack, this.shown, this.bubble);
  }

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {number} player
   * @param {string} name
   * @param {DOMRect | undefined} claimedFrom Where a new meld's tile lay.
   */
  draw(scene, player, name, claimedFrom) {
    const { seat, held, melds, bonus, ready, fault, call, liable_to = [], away, open } = scene.players[player];
    this.node.setAttribute("aria-label", `${words(`names.wind.${seat}`)}: ${name}`);
    this.node.classList.toggle("on-turn", scene.turn === player);
    const total = scene.totals[player];
    fill(
      this.plate,
      windDisc(seat),
      nameNode(name || "…"),
      html("span", { class: "total" }, html("span", { class: "wind-name", "aria-hidden": "true" }, words(`names.wind.${seat}`)), signed(total)),
      html(
        "span",
        { class: "tags" },
        ready && html("span", { class: "tag stone" }, words("table.on_a_stone")),
        fault && html("span", { class: "tag" }, words(`table.${fault}`)),
        call && html("span", { class: call === "called" ? "tag stone" : "tag" }, words(`table.${call}`)),
        liable_to.map((winner) => html("span", { class: "tag" }, words("table.liable", { name: words(`names.wind.${scene.players[winner].seat}`) }))),
        away && html("span", { class: "tag" }, words("table.away")),
      ),
    );

    const hand = open ?? scene.result?.hands[player];
    const tiles = hand === undefined ? Array(held).fill("") : tilesOf(concealedIn(hand));
    this.rack.hidden = player === scene.player;
    this.rack.classList.toggle("open", hand !== undefined);
    this.rack.setAttribute("aria-label", words("table.held", { count: held }));
    arrange(this.rack, tiles, (tile) => (tile ? tileNode(tile) : html("i")));

    const { added } = arrange(this.shown, [...melds, ...tilesOf(bonus)], groupNode);
    for (const group of added) {
      group.classList.toggle("bonus", group.children.length === 1);
      if (group.children.length > 1) glide(group, claimedFrom);
    }
  }

  /** @param {string} call */
  say(call) {
    this.bubble.textContent = call;
    this.bubble.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.bubble.hidden = true), 1800);
  }
}
