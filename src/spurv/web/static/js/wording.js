// Fills in a language's sentences, as `spurv.text.words.Words` does.

/** The placeholders whose numbers are labels or somebody's own input, as in `spurv.errors`. */
const NEVER_GROUPED = new Set(
  "column expected first found hand id known last line name number player port row seed status text value version year".split(" "),
);
const SMALLEST_GROUPED = 10_000;

/**
 * @param {Record<string, string>} templates
 * @param {string} language
 */
export function wording(templates, language) {
  const plurals = new Intl.PluralRules(language);
  const digits = new Intl.NumberFormat(language);

  /** @param {number} amount */
  const number = (amount) => (Number.isInteger(amount) && Math.abs(amount) < SMALLEST_GROUPED ? String(amount) : digits.format(amount));

  /** @type {(name: string, value: unknown) => string} */
  const shown = (name, value) => (typeof value === "number" && !NEVER_GROUPED.has(name) ? number(value) : String(value));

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
