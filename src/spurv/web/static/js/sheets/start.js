// The page that starts a sheet, from names or from a file.

import { api, randomKey } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { isOnDevice, serverless } from "../site.js";
import { language, words } from "../words.js";
import { sentence } from "./fields.js";
import { words as importWords } from "./import-account.js";
import { showImport } from "./import.js";
import { addressOf, allSheets } from "./recent.js";

const form = byId("new-sheet", HTMLFormElement);
const rules = byId("rules", HTMLSelectElement);
const file = byId("file", HTMLInputElement);
const choose = byId("choose-file");
const chooseLabel = choose.textContent;
let key = randomKey();

/** @type {(id: string, message: string) => void} */
const complain = (id, message) => void Object.assign(byId(id), { textContent: message, hidden: !message });

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const names = new FormData(form).getAll("name").filter((name) => String(name).trim());
  complain("new-refused", "");
  try {
    const made = await api("POST", "/api/sheets", { body: { names, rules: rules.value }, token: key });
    location.assign(addressOf(made));
  } catch (refusal) {
    complain("new-refused", sentence(/** @type {Error} */ (refusal).message));
  }
});

file.addEventListener("change", async () => {
  const [chosen, limit] = [file.files?.[0], Number(file.dataset.limit)];
  complain("file-refused", "");
  choose.textContent = importWords("reading");
  if (chosen && chosen.size > limit) complain("file-refused", words("sheets.start.too_large", { limit: limit / 1e6 }));
  else if (chosen) await showImport(chosen, rules).catch((refusal) => complain("file-refused", sentence(refusal.message)));
  choose.textContent = chooseLabel;
  file.value = ""; // so that the same file can be chosen again once it is mended
});

if (serverless) file.accept = file.accept.replace(",.xlsx", "");
choose.addEventListener("click", () => file.click());

addEventListener("pageshow", async () => {
  key = randomKey(); // coming back by the Back button is no repeat
  const items = (await allSheets()).map(({ id, token, names, opened }) => {
    const day = new Date(opened).toLocaleDateString(language, { dateStyle: "medium" });
    return html("li", {}, html("a", { href: addressOf({ id, token }) }, names.join(", ")), html("span", { class: "small muted" }, isOnDevice(id) && !serverless && `${words("sheets.device.only_here")} · `, day));
  });
  fill(byId("recent-sheets"), items);
  byId("recent").hidden = !items.length;
});
