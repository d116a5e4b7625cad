import assert from "node:assert/strict";
import { test } from "node:test";

import { countChanges, handSettings, hasHouseRules, plainSettings, readLink, spellLink, underBook } from "../../src/spurv/web/static/js/house/links.js";

const FORM = new Map([["rounds", "none"], ["hands", "16"], ["limit", "1000"]]);

test("a link is read as the server reads it", () => {
  assert.deepEqual(readLink(" xmj, limit = 2,"), { book: "xmj", values: new Map([["limit", "2"]]) });
  assert.deepEqual(["", "xmj", "xmj,", "xmj,limit=2"].map(hasHouseRules), [false, false, false, true]);
});

test("a link names the chosen settings in the form's order", () => {
  assert.equal(spellLink("xmj", FORM, new Set(["limit", "hands"])), "xmj,hands=16,limit=1000");
});

test("a game does not become endless under another book", () => {
  assert.equal(underBook("classical", FORM, new Set(["rounds"])), "classical,rounds=none,hands=16");
  assert.equal(underBook("classical", FORM, new Set(["limit"])), "classical,limit=1000");
});

test("special hands pass through untouched, and each counts once", () => {
  const hands = ["special.a.name=%3cb%3e%3d+%2c", "special.a.melds=none", "special.b.tiles=7+pairs"];
  const rules = ["classical", "limit=1000", ...hands].join(",");
  assert.deepEqual([handSettings(rules), plainSettings(rules), countChanges(rules)], [hands, ["limit=1000"], 3]);
  assert.equal(countChanges("british,players=3,special=100.pcoe2"), 101);
  assert.deepEqual(handSettings("british,special=100.pcoe2"), ["special=100.pcoe2"]);
});
