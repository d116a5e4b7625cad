// The table's menu, with the preferences for sound and indices.

import { byId } from "../dom.js";
import { applyPreferences, recall, remember } from "../preferences.js";

/** @param {string[]} more The ids of other boxes, which are ticked to begin with. */
export function setUpMenu(...more) {
  byId("open-menu").onclick = () => byId("menu", HTMLDialogElement).showModal();
  for (const name of ["sound", "indices", ...more]) {
    const box = byId(name, HTMLInputElement);
    box.checked = recall(name, true);
    box.onchange = () => {
      remember(name, box.checked);
      applyPreferences();
    };
  }
}
