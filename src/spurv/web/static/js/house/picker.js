// The script of pages/rules-picker.html: offers the house rules last used, and links to their form.

import { byId, html } from "../dom.js";
import { address, pathOf } from "../site.js";
import { words } from "../words.js";
import { queryOf } from "./address.js";
import { cameAfresh, lastUsed, nameOf, setLastUsed } from "./last-used.js";
import { hasHouseRules, plainSettings } from "./links.js";

const list = byId("rules", HTMLSelectElement);
const link = byId("house-link", HTMLAnchorElement);

/** Call it when the page's address has changed, so that the form leads back to the same place. */
export function pointHouseLink() {
  const here = Object.fromEntries(new URLSearchParams(location.search));
  const query = queryOf({ ...here, rules: null, lang: null });
  link.href = address(`/house?${queryOf({ rules: list.value, back: pathOf(location).split("?")[0] + (query && `?${query}`) })}`);
}

function offerLastUsed() {
  const rules = lastUsed();
  for (const stale of list.querySelectorAll("[data-last-used]:not(:checked)")) {
    if (stale.getAttribute("value") !== rules) stale.remove();
  }
  const offered = [...list.options];
  if (!rules || offered.some((option) => option.value === rules)) return;
  const name = nameOf(rules);
  const apart = plainSettings(rules).join(", ") || words("site.last_used");
  const label = offered.some((option) => option.text === name) ? `${name} (${apart})` : name;
  list.append(html("option", { value: rules, "data-last-used": true }, label));
}

function rememberChoice() {
  if (hasHouseRules(list.value)) setLastUsed(list.value);
}

offerLastUsed();
if (cameAfresh()) rememberChoice();
pointHouseLink();
list.addEventListener("change", rememberChoice);
list.addEventListener("change", pointHouseLink);
addEventListener("storage", offerLastUsed); // the form is open in another tab
addEventListener("pageshow", offerLastUsed); // the Back button may bring this page back as it was
addEventListener("pageshow", pointHouseLink);
