import assert from "node:assert/strict";
import { test } from "node:test";

import { wording } from "../../src/spurv/web/static/js/wording.js";

const TEMPLATES = { "hands.one": "one", "hands.other": "{count}", label: "{seed} {number} {year}", most: "{most}" };

for (const [language, shown] of [["en", "64,000"], ["fi", "64\u00a0000"], ["nb", "64\u00a0000"]]) {
  test(`quantities in ${language} are grouped, and labels are not`, () => {
    const { words } = wording(TEMPLATES, language, ["seed", "number", "year"]);
    assert.deepEqual([0, 1, 9999, 64000].map((count) => words("hands", { count })), ["0", "one", "9999", shown]);
    assert.equal(words("label", { seed: 12345678, number: 20000, year: 2026 }), "12345678 20000 2026");
    assert.equal(words("most", { most: "64000" }), "64000");
  });
}

test("a fraction has the language's own point", () => {
  assert.equal(wording(TEMPLATES, "fi", []).number(0.5), "0,5");
});
