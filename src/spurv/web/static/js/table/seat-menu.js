// What a player can do in the menu: pass by itself, set the pace, move the seat, and leave.

import { api, Refusal } from "../api.js";
import { removeDocument } from "../device/store.js";
import { byId, fill, html, toast } from "../dom.js";
import { qrCodeOf, worksOnlyHere } from "../moving/carrying.js";
import { fragmentOf } from "../moving/links.js";
import { countLater } from "../progress/uncounted.js";
import { shareBox } from "../share.js";
import { address, isOnDevice } from "../site.js";
import { words } from "../words.js";
import { keepSeat, mySeats } from "./seats.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** A list whose choice is stored with the table. */
class Setting {
  #stored = "";
  /** Arrow keys make choices quickly, and the last must arrive last. @type {Promise<unknown>} */
  #sending = Promise.resolve();
  #unanswered = 0;

  /**
   * @param {string} id
   * @param {(value: string) => Promise<unknown>} store
   */
  constructor(id, store) {
    this.list = byId(id, HTMLSelectElement);
    this.list.onchange = () => {
      const { value } = this.list;
      this.#unanswered++;
      this.#sending = this.#sending.then(() => store(value)).then(() => value, (error) => void toast(error)).then((stored) => {
        this.#unanswered--;
        this.show(stored ?? this.#stored);
      });
    };
  }

  /** @param {string} value */
  show(value) {
    this.#stored = value;
    if (!this.#unanswered && this.list.value !== value) this.list.value = value;
  }
}

export class SeatMenu {
  #passes = new Setting("passes", (passes) => this.#post("passes", { passes }));
  #pace = new Setting("pace", (pace) => this.#post("pace", { pace: Number(pace) }));

  /** @param {{id: string, link: string}} table */
  constructor({ id, link }) {
    this.id = id;
    this.link = link;
    /** This browser has asked to leave, so the seat's loss is no news. */
    this.leaving = false;
    byId("ask-leave").onclick = () => openFromMenu("leave");
    byId("move-seat").onclick = () => this.#showSeatLink().catch(toast);
    byId("seat-only-here").hidden = isOnDevice(id) || !worksOnlyHere(link);
    for (const button of ["confirm-leave", "leave-lobby"]) byId(button).onclick = () => this.#leave().catch(toast);
  }

  /** @param {Scene} scene */
  follow({ player, players, over, passes, pace, wall_hash, stage }) {
    const alone = players.filter((each) => !each.bot && !each.left).length === 1;
    byId("seat-settings").hidden = byId("ask-leave").hidden = player === null || over;
    byId("move-seat").hidden = player === null || isOnDevice(this.id);
    byId("pace-field").hidden = byId("leave-alone").hidden = !alone;
    byId("leave-others").hidden = alone;
    if (![...this.#pace.list.options].some((option) => option.value === String(pace))) {
      this.#pace.list.append(html("option", { value: pace }, words("table.seconds", { count: pace })));
    }
    this.#pace.show(String(pace));
    if (passes) this.#passes.show(passes);
    byId("menu-wall").hidden = !wall_hash || stage !== "playing";
    if (byId("wall-hash").textContent !== wall_hash) {
      fill(byId("wall-hash"), wall_hash);
      fill(byId("wall-hash-start"), wall_hash?.slice(0, 8));
    }
  }

  /**
   * @param {string} what
   * @param {object} body
   */
  #post(what, body) {
    return api("POST", `/api/tables/${this.id}/${what}`, { body, token: mySeats()[this.id]?.token });
  }

  async #showSeatLink() {
    const fragment = fragmentOf([[this.id, mySeats()[this.id]]]);
    fill(byId("seat-link"), shareBox(`${this.link}#${fragment}`, words("moving.seat_link")));
    openFromMenu("seat-moving");
    fill(byId("seat-code"), await qrCodeOf(`/t/${this.id}#${fragment}`));
  }

  async #leave() {
    await countLater(this.id);
    this.leaving = true;
    try {
      if (isOnDevice(this.id)) await removeDocument(this.id); // nobody else could ever open it
      else await this.#post("leave", { host_token: mySeats()[this.id]?.host });
    } catch (error) {
      this.leaving = error instanceof Refusal && error.code === "wrong_token"; // it was left already
      if (!this.leaving) throw error;
    }
    keepSeat(this.id, null);
    location.assign(address("/"));
  }
}

/** @param {string} id */
function openFromMenu(id) {
  byId("menu", HTMLDialogElement).close();
  byId(id, HTMLDialogElement).showModal();
}
