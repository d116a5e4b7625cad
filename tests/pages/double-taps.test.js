import assert from "node:assert/strict";
import { test } from "node:test";

import { isStray } from "../../src/spurv/web/static/js/scorer/double-taps.js";

const FIRST = { control: "Tiles", box: { left: 0, right: 80, top: 0, bottom: 40 }, time: 1000 };
const SECOND = { control: "9s", toggles: false, x: 40, y: 20, time: 1200, count: 1, byTouch: true };

for (const [what, change, stray] of [
  ["what has come under the finger", {}, true],
  ["a box that has come under the finger", { control: null }, true],
  ["the same switch", { control: "Tiles", toggles: true }, true],
  ["the same key", { control: "Tiles" }, false],
  ["the key beside it", { x: 82 }, false],
  ["the same place after a pause", { time: 1500 }, false],
  ["a mouse's double click", { byTouch: false, count: 2 }, true],
  ["a mouse's single click", { byTouch: false }, false],
]) {
  test(`a second tap on ${what} is ${stray ? "ignored" : "taken"}`, () => {
    assert.equal(isStray(FIRST, { ...SECOND, ...change }), stray);
  });
}
