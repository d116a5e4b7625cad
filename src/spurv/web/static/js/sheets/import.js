// Shows how a file was read, and makes the sheet only when told to.

import { api, randomKey } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { sentence } from "./fields.js";
import { detailsOf, resultOf, words } from "./import-account.js";
import { noChoices, queryOf } from "./import-choices.js";
import { addressOf } from "./recent.js";

/** Arrow keys change a list at every step. */
const PAUSE = 350;

const make = byId("import-make", HTMLButtonElement);
let body = new Blob();
let choices = noChoices("");
/** @type {[string, string][]} */
let books = [];
let key = "";
let asked = 0;
let timer = 0;

/**
 * Throws the refusal of a file that cannot be read at all.
 * @param {File} file
 * @param {HTMLSelectElement} rules
 */
export async function showImport(file, rules) {
  body = new Blob([await file.arrayBuffer()]); // the file may be saved again meanwhile
  choices = noChoices(rules.value);
  books = [...rules.options].map((option) => [option.value, option.text]);
  await read();
  byId("import-name").textContent = file.name;
  show(true);
}

/** @param {boolean} importing */
function show(importing) {
  byId("import").hidden = !importing;
  byId("ways-to-start").hidden = byId("lead").hidden = importing;
  byId(importing ? "import-title" : "choose-file").focus();
}

/** @param {unknown} refusal */
function complain(refusal) {
  const message = refusal instanceof Error ? sentence(refusal.message) : "";
  Object.assign(byId("import-refused"), { textContent: message, hidden: !message });
}

async function read() {
  const mine = ++asked;
  const account = await api("POST", `/api/sheets/import/account?${queryOf(choices)}`, { body });
  if (mine !== asked) return;
  const focused = document.activeElement;
  const top = focused?.getBoundingClientRect().top ?? 0;
  complain(null);
  fill(byId("import-result"), resultOf(account));
  fill(byId("import-details"), detailsOf(account, choices, books, choose));
  make.disabled = !account.totals;
  key = randomKey();
  const again = focused?.id ? document.getElementById(focused.id) : null;
  again?.focus({ preventScroll: true });
  if (again) scrollBy(0, again.getBoundingClientRect().top - top);
}

/** @type {import("./import-account.js").Choose} */
function choose(change) {
  choices = change(choices);
  make.disabled = true;
  const mine = ++asked;
  fill(byId("import-result"), html("p", { class: "muted" }, words("reading"))); // the old totals no longer hold
  clearTimeout(timer);
  timer = setTimeout(async () => {
    try {
      await read();
    } catch (refusal) {
      if (asked !== mine + 1) return;
      fill(byId("import-result"), html("button", { type: "button", onclick: () => choose((same) => same) }, words("again")));
      complain(refusal);
    }
  }, PAUSE);
}

make.addEventListener("click", async () => {
  try {
    const made = await api("POST", `/api/sheets/import?${queryOf(choices)}`, { body, token: key });
    location.assign(addressOf(made));
  } catch (refusal) {
    complain(refusal);
  }
});

byId("import-cancel").addEventListener("click", () => {
  clearTimeout(timer);
  asked++;
  show(false);
});
