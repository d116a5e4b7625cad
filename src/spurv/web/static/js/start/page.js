// Starts a game.

import { api } from "../api.js";
import { byId, html, toast } from "../dom.js";
import { hasHouseRules, readLink } from "../house/links.js";
import { recall, remember } from "../preferences.js";
import { address } from "../site.js";
import { keepSeat, sitDown } from "../table/seats.js";
import { words } from "../words.js";
import { listGames } from "./games.js";

const form = byId("new-game", HTMLFormElement);
const name = byId("name", HTMLInputElement);
const select = (/** @type {string} */ id) => byId(id, HTMLSelectElement);
const earlier = recall("setup", /** @type {Record<string, string>} */ ({}));
const underHouseRules = () => hasHouseRules(select("rules").value);
/** The first button is far above the form, whose choices it takes. */
const unusualChoices = html("p", { id: "unusual-choices", class: "small" });
let starting = false;

function otherSeats() {
  return [2, 3, 4].slice(0, Number(select("players").value) - 1).map((seat) => select(`seat-${seat}`).value);
}

function fitForm() {
  const seats = otherSeats();
  const friends = seats.includes("human");
  for (const seat of [2, 3, 4]) byId(`seat-field-${seat}`).hidden = seat > seats.length + 1;
  for (const id of ["start", "start-again"]) byId(id).textContent = words(friends ? "start.invite" : "start.play");
  byId("hints-field").hidden = !friends;
  const unusual = ["length", "clock"].map(select).filter((list) => list.selectedIndex > 0);
  unusualChoices.textContent = unusual.map((list) => `${list.labels[0].textContent}: ${list.selectedOptions[0].text}`).join(" · ");
  unusualChoices.hidden = !unusual.length;
  name.required = friends;
  name.placeholder = friends ? "" : words("start.player");
}

/** @param {string} id */
function chooseAsEarlier(id) {
  if ([...select(id).options].some((option) => option.value === earlier[id])) select(id).value = earlier[id];
}

/** House rules bring their own length and players, whatever was chosen before them. */
function followRules() {
  if (underHouseRules()) select("length").value = "";
  select("players").value = readLink(select("rules").value).values.get("players") ?? select("players").value;
}

async function start() {
  const [length, count] = select("length").value.split("=");
  const body = {
    rules: select("rules").value,
    options: { players: otherSeats().length + 1, ...(length && { hands: null, [length]: Number(count) }) },
    seats: ["human", ...otherSeats()],
    pace: Number(select("pace").value),
    clock: Number(select("clock").value),
    hints: byId("hints", HTMLInputElement).checked,
  };
  remember("name", name.value.trim());
  remember("setup", {
    length: underHouseRules() ? earlier.length : select("length").value,
    pace: select("pace").value,
    clock: select("clock").value,
  });
  const table = await api("POST", "/api/tables", { body });
  keepSeat(table.id, { host: table.host_token });
  await sitDown(table.id, name.value.trim() || words("start.player"));
  location.assign(address(`/t/${table.id}`));
}

byId("start").after(unusualChoices);
form.onchange = fitForm;
select("rules").addEventListener("change", followRules);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (starting) return;
  starting = true;
  start().catch((error) => {
    starting = false;
    toast(error);
  });
});
addEventListener("pageshow", () => {
  starting = false;
  fitForm();
  listGames();
});

name.value = recall("name", "");
["length", "pace", "clock"].forEach(chooseAsEarlier);
followRules();
