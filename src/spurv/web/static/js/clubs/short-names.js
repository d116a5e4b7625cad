// Names that fit a projector's columns, and still tell everybody apart.

const FITS = 13;

/**
 * A long name keeps its first word, and as few letters of the rest as make it nobody else's.
 * @param {string[]} names
 * @returns {Map<string, string>}
 */
export function shortened(names) {
  return new Map(
    names.map((name) => {
      const letters = [...name];
      const [first, others] = [letters.indexOf(" "), names.filter((other) => other !== name)];
      for (let length = first + 2; first > 0 && letters.length > FITS && length < letters.length - 1; length++) {
        const start = letters.slice(0, length).join("");
        if (!others.some((other) => other.startsWith(start))) return [name, `${start}.`];
      }
      return [name, name];
    }),
  );
}
