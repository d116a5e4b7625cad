// The form's fields. The server gave each its range, and its value in the book.

import { number, words } from "../words.js";
import { wholeNumber } from "./numbers.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/**
 * In the order of a link.
 * @param {HTMLFormElement} form
 */
export function fieldsOf(form) {
  const fields = /** @type {Field[]} */ ([...form.querySelectorAll("[data-place]")]);
  return fields.sort((a, b) => Number(a.dataset.place) - Number(b.dataset.place));
}

/**
 * As a link spells it.
 * @param {Field} field
 */
export function valueOf(field) {
  if (field instanceof HTMLSelectElement) return field.value;
  return field.value.trim() ? String(wholeNumber(field.value)) : String(field.dataset.blank);
}

/** @param {Field} field */
export const bookValueOf = (field) => field.dataset.book || "none";

/** @param {Field} field */
export const differs = (field) => Boolean(faultOf(field)) || valueOf(field) !== bookValueOf(field);

/** @param {Field} field */
export function restore(field) {
  field.value = bookValueOf(field) === field.dataset.blank ? "" : bookValueOf(field);
}

/**
 * @param {Field} field
 * @param {string} value
 */
export function inWords(field, value) {
  if (field instanceof HTMLSelectElement) return [...field.options].find((option) => option.value === value)?.text ?? value;
  return value === "none" ? words("house.unset") : number(Number(value));
}

/**
 * What to mend, if anything.
 * @param {Field} field
 */
export function faultOf(field) {
  if (field instanceof HTMLSelectElement) return "";
  if (field.validity.customError) return field.validationMessage;
  const [least, most, step] = [field.dataset.least, field.dataset.most, field.dataset.step].map(Number);
  const value = wholeNumber(field.value);
  if (!field.value.trim() || (value >= least && value <= most && value % step === 0)) return "";
  return words(step === 2 ? "house.fault.even" : "house.fault.whole", { least, most });
}
