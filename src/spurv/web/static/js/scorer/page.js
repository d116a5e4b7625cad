// The scorer's own page, whose address holds the hand.

import { byId, fill } from "../dom.js";
import { queryOf, setAddress } from "../house/address.js";
import { pointHouseLink } from "../house/picker.js";
import { shareBox } from "../share.js";
import { words } from "../words.js";
import { entryOf, fieldsOf } from "./address.js";
import { ignoreStrayTaps } from "./double-taps.js";
import { mountScorer } from "./scorer.js";

const rules = byId("rules", HTMLSelectElement);

/** @param {import("./entry.js").Entry} first */
const mount = (first) => mountScorer(byId("scorer"), { rules: rules.value, first, onChange: follow });
let latest = entryOf(new URLSearchParams(location.search));

/** @type {(change: import("./scorer.js").Change, progress: import("./scorer.js").Progress) => void} */
function follow(_, { entry }) {
  latest = entry;
  const fields = { ...fieldsOf(entry), rules: rules.value };
  setAddress(fields);
  pointHouseLink();
  const box = shareBox(`${byId("share").dataset.page}?${queryOf(fields)}`, words("scorer.link"));
  box.querySelector("input")?.setAttribute("id", "hand-link");
  fill(byId("share"), box);
}

rules.addEventListener("change", () => mount(latest));
ignoreStrayTaps();
mount(latest);
