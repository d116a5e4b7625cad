import assert from "node:assert/strict";
import { test } from "node:test";

import { botHands, watched } from "../../src/spurv/web/static/js/table/bot-hands.js";

const view = (hand, stood_in, over = false) => ({ hand_number: hand, stood_in, history: Array(over ? hand : hand - 1) });
const after = (...views) => views.reduce((watch, each) => watched(each, watch), undefined);

test("an absence puts the hands since the last view in doubt, and no others", () => {
  assert.deepEqual(after(view(1, 0), view(5, 0)).botHands, []);
  assert.deepEqual(after(view(2, 0), view(4, 30), view(5, 30), view(6, 30), view(6, 70)).botHands, [2, 3, 4, 6]);
  assert.deepEqual(after(view(2, 0, true), view(3, 30)).botHands, [3]);
});

test("one who never came back did not play the rest", () => {
  const table = (away) => ({ players: [{ away }], history: Array(4) });
  assert.deepEqual(botHands(table(true), 0, after(view(3, 0))), [3, 4]);
  assert.deepEqual(botHands(table(false), 0, after(view(3, 0))), []);
});
