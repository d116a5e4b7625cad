// Keeps the drill's tally in this browser.

import { byId } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { words } from "../words.js";

/** @typedef {{right: number, tried: number, streak: number, seen: string[]}} Tally */

/** @type {Tally} */
const NO_TALLY = { right: 0, tried: 0, streak: 0, seen: [] };
const HANDS_REMEMBERED = 200;

let tally = NO_TALLY;

/** @param {Tally} changed */
function keep(changed) {
  tally = changed;
  remember("drill", tally);
  byId("tally").textContent = tally.tried ? words("guide.drill.tally", tally) : "";
  byId("reset").hidden = !tally.tried;
}

/** Only the first answer to a hand counts, so that reloading or going back changes nothing. */
function withThisHand() {
  tally = { ...tally, ...recall("drill", tally) }; // another tab may have added to it
  const { verdict, hand } = document.getElementById("verdict")?.dataset ?? {};
  if (!hand || tally.seen.includes(hand)) return tally;
  const right = verdict === "right";
  return {
    right: tally.right + Number(right),
    tried: tally.tried + 1,
    streak: right ? tally.streak + 1 : 0,
    seen: [hand, ...tally.seen].slice(0, HANDS_REMEMBERED),
  };
}

keep(withThisHand());
addEventListener("pageshow", () => keep(withThisHand()));
byId("reset").addEventListener("click", () => keep({ ...NO_TALLY, seen: tally.seen }));
