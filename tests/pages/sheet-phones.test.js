// Two or three phones do anything at all to one sheet, while they go on and off line.

import assert from "node:assert/strict";
import { test } from "node:test";

import { isComplete, lacksSource, unscored, winnerOf } from "../../src/spurv/web/static/js/sheets/boxes.js";
import { canBeMended, choicesFor, mineOf, theirsOf } from "../../src/spurv/web/static/js/sheets/choices.js";
import { Host, Phone } from "./phones.js";

const EVENINGS = Number(process.env.EVENINGS ?? 2000);
const STEPS = 12;

/** All of a hand that can change a payment. */
const playOf = (fields) => JSON.stringify([winnerOf(fields), fields.giver ?? null, ...[0, 1, 2, 3].map((player) => fields[`entry${player}`]?.score ?? null)]);

class Evening {
  /** Hands that somebody saw whole, and saved or chose. */
  wanted = new Set();
  /** Hands that somebody saw, and did away with. */
  givenUp = new Set();
  /** Every typed score is another number, so that no hand is right by chance. */
  score = 0;

  constructor(host, seed, counts) {
    Object.assign(this, { host, state: seed, counts });
    this.phones = Array.from({ length: 2 + (seed % 2) }, () => Object.assign(new Phone(host), { entered: [] }));
  }

  below(count) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  pick(options) {
    return options[this.below(options.length)];
  }

  box(fields) {
    const player = this.below(4);
    const source = player === winnerOf(fields) ? { giver: null, drawn: true } : { giver: player, drawn: false };
    const outcome = { outcome: { kind: "won", player }, giver: fields.giver === player ? null : (fields.giver ?? null) };
    return this.pick([outcome, source, { note: `note ${this.below(3)}` }, { [`entry${player}`]: { score: ++this.score } }]);
  }

  completed(fields, view) {
    const whole = { ...fields };
    while (!whole.outcome || lacksSource(whole, view)) Object.assign(whole, this.box(whole));
    for (const player of unscored(whole, view)) whole[`entry${player}`] = { score: ++this.score };
    return whole;
  }

  type(phone) {
    phone.fill(this.box(phone.sheet.fieldsOf(phone.sheet.openHand)));
  }

  save(phone) {
    const { sheet } = phone;
    phone.fill(this.completed(sheet.fieldsOf(sheet.openHand), sheet.view));
    const play = playOf(sheet.fieldsOf(sheet.openHand));
    const fillsGap = sheet.items.some(({ change }) => change.save && Number(change.hand) > Number(sheet.openHand));
    if (!this.wanted.has(play) && !fillsGap) phone.entered.push(play);
    this.wanted.add(play);
    sheet.save();
  }

  edit({ sheet }) {
    const hand = this.pick(sheet.view.hands)?.id;
    if (!hand) return;
    const were = sheet.fieldsOf(hand);
    const action = this.pick(["correct", "correct", "remove", "insert"]);
    const now = this.completed(action === "insert" ? {} : { ...were, [`entry${winnerOf(were)}`]: { score: ++this.score } }, sheet.view);
    if (action !== "insert") this.givenUp.add(playOf(were));
    if (action !== "remove") this.wanted.add(playOf(now));
    sheet.send({ action, hand, ...(action !== "insert" && { were }), ...(action !== "remove" && { now }) });
  }

  step({ sheet }) {
    const action = sheet.view.redo ? "redo" : "undo";
    const step = sheet.view[action];
    if (!step) return;
    const hand = sheet.view.hands[step.hand - 1];
    const takesAway = step.action === "write" || (step.action === "remove") === (action === "redo");
    if (takesAway) this.givenUp.add(playOf(hand.fields));
    this.reordered = true;
    sheet.send({ action, number: step.number });
  }

  reseat({ sheet }) {
    sheet.send({ action: "reseat", old_seating: sheet.view.seating, seating: this.pick([[1, 2, 3, 0], [2, 0, 1, 3]]) });
  }

  decide(phone) {
    const { view, notices } = phone.sheet;
    const item = this.pick(notices);
    if (!item) return;
    const { change } = item;
    if (canBeMended(item) && this.below(2)) {
      const now = this.completed(change.now, view);
      this.wanted.add(playOf(now));
      return phone.sheet.mend(item.key, now);
    }
    const choice = this.pick(choicesFor(item, view));
    const mine = choice === "add" ? change.now : change.now && mineOf(change, view);
    if (choice === "mine") this.givenUp.add(playOf(theirsOf(change, view).fields));
    if (mine && choice === "keep") this.givenUp.add(playOf(mine));
    const staysOpen = choice === "mine" && !change.save && theirsOf(change, view) === view.next;
    if (staysOpen && change.action === "correct") this.givenUp.add(playOf(mine));
    if (mine && choice !== "keep" && isComplete(mine, view) && !staysOpen) this.wanted.add(playOf(mine));
    if (choice === "add") phone.entered = phone.entered.filter((play) => play !== playOf(mine));
    this.counts[choice]++;
    phone.sheet.choose(item.key, choice);
  }

  async network(phone) {
    const what = this.below(10);
    if (what < 2) phone.online = !phone.online;
    if (what === 2 && phone.online) phone.openPage();
    if (what < 7) return phone.catchUp();
    phone.sheet.sync(true);
    await phone.carry({ answerIsLost: what === 9 });
  }

  get saved() {
    return this.host.view.hands.map(({ fields }) => playOf(fields));
  }

  checkSaved() {
    for (const play of this.saved) assert.ok(this.wanted.has(play), `nobody entered ${play}`);
  }

  async play() {
    const acts = ["type", "type", "type", "save", "save", "save", "save", "edit", "edit", "step", "reseat", "decide", "decide", "decide"];
    for (let step = 0; step < STEPS; step++) {
      const phone = this.pick(this.phones);
      this[this.pick(acts)](phone);
      await this.network(this.pick([phone, ...this.phones]));
      this.checkSaved();
    }
    for (const phone of this.phones) {
      phone.online = true;
      for (await phone.catchUp(); phone.sheet.notices.length; await phone.catchUp()) {
        this.decide(phone);
        this.checkSaved();
      }
      assert.deepEqual(phone.sheet.items, []);
    }
    this.checkSaved();
    for (const play of this.wanted) assert.ok(this.saved.includes(play) || this.givenUp.has(play), `${play} was lost`);
    for (const { entered } of this.reordered ? [] : this.phones) {
      const places = entered.map((play) => this.saved.indexOf(play)).filter((at) => at >= 0);
      assert.deepEqual(places, places.toSorted((one, other) => one - other), "a phone's hands changed places");
    }
  }
}

test("every saved hand is one that somebody entered or chose, and none is lost without a notice", async (context) => {
  const host = new Host();
  context.after(() => host.stop());
  const counts = { keep: 0, mine: 0, add: 0 };
  for (let seed = 0; seed < EVENINGS; seed++) {
    await host.send({ rules: seed % 4 < 2 ? "classical" : "national" });
    await new Evening(host, Math.imul(seed, 2654435761) >>> 0, counts).play().catch((cause) => {
      throw new Error(`seed ${seed}: ${cause.message}`, { cause });
    });
  }
  for (const [choice, count] of Object.entries(counts)) assert.ok(count > EVENINGS / 2, `"${choice}" was chosen only ${count} times`);
});
