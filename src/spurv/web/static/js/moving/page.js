// Gives this browser's games to another device, or takes in another's.

import { byId, fill, html, pageData, toast } from "../dom.js";
import { shareBox } from "../share.js";
import { mySeats } from "../table/seats.js";
import { words } from "../words.js";
import { qrCodeOf, takeSeatsFromAddress, worksOnlyHere } from "./carrying.js";
import { fragmentOf, fragmentsForCodes, movable } from "./links.js";

/** @type {string} */
const link = pageData("move-link");

function arrive() {
  const outcome = takeSeatsFromAddress();
  const entries = movable(mySeats());
  byId("arrived").hidden = !outcome;
  byId("giving").hidden = Boolean(outcome);
  byId("show-link").hidden = entries.length === 0;
  byId("movable").textContent = entries.length ? words("moving.movable", { count: entries.length }) : words("moving.none");
  if (!outcome) return;
  const counts = /** @type {const} */ (["added", "known", "clashing"]).filter((kind) => outcome[kind] > 0);
  const lines = counts.map((kind) => html("p", {}, words(`moving.${kind}`, { count: outcome[kind] })));
  fill(byId("outcome"), lines, outcome.damaged && html("p", { class: "notice error" }, words("moving.damaged")));
}

/**
 * @param {string[]} fragments
 * @param {number} part
 */
async function showCode(fragments, part) {
  fill(byId("code"), await qrCodeOf(`/move#${fragments[part]}`));
  byId("parts").hidden = fragments.length === 1;
  byId("part").textContent = words("moving.part", { number: part + 1, parts: fragments.length });
  byId("next-code").onclick = () => showCode(fragments, (part + 1) % fragments.length).catch(toast);
}

byId("show-link").onclick = () => {
  const entries = movable(mySeats());
  fill(byId("whole-link"), shareBox(`${link}#${fragmentOf(entries)}`, words("moving.link")));
  byId("shown").hidden = false;
  byId("show-link").hidden = true;
  byId("shown").focus();
  showCode(fragmentsForCodes(entries), 0).catch(toast);
};
byId("only-here").hidden = !worksOnlyHere(link);
addEventListener("hashchange", arrive);
arrive();
