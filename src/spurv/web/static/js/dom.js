// Builds elements. Text only ever becomes text nodes, so names cannot become markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and the like are listeners; false and null are left out.
 * @param {(Child | Child[])[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * An element that the page is known to have.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [type]
 * @returns {E}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {E} */ (element);
}

/**
 * What the server put into a `<script type="application/json">`.
 * @param {string} id
 */
export function pageData(id) {
  return JSON.parse(byId(id).textContent ?? "null");
}

let toastTimer = 0;

/**
 * Shows a short message, or an error's, for a few seconds.
 * @param {unknown} message
 */
export function toast(message) {
  const text = message instanceof Error ? message.message : String(message);
  const shown = byId("toast");
  shown.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  raiseToast();
  addEventListener("focusin", raiseToast); // a dialog that opens takes the focus, and the top layer
  // A screen reader hears nothing from outside a modal dialog.
  const heard = html("span", { class: "unseen", role: "alert" }, text);
  document.activeElement?.closest("dialog[open]")?.append(heard);
  const milliseconds = 3000 + 40 * text.length;
  setTimeout(() => heard.remove(), milliseconds);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    fill(shown);
    removeEventListener("focusin", raiseToast);
  }, milliseconds);
}

function raiseToast() {
  for (const open of [false, true]) byId("toast").togglePopover?.(open);
}
