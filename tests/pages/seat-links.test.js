import assert from "node:assert/strict";
import { test } from "node:test";

import { fragmentOf, fragmentsForCodes, merged, movable } from "../../src/spurv/web/static/js/moving/links.js";

const id = (number) => String(number).padStart(14, "a");
const token = (number) => String(number).padStart(40, "f");
const seats = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [id(at), { since: 1.8e12 + at, token: token(at), ...(at % 2 && { host: token(at + 1000) }) }]));

test("a link, or each of its codes in turn, brings every seat", () => {
  for (const count of [1, 6, 7, 40]) {
    const entries = movable(seats(count));
    assert.deepEqual(merged({}, fragmentOf(entries)), { seats: seats(count), added: count, known: 0, clashing: 0, damaged: false });
    assert.deepEqual(fragmentsForCodes(entries).reduce((own, part) => merged(own, part).seats, {}), seats(count));
    assert.ok(fragmentsForCodes(entries).every((part) => part.length < 900));
  }
});

test("a device keeps all that it has", () => {
  const own = { [id(0)]: { since: 5, token: token(77) }, [id(1)]: { since: 6, token: token(1), known: 3 }, [id(9)]: { since: 7, token: token(9) } };
  const outcome = merged(own, fragmentOf(movable(seats(3))));
  assert.deepEqual(outcome.seats, { ...own, [id(1)]: { ...own[id(1)], host: token(1001) }, [id(2)]: seats(3)[id(2)] });
  assert.deepEqual([outcome.added, outcome.known, outcome.clashing], [1, 1, 1]);
});

test("a link that is cut anywhere gives no wrong token, and says so if a seat is missing", () => {
  const whole = fragmentOf(movable(seats(3)));
  for (let length = 5; length < whole.length; length++) {
    const outcome = merged({}, whole.slice(0, length));
    assert.ok(outcome.damaged, whole.slice(0, length));
    for (const [table, seat] of Object.entries(outcome.seats)) assert.equal(seat.token, seats(3)[table].token);
  }
});

test("other fragments are no links, and a newer kind is not guessed at", () => {
  assert.equal(merged({}, "main"), null);
  assert.deepEqual(merged({}, fragmentOf(movable(seats(1))).replace("seats1", "seats2")).seats, {});
});

test("a table with no seat, and a game on the device, stay behind", () => {
  assert.deepEqual(movable({ [id(0)]: { since: 1, host: token(1) }, [`my-${id(1)}`]: { since: 1, token: token(1) } }), []);
});
