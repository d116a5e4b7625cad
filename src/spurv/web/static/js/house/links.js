// Rules as a link spells them: `classical,limit=1000`.

/**
 * The book, and each value by its setting's name.
 * @param {string} rules
 */
export function readLink(rules) {
  const [book, ...settings] = rules.split(",").map((part) => part.trim());
  const pairs = settings.filter(Boolean).map((setting) => /** @type {[string, string]} */ (setting.split(/\s*=\s*/, 2)));
  return { book, values: new Map(pairs) };
}

/** @param {string} rules */
export const hasHouseRules = (rules) => readLink(rules).values.size > 0;

/**
 * @param {string} book
 * @param {Map<string, string>} values All of a form's values, in the order of a link.
 * @param {Set<string>} names Those to spell out.
 */
export function spellLink(book, values, names) {
  const settings = [...values].filter(([name]) => names.has(name));
  return [book, ...settings.map(([name, value]) => `${name}=${value}`)].join(",");
}

/**
 * The same values under another book. A length that is switched off takes the other one along,
 * since that book may have none, and its game would never end.
 * @type {typeof spellLink}
 */
export function underBook(book, values, names) {
  const lengths = ["rounds", "hands"];
  const needsBoth = lengths.some((name) => names.has(name) && values.get(name) === "none");
  return spellLink(book, values, needsBoth ? new Set([...names, ...lengths]) : names);
}
