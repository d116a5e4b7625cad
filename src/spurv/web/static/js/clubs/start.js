// The page that starts a club, and lists those that this browser knows.

import { api, randomKey } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { words } from "../words.js";
import { myClubs, noteClub, rolesIn } from "./mine.js";
import { sentence } from "./wording.js";

let key = randomKey();

byId("new-club").addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = { name: byId("club-name", HTMLInputElement).value, rules: byId("rules", HTMLSelectElement).value };
  try {
    const { id, tokens } = await api("POST", "/api/clubs", { body, token: key });
    noteClub(id, { name: body.name, tokens });
    location.assign(`/clubs/${id}#${tokens.organise}`);
  } catch (refusal) {
    Object.assign(byId("new-refused"), { textContent: sentence(refusal), hidden: false });
  }
});

function listClubs() {
  key = randomKey(); // coming back by the Back button is no repeat
  const items = myClubs().map((club) => {
    const [role] = rolesIn(club);
    return html("li", {}, html("a", { href: `/clubs/${club.id}` }, club.name), role && html("span", { class: "small muted" }, words(`clubs.role.${role}`)));
  });
  fill(byId("my-clubs"), items);
  byId("mine").hidden = !items.length;
}

addEventListener("pageshow", listClubs);
