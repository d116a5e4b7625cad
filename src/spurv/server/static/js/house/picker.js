// For a page with pages/rules-picker.html: offers the house rules last used, and links to their form.

import { byId, html } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { hasWords, words } from "../words.js";
import { queryOf } from "./address.js";

const list = byId("rules", HTMLSelectElement);
const link = byId("house-link", HTMLAnchorElement);

/** Call it when the page's address has changed, so that the form leads back to the same place. */
export function pointHouseLink() {
  const here = Object.fromEntries(new URLSearchParams(location.search));
  const query = queryOf({ ...here, rules: null, lang: null });
  link.href = `/house?${queryOf({ rules: list.value, back: location.pathname + (query && `?${query}`) })}`;
}

function chosen() {
  if (list.value.includes(",")) remember("house-rules", list.value);
  pointHouseLink();
}

const last = String(recall("house-rules", ""));
const [book, ...changes] = last.split(",");
if (changes.length && hasWords(`names.book.${book}`) && ![...list.options].some((option) => option.value === last)) {
  const name = words("site.with_house_rules", { book: words(`names.book.${book}`), count: changes.length });
  list.append(html("option", { value: last }, list.value.includes(",") ? `${name} (${changes.join(", ")})` : name));
}
list.addEventListener("change", chosen);
chosen();
