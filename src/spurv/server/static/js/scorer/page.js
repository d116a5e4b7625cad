// The scorer's own page, whose address holds the hand.

import { byId, fill } from "../dom.js";
import { queryOf, setAddress } from "../house/address.js";
import { pointHouseLink } from "../house/picker.js";
import { shareBox } from "../share.js";
import { words } from "../words.js";
import { FLAGS, mountScorer } from "./scorer.js";

const rules = byId("rules", HTMLSelectElement);

function mountFromAddress() {
  const query = new URLSearchParams(location.search);
  const flags = FLAGS.map((flag) => [flag, /^(1|true|yes|on)$/i.test(query.get(flag) ?? "")]);
  const drawn = query.has("heavenly") ? "wall" : "discard";
  mountScorer(byId("scorer"), {
    rules: rules.value,
    hand: query.get("hand"),
    win: { tile: query.get("win"), from: query.get("from") || drawn, ...Object.fromEntries(flags) },
    winds: { seat: query.get("seat") ?? "E", round: query.get("round") ?? "E" },
    onChange: follow,
  });
}

/** @type {(change: import("./scorer.js").Change, entered: import("./scorer.js").Entered) => void} */
function follow({ win }, { hand, tile, seat, round }) {
  const flags = Object.fromEntries(FLAGS.map((flag) => [flag, win?.[flag] ? "1" : null]));
  const fields = { hand, win: tile, from: win?.from, ...flags, seat, round, rules: rules.value };
  setAddress(fields);
  pointHouseLink();
  const box = shareBox(`${byId("share").dataset.page}?${queryOf(fields)}`, words("scorer.link"));
  box.querySelector("input")?.setAttribute("id", "hand-link");
  fill(byId("share"), box);
}

rules.addEventListener("change", mountFromAddress);
mountFromAddress();
