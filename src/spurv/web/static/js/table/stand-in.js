// Says that a bot has played this browser's seat, until the player moves or closes the notice.

import { api, Refusal } from "../api.js";
import { byId } from "../dom.js";
import { watched } from "./bot-hands.js";
import { OwnMoves } from "./own-moves.js";
import { keepSeat, mySeats } from "./seats.js";

/** @typedef {import("./own-moves.js").Move} Move */

export class StandInNotice {
  #node = byId("stand-in");
  /** @type {import("./scene.js").Scene | null} */
  #scene = null;
  #lastSent = -1;

  /** @param {string} id The table. */
  constructor(id) {
    this.id = id;
    this.moves = new OwnMoves(() => mySeats()[id] ?? {}, (changes) => keepSeat(id, changes), (move) => this.#wasMade(move));
    byId("close-stand-in").onclick = () => {
      this.moves.acknowledge(this.#scene?.next_decision ?? 0);
      this.#draw();
    };
    addEventListener("storage", () => this.#draw()); // a move in another tab
  }

  /** @param {import("./scene.js").Scene} scene */
  follow(scene) {
    this.#scene = scene;
    if (scene.next_decision === null) return;
    if (mySeats()[this.id]) keepSeat(this.id, { watch: watched(scene, mySeats()[this.id].watch) });
    this.moves.follow(scene.next_decision, Date.now()).then(() => this.#draw(), () => {}); // the next view asks again
    this.#draw();
  }

  /** @param {Move} move */
  noteSent(move) {
    this.#lastSent = move.decision;
    this.moves.noteSent(move, Date.now());
    this.#draw();
  }

  noteTooLate() {
    this.moves.noteOverruled(this.#lastSent);
    this.#draw();
  }

  /**
   * A move that was made can be sent again to no effect, and any other is refused.
   * @param {Move} move
   */
  async #wasMade(move) {
    try {
      await api("POST", `/api/tables/${this.id}/actions`, { body: move, token: mySeats()[this.id]?.token });
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.code === "past_decision") return false;
      throw error;
    }
  }

  #draw() {
    const scene = this.#scene;
    if (scene?.player == null) return;
    const stillPlaying = scene.players[scene.player].away && !scene.over; // the prompt says so
    this.#node.hidden = stillPlaying || !this.moves.missedAny(scene.stood_in ?? 0); // not the moves from another device
  }
}
