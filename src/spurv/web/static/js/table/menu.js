// The table's menu, with the preferences for sound and indices.

import { byId } from "../dom.js";
import { applyPreferences, recall, remember } from "../preferences.js";

export function setUpMenu() {
  byId("open-menu").onclick = () => byId("menu", HTMLDialogElement).showModal();
  for (const name of ["sound", "indices"]) {
    const box = byId(name, HTMLInputElement);
    box.checked = recall(name, true);
    box.onchange = () => {
      remember(name, box.checked);
      applyPreferences();
    };
  }
}
