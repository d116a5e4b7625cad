// Fills in a language's sentences, as `spurv.text.words.Words` does.

const SMALLEST_GROUPED = 10_000;

/**
 * @param {Record<string, string>} templates
 * @param {string} language
 * @param {string[]} neverGrouped The placeholders whose numbers are labels or somebody's own input.
 */
export function wording(templates, language, neverGrouped) {
  const plurals = new Intl.PluralRules(language);
  const digits = new Intl.NumberFormat(language);

  /** @param {number} amount */
  const number = (amount) => (Number.isInteger(amount) && Math.abs(amount) < SMALLEST_GROUPED ? String(amount) : digits.format(amount));

  /** @type {(name: string, value: unknown) => string} */
  const shown = (name, value) => (typeof value === "number" && !neverGrouped.includes(name) ? number(value) : String(value));

  /**
   * @param {string} key
   * @param {Record<string, unknown>} values
   */
  function words(key, values = {}) {
    const template = templates[key] ?? templates[`${key}.${plurals.select(Number(values.count))}`] ?? templates[`${key}.other`];
    if (template === undefined) throw new Error(`no words for ${key}`);
    return template.replace(/\{(\w+)\}/g, (_, name) => shown(name, values[name]));
  }

  return { words, number };
}
