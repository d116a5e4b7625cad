import assert from "node:assert/strict";
import { test } from "node:test";

import { OwnMoves } from "../../src/spurv/web/static/js/table/own-moves.js";

/** A seat at which the server has the actions in `made`, by decision. */
function seat(made, tally = { known: 0 }) {
  return new OwnMoves(() => tally, (changes) => Object.assign(tally, changes), async ({ decision, action }) => made[decision] === action);
}

test("a bot's moves are told until the player moves", async () => {
  const moves = seat(["pass", "discard 1m"]);
  moves.noteSent({ decision: 0, action: "pass" }, 0);
  await moves.follow(1, 10);
  assert.equal(moves.missedAny(1), false);
  await moves.follow(2, 20_000);
  assert.equal(moves.missedAny(2), true);
  moves.noteSent({ decision: 2, action: "pass" }, 21_000);
  assert.equal(moves.missedAny(3), false);
});

test("a move sent into a dead connection is mine only if the server has it", async () => {
  for (const [stored, missed] of [["discard 1m", false], ["discard 9s", true]]) {
    const moves = seat([stored]);
    moves.noteSent({ decision: 0, action: "discard 1m" }, 0);
    await moves.follow(0, 8000);
    await moves.follow(1, 12_000);
    assert.equal(moves.missedAny(1), missed);
  }
});

test("a move that came just after the clock ran out is not mine", async () => {
  const moves = seat(["pass"]);
  moves.noteSent({ decision: 0, action: "pung 4m" }, 0);
  await moves.follow(1, 10);
  moves.noteOverruled(0);
  assert.equal(moves.missedAny(1), true);
});

test("a seat stored without a tally is counted from its first view", async () => {
  const moves = seat([], {});
  await moves.follow(40, 0);
  assert.deepEqual([moves.missedAny(40), moves.missedAny(41)], [false, true]);
});
