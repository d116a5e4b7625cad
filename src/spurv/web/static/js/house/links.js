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
 * The settings that define special hands, as they stand. Only Python reads or writes their texts.
 * @param {string} rules
 */
export const handSettings = (rules) => rules.split(",").filter(isAboutHands);

/** @param {string} rules */
export const plainSettings = (rules) => rules.split(",").slice(1).filter((setting) => !isAboutHands(setting));

/** @param {string} setting */
const isAboutHands = (setting) => /^\s*special[.=]/.test(setting);

/** @param {string} rules A long booklet is packed into one setting, which starts with its count. */
export function countHands(rules) {
  const { values } = readLink(rules);
  const keys = [...values.keys()].filter(isAboutHands).map((name) => name.split(".")[1]);
  return new Set(keys).size + (parseInt(values.get("special") ?? "") || 0);
}

/** @param {string} rules */
export const countChanges = (rules) => plainSettings(rules).filter((setting) => setting.trim()).length + countHands(rules);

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
