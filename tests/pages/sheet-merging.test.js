// What happens when a phone that has been off line comes back to a sheet that has changed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { choicesFor } from "../../src/spurv/web/static/js/sheets/choices.js";
import { Host, Phone } from "./phones.js";

const host = new Host();
after(() => host.stop());

const won = (player, score, giver = null) => ({ outcome: { kind: "won", player }, [`entry${player}`]: { score }, giver, drawn: giver === null });
const winningScores = () => host.view.hands.map(({ scores }) => Math.max(...scores));

/** Nothing of the first phone's is carried until it catches up. */
async function twoPhones(...hands) {
  await host.send({ rules: "national" });
  const here = new Phone(host);
  for (const hand of hands) here.save(hand);
  await here.catchUp();
  return [new Phone(host), here];
}

for (const [choice, totals] of Object.entries({ keep: [-22, 66, -22, -22], mine: [0, 22, -22, 0], add: [-22, 88, -44, -22] })) {
  test(`from the wall or from a player is one notice, and "${choice}" settles it`, async () => {
    const [away, here] = await twoPhones();
    away.save(won(1, 22, 2));
    here.save(won(1, 22));
    await here.catchUp();
    await away.catchUp();
    assert.deepEqual(away.sheet.notices.map((item) => choicesFor(item, host.view)), [["keep", "mine", "add"]]);
    assert.deepEqual(host.view.totals, [-22, 66, -22, -22]);
    await away.choose(choice);
    assert.deepEqual([host.view.totals, away.sheet.items], [totals, []]);
  });
}

test("of two winners by tiles, mine replaces the whole hand", async () => {
  const byTiles = (player) => ({ outcome: { kind: "won", player }, [`entry${player}`]: { hand: "23m55p789s [999p] [6666z] 2f", win: { tile: "4m", from: "wall" } } });
  const [away, here] = await twoPhones();
  away.save(byTiles(0));
  here.save(byTiles(1));
  await here.catchUp();
  await away.catchUp();
  await away.choose("mine");
  assert.deepEqual([host.view.totals, host.view.hands[0].fields.entry1, away.sheet.items], [[66, -22, -22, -22], null, []]);
});

for (const [choice, scores] of Object.entries({ keep: [2, 30], mine: [2, 20, 30], add: [2, 20, 30] })) {
  test(`later hands wait for one whose like was removed, and follow it after "${choice}"`, async () => {
    const [away, here] = await twoPhones(won(0, 2));
    away.save(won(1, 20));
    away.save(won(2, 30));
    here.save(won(3, 40));
    await here.catchUp();
    here.sheet.send({ action: "remove", hand: "2", were: here.sheet.fieldsOf("2") });
    await here.catchUp();
    await away.catchUp();
    assert.deepEqual([winningScores(), away.sheet.notices.length], [[2], 1]);
    await away.choose(choice);
    assert.deepEqual([winningScores(), away.sheet.items], [scores, []]);
  });
}

test("different boxes of the open hand merge, and so does the same hand saved twice", async () => {
  const [away, here] = await twoPhones();
  away.fill({ entry1: { score: 22 }, note: "late" });
  here.fill({ outcome: { kind: "won", player: 1 }, giver: 2 });
  for (const phone of [here, away, here]) await phone.catchUp();
  for (const phone of [here, away]) phone.sheet.save();
  for (const phone of [here, away]) await phone.catchUp();
  assert.deepEqual([host.view.totals, host.view.hands[0].fields.note, away.sheet.items], [[0, 22, -22, 0], "late", []]);
});

for (const version of [1, 2]) {
  test(`an outbox of version ${version} is sent, and keeps its notice`, async () => {
    const sample = JSON.parse(readFileSync(`tests/samples/sheet-outbox-v${version}.json`, "utf-8"));
    await twoPhones(won(0, 40));
    const phone = new Phone(host, Object.fromEntries(Object.entries(sample).map(([name, value]) => [name, JSON.stringify(value)])));
    phone.openPage();
    await phone.catchUp();
    const { totals, hands, names, next } = host.view;
    assert.deepEqual([totals, hands.length, names[0], next.fields.note], [[98, 26, -62, -62], 3, "Åsa", "tea"]);
    await phone.choose("mine");
    assert.deepEqual([winningScores(), phone.sheet.items], [[30, 22, 0], []]);
  });
}
