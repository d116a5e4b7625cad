// What the scorer's taps, mends, text and address make of a hand.

import assert from "node:assert/strict";
import { test } from "node:test";

import { entryOf, fieldsOf } from "../../src/spurv/web/static/js/scorer/address.js";
import { BLANK, doubtfulSets, isComplete, questionsUnaided, storedEntry, tilesAsText, winOf, withDoubtSettled, withHand, withText, withTile } from "../../src/spurv/web/static/js/scorer/entry.js";
import { EMPTY, canAdd, keyed, sizeOf, sizeOfShape, tilesOfShape, wonWith } from "../../src/spurv/web/static/js/scorer/hand.js";
import { mendsAt, placesIn } from "../../src/spurv/web/static/js/scorer/mends.js";
import { readHand } from "../../src/spurv/web/static/js/scorer/notation.js";

const KEYS = ["1m", "2m", "3m", "4m", "8m", "3p", "4p", "5p", "1z", "7z", "2f", "6f"];
const MODES = [["tile"], ["tile"], ["pair"], ["chow"], ["pung"], ["kong"], ["chow", true], ["pung", true], ["kong", true]];

const text = (entry) => withTile(tilesAsText(entry));
const typed = (notation) => withText(BLANK, notation);
const reloaded = (entry) => entryOf(new URLSearchParams(Object.entries(fieldsOf(entry)).filter(([, value]) => value)));
const placesOf = (hand) => [
  ...[...hand.loose, ...hand.bonus].map((tile) => ({ tile })),
  ...(hand.tile ? [{ tile: hand.tile, winning: true }] : []),
  ...hand.melds.flatMap(placesIn),
];

function mended(entry, tile, label) {
  const mends = placesOf(entry.hand).filter((place) => place.tile === tile).flatMap((place) => mendsAt(entry.hand, place, true).flatMap(([, row]) => row));
  return withHand(entry, mends.find(([name]) => name === label)[1]);
}

function seeded(seed) {
  return (choices) => choices[Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * choices.length)];
}

/** Real tiles on a table, which know nothing of the scorer's hand. The winning one has a sticker. */
class Table {
  loose = [];
  sets = [];

  lay(tiles, exposed, won = false) {
    const pieces = tiles.map((tile) => ({ tile, won }));
    this.put(pieces, exposed);
  }

  put(pieces, exposed) {
    if (exposed || pieces.length === 4) this.sets.push({ pieces, exposed });
    else this.loose.push(...pieces);
  }

  pieces = () => [...this.loose, ...this.sets.flatMap((set) => set.pieces)];
  pickUp = (tile, won = false) => this.loose.splice(this.loose.findIndex((piece) => piece.tile === tile && piece.won === won), 1)[0];

  setOf({ tiles, exposed, won }) {
    const alike = (set) => set.pieces.map((piece) => piece.tile).join() === tiles.join() && set.exposed === exposed;
    return this.sets.find((set) => alike(set) && set.pieces.some((piece) => piece.won) === Boolean(won));
  }

  /** Does what the button's label says. */
  mend({ tile, meld, winning }, tiles, label) {
    const set = meld && this.setOf(meld);
    if (label === "mark" || label === "unmark") {
      const chosen = (set?.pieces ?? this.loose).find((piece) => piece.tile === tile);
      for (const piece of this.pieces()) piece.won = label === "mark" && piece === chosen;
      return;
    }
    const pieces = set ? this.sets.splice(this.sets.indexOf(set), 1)[0].pieces : tiles.map((each) => this.pickUp(each, Boolean(winning)));
    if (label !== "remove") this.put(pieces, label === "expose");
  }

  /** The hand of one who enters these tiles without a slip. */
  enteredDirectly() {
    let hand = EMPTY;
    for (const { tile } of this.loose) hand = keyed(hand, { tiles: [tile], exposed: false });
    for (const { pieces, exposed } of this.sets) hand = keyed(hand, { tiles: pieces.map((piece) => piece.tile), exposed });
    const winning = this.pieces().find((piece) => piece.won);
    const meld = hand.melds[this.sets.findIndex((set) => set.pieces.includes(winning))];
    if (winning) return wonWith(hand, { tile: winning.tile, meld });
    return hand.tile ? mendsAt(hand, { tile: hand.tile, winning: true }, true)[0][1][0][1] : hand;
  }

  /** What is to be scored: the set that the winning tile completed was still in the hand. */
  scored() {
    const down = this.sets.filter((set) => !set.pieces.some((piece) => piece.won));
    const held = this.pieces().filter((piece) => !piece.won && !down.some((set) => set.pieces.includes(piece)));
    const sets = down.map(({ pieces, exposed }) => `${exposed ? "[" : "("}${pieces.map((piece) => piece.tile[0]).join("")}${pieces[0].tile[1]}${exposed ? "]" : ")"}`);
    return readHand([...held.map((piece) => piece.tile), ...sets].join(" "), this.pieces().find((piece) => piece.won)?.tile ?? null);
  }
}

const lying = ({ loose, bonus, tile, melds }) => ({ loose, bonus, tile, melds: melds.map((meld) => `${meld.tiles} ${meld.exposed} ${meld.won}`).sort() });

