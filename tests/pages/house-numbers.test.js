import assert from "node:assert/strict";
import { test } from "node:test";

import { wholeNumber } from "../../src/spurv/web/static/js/house/numbers.js";

test("thousands are read however they are set apart", () => {
  for (const typed of ["1000", " 1000 ", "1 000", "1\u00a0000", "1,000", "1.000"]) assert.equal(wholeNumber(typed), 1000, typed);
  assert.equal(wholeNumber("1.000.000"), 1_000_000);
});

test("what is no whole number is not taken for one", () => {
  for (const typed of ["", "2,5", "0,5", "0.500", "1.00", "1,000.000", "1e3", "-2", "5 0", "x"]) assert.ok(Number.isNaN(wholeNumber(typed)), typed);
});
