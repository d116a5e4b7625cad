// A phone with no signal works a shared sheet out by itself, and the server later agrees.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { newHands, theirsOf } from "../../src/spurv/web/static/js/sheets/choices.js";
import { Host, Phone } from "./phones.js";

const host = new Host();
after(() => host.stop());

const won = (player, score) => ({ outcome: { kind: "won", player }, [`entry${player}`]: { score }, drawn: true });
const scoresOf = (view) => view.hands.map(({ scores }) => Math.max(...scores));
const standing = ({ totals, hands, next, payments, history }) => ({ totals, hands, next, payments, history });

async function twoPhones(...hands) {
  await host.send({ rules: "national" });
  const here = new Phone(host);
  for (const hand of hands) here.save(hand);
  await here.catchUp();
  const away = Object.assign(new Phone(host), { online: false, hasEngine: true });
  away.sheet.doubt();
  await away.shown();
  return [away, here];
}

async function save(phone, ...hands) {
  for (const hand of hands) {
    phone.save(hand);
    await phone.shown();
  }
}

async function correct(phone, hand, now) {
  phone.sheet.send({ action: "correct", hand, were: phone.sheet.fieldsOf(hand), now });
  return phone.shown();
}

async function comeBack(phone) {
  phone.online = true;
  await phone.catchUp();
}

test("waiting hands and corrections count at once, and as the server will count them", async () => {
  const [away] = await twoPhones(won(1, 10));
  await save(away, won(2, 20), won(0, 30));
  await correct(away, "1", won(3, 12));
  const shown = await correct(away, "2", won(1, 24));
  assert.deepEqual([scoresOf(shown), scoresOf(host.view), away.sheet.uncounted], [[12, 24, 30], [10], []]);
  await comeBack(away);
  assert.deepEqual([standing(host.view), away.sheet.items], [standing(shown), []]);
});

test("undo and redo go through the waiting changes, and on into the sheet's", async () => {
  const [away] = await twoPhones(won(1, 10), won(1, 14));
  await save(away, won(2, 20));
  await correct(away, "1", won(1, 12));
  const seen = [];
  for (const way of ["undo", "undo", "undo", "redo", "redo", "redo", "undo", "undo", "undo"]) {
    assert.ok(away.sheet.step(way));
    seen.push(scoresOf(await away.shown()).join());
  }
  assert.deepEqual(seen, ["10,14,20", "10,14", "10", "10,14", "10,14,20", "12,14,20", "10,14,20", "10,14", "10"]);
  const shown = away.sheet.view;
  await comeBack(away);
  assert.deepEqual([standing(host.view), away.sheet.items], [standing(shown), []]);
});

test("a hand that may have reached the server is not taken back", async () => {
  const [away] = await twoPhones();
  await comeBack(away);
  away.save(won(2, 20));
  await away.carry({ answerIsLost: true });
  away.online = false;
  assert.deepEqual(scoresOf(await away.shown()), [20]);
  assert.equal(away.sheet.step("undo"), false);
  await comeBack(away);
  assert.deepEqual(scoresOf(host.view), [20]);
});

for (const noticed of [true, false]) {
  test(`a hand that was corrected while it waited is disputed once, as corrected (loss of signal noticed: ${noticed})`, async () => {
    const [away, here] = await twoPhones();
    if (!noticed) await comeBack(away);
    away.online = false;
    await save(away, won(2, 20));
    await correct(away, "1", won(2, 24));
    await save(here, won(1, 10));
    await comeBack(away);
    assert.deepEqual([away.sheet.items.length, scoresOf(away.sheet.view)], [1, [10]]);
    await away.choose("add");
    assert.deepEqual([scoresOf(host.view), away.sheet.items], [[10, 24], []]);
  });
}

test("a disputed hand whose like was removed is counted before the hand that waits for it", async () => {
  const [away, here] = await twoPhones();
  await save(away, won(2, 20), won(3, 30));
  await save(here, won(1, 10));
  here.sheet.send({ action: "remove", hand: "1", were: here.sheet.fieldsOf("1") });
  await here.catchUp();
  await comeBack(away);
  const { notices, uncounted, view } = away.sheet;
  assert.equal(theirsOf(notices[0].change, view).number, 1);
  assert.deepEqual(newHands(uncounted, view).map(({ change }) => change.now.outcome.player), [2, 3]);
});