test("any series of taps, mends and reloads leaves the hand that entering it directly gives", () => {
  const done = new Set();
  for (let seed = 1; seed <= 2000; seed++) {
    const [pick, table] = [seeded(seed * 7919), new Table()];
    let entry = BLANK;
    for (let step = 0; step < 30; step++) {
      const { hand } = entry;
      const [shape, exposed = false] = pick(MODES);
      const tiles = tilesOfShape(shape, pick(KEYS));
      const room = 14 - sizeOf(hand);
      if (pick([true, ...Array(15).fill(false)])) {
        entry = pick([reloaded, (it) => withText(it, `${text(it)} `)])(entry);
      } else if (room > 0 && pick([true, true, true, true, false])) {
        if (sizeOfShape(shape) > room || !canAdd(hand, tiles)) continue;
        const isBonus = tiles[0][1] === "f";
        const fourteenth = !isBonus && shape === "tile" && room === 1 && !hand.wasWhole && !table.pieces().some((piece) => piece.won);
        table.lay(tiles, exposed && !isBonus, fourteenth);
        entry = withHand(entry, keyed(hand, { tiles, exposed }));
      } else if (placesOf(hand).length) {
        const place = pick(placesOf(hand));
        const [concerned, label, result] = pick(mendsAt(hand, place, true).flatMap(([about, row]) => row.map((mend) => [about, ...mend])));
        table.mend(place, concerned, label);
        entry = withHand(entry, result);
        done.add(`${label} ${place.meld ? "meld" : "loose"}${place.meld?.won ? " won" : ""}`);
      }
      assert.deepEqual(lying(entry.hand), lying(table.enteredDirectly()), `seed ${seed}, step ${step}`);
    }
    const { hand, tile } = tilesAsText(entry);
    assert.deepEqual(lying(readHand(hand, tile)), lying(table.scored()), `seed ${seed}`);
  }
  for (const mend of ["mark meld", "mark loose", "unmark meld won", "conceal meld won", "remove meld won", "declare loose"]) assert.ok(done.has(mend), mend);
});

test("moving the winning tile out of an exposed set leaves the set exposed, also after a reload", () => {
  const slip = mended(typed("[888m] 222p 555s 777s 33p"), "8m", "mark");
  assert.equal(text(slip), "88m22233p555777s + 8m");
  for (const entry of [slip, reloaded(slip), mended(slip, "8m", "unmark")]) {
    assert.equal(text(mended(entry, "3p", "mark")), "2223p555777s [888m] + 3p");
  }
});

test("a tile that replaces a wrong one is not taken for the winning tile", () => {
  const key = (entry, tile) => withHand(entry, keyed(entry.hand, { tiles: [tile], exposed: false }));
  assert.equal(text(key(mended(typed("123567m99p123789s"), "1s", "remove"), "4s")), "123567m99p234789s");
  assert.equal(text(key(mended(typed("123567m99p23789s + 5p"), "5p", "remove"), "4s")), "123567m99p23789s + 4s");
});

test("of a stored win, the set is asked about once another tile won", () => {
  const stored = storedEntry(BLANK, "88m22233p555777s", { tile: "8m", from: "wall" });
  assert.equal(isComplete(stored, true), true);
  const moved = mended(stored, "3p", "mark");
  assert.deepEqual([doubtfulSets(moved), isComplete(moved, true)], [[["8m", "8m", "8m"]], false]);
  assert.equal(text(withDoubtSettled(moved, doubtfulSets(moved)[0])), "2223p555777s [888m] + 3p");
  assert.equal(isComplete(withDoubtSettled(moved, null), true), true);
});

test("without the server, a win is incomplete until its source is given", () => {
  const entry = { ...typed("123m567p999s22p78s + 6s"), answers: { seat: "S" } };
  const answered = (answers) => ({ ...entry, answers: { ...entry.answers, ...answers } });
  assert.deepEqual([isComplete(entry, true), winOf(entry, "6s")], [false, null]);
  assert.deepEqual(questionsUnaided(answered({ source: "discard" })).map(({ name }) => name), ["source", "last", "dealt_ready", "earthly"]);
  assert.deepEqual(winOf(answered({ source: "wall", earthly: true, last: true }), "6s"), { tile: "6s", from: "wall", last: true });
  for (const [notation, winner] of [["123m567p999s22p678s", null], ["999s", true], ["999s + 6s", null], ["🀣🀧", false]]) {
    assert.equal(isComplete({ ...typed(notation), answers: { source: "wall" } }, winner), false, notation);
  }
});

test("an address holds the answers that were given, and no others", () => {
  const answersOf = (query) => reloaded(entryOf(new URLSearchParams(query))).answers;
  assert.deepEqual(answersOf("hand=22z&win=2z&seat=x&from=sky&heavenly=0"), {});
  assert.deepEqual(answersOf("seat=south&round=1z&from=Wall&last=1"), { seat: "S", round: "E", source: "wall", last: true });
});

test("text with a fault, or in another spelling, is left to the server", () => {
  for (const notation of ["123", "0m", "8z", "11111m", "11f", "[124m]", "[89m]", "(111m)", "[123z]", "[111m", "EEE", "123m + 1f", "1 2m"]) {
    assert.equal(typed(notation).typed, notation);
  }
});
