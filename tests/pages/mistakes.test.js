import assert from "node:assert/strict";
import { test } from "node:test";

import { discardsShort, recentMistakes } from "../../src/spurv/web/static/js/table/mistakes.js";

/** What player 0 is told after events such as "caught 2". */
function told(...happened) {
  const events = happened.map((text) => ({ event: text.split(" ")[0], player: Number(text.split(" ")[1]) }));
  return recentMistakes({ events, player: 0, result: null }).map(({ event, player }) => `${event} ${player}`);
}

test("a discard is short only while the draw is still owed", () => {
  assert.equal(discardsShort({ actions: ["draw", "discard 1m"] }), true);
  assert.equal(discardsShort({ actions: ["win", "discard 1m", "end"] }), false);
  assert.equal(discardsShort({ actions: ["keep", "discard 1m", "pass"] }), false);
  assert.equal(discardsShort({ actions: ["draw", "reach"] }), false);
});

test("a false Mah-Jong stays told until the viewer's next discard", () => {
  assert.deepEqual(told("call 1", "caught 1", "discard 1", "discard 2", "discard 3"), ["caught 1"]);
  assert.deepEqual(told("caught 1", "discard 0"), []);
  assert.deepEqual(told("caught 1", "reach 2", "reach 3", "long 2"), ["caught 1", "long 2"]);
});

test("the viewer is told of their own short discard", () => {
  assert.deepEqual(told("discard 0", "short 0", "discard 1"), ["short 0"]);
});
