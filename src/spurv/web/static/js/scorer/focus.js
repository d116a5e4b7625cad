// Keeps the keyboard's place among many small buttons.

import { fill } from "../dom.js";

/** @param {Element} parent */
const buttonsIn = (parent) => [...parent.querySelectorAll("button")].filter((button) => !button.closest("[hidden]"));

/**
 * Replaces the children. The focus stays on the button of the same `data-key`, or else nearby.
 * @param {HTMLElement} parent
 * @param {Parameters<typeof fill>[1][]} children
 */
export function refill(parent, ...children) {
  const before = buttonsIn(parent);
  const at = before.findIndex((button) => button === document.activeElement);
  fill(parent, ...children);
  if (at < 0) return;
  const after = buttonsIn(parent);
  const same = after.find((button) => button.dataset.key === before[at].dataset.key);
  (same ?? after[at] ?? after.at(-1))?.focus({ preventScroll: true });
}

/**
 * Makes the buttons one stop for Tab. Call it again when they have changed.
 * @param {HTMLElement} parent
 */
export function oneTabStop(parent) {
  const buttons = buttonsIn(parent);
  const stop =
    buttons.find((button) => button === document.activeElement) ??
    buttons.find((button) => button.getAttribute("tabindex") === "0") ??
    buttons[0];
  for (const button of parent.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
}

/**
 * Lets the arrow keys move among the buttons as they lie on the screen.
 * @template {HTMLElement} E
 * @param {E} parent
 */
export function withArrowKeys(parent) {
  parent.addEventListener("focusin", () => oneTabStop(parent));
  parent.addEventListener("keydown", (event) => {
    const buttons = buttonsIn(parent);
    const at = buttons.findIndex((button) => button === event.target);
    if (at < 0 || event.altKey) return;
    const next = {
      ArrowLeft: () => buttons[at - 1],
      ArrowRight: () => buttons[at + 1],
      ArrowUp: () => nearest(buttons, buttons[at], -1),
      ArrowDown: () => nearest(buttons, buttons[at], 1),
      Home: () => buttons[0],
      End: () => buttons.at(-1),
    }[event.key];
    if (!next) return;
    event.preventDefault();
    next()?.focus();
  });
  return parent;
}

/**
 * @param {HTMLElement[]} buttons
 * @param {HTMLElement} from
 * @param {number} direction 1 is down.
 */
function nearest(buttons, from, direction) {
  const here = from.getBoundingClientRect();
  return buttons
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .filter(({ box }) => (box.y - here.y) * direction > here.height / 2)
    .sort((a, b) => (a.box.y - b.box.y) * direction || Math.abs(a.box.x - here.x) - Math.abs(b.box.x - here.x))[0]?.button;
}
