// Whole numbers as people type them. It touches no DOM.

const IN_THOUSANDS = /^[1-9]\d{0,2}([\s.,'])\d{3}(\1\d{3})*$/;

/**
 * NaN for anything else. A browser's own number field reads "2,5" as 25, and "1.000" as 1.
 * @param {string} typed
 */
export function wholeNumber(typed) {
  const text = typed.trim();
  return /^\d+$/.test(text) || IN_THOUSANDS.test(text) ? Number(text.replace(/\D/g, "")) : NaN;
}
