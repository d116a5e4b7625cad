import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { blocks, estimate, FIGURES, sumsOf, trend } from "../../src/spurv/web/static/js/progress/figures.js";
import { addHand, byRules, comeBack, MOST_PUZZLES, noProgress, solve } from "../../src/spurv/web/static/js/progress/history.js";
import { changeProgress, isStored, readProgress } from "../../src/spurv/web/static/js/progress/stored.js";

const [WINS, SCORE, , LOST] = FIGURES;
const SAMPLE = readFileSync(new URL("../samples/progress-v1.json", import.meta.url), "utf8");

let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
/** Scores and losses have long tails, as real ones do. */
const hands = (count, mistakes = 30) =>
  Array.from({ length: count }, () => [
    random() < 0.22 ? Math.min(500, 24 / random() ** 0.7) : null,
    Number(random() < 0.2),
    random() < 0.4 ? 0 : mistakes * Math.log(random()) ** 2,
  ]);
const named = (figure, played) => ["better", "worse"].includes(trend(figure, played).verdict);
const judged = (rules, score, usual = true) => ({ rules, usual_rivals: usual, figures: { score, gave: false, lost: 1 }, mistakes: [{ puzzle: { record: rules + score, player: 0 } }] });

test("of players who do not change, few ever see a trend, though they look after each game", () => {
  const fooled = Array.from({ length: 200 }, () => hands(320)).filter((played) =>
    Array.from({ length: 20 }, (_, game) => played.slice(0, 16 * game + 16)).some((soFar) => FIGURES.some((figure) => named(figure, soFar))),
  );
  assert.ok(fooled.length <= 10, `${fooled.length} of 200`);
});

test("a real change is named, in the right direction", () => {
  const [careless, careful] = [hands(200, 40), hands(200, 8)];
  assert.equal(trend(LOST, [...careless, ...careful]).verdict, "better");
  assert.equal(trend(LOST, [...careful, ...careless]).verdict, "worse");
  assert.equal(trend(LOST, careless.slice(0, 39)).verdict, "too_few");
  assert.equal(trend(LOST, Array(60).fill([null, 0, 0.1])).verdict, "none");
});

test("intervals are those of the tables", () => {
  const ends = (figure, played) => ["low", "high"].map((end) => Number(estimate(figure, sumsOf(figure, played))[end].toFixed(2)));
  assert.deepEqual(ends(WINS, Array(10).fill([null, 0, 0])), [0, 0.28]);
  assert.deepEqual(ends(SCORE, [1, 2, 3, 4, 5].map((score) => [score, 0, 0])), [1.04, 4.96]);
  assert.equal(estimate(SCORE, sumsOf(SCORE, [[40, 0, 0]])), null);
});

test("a chart's runs cover each hand once", () => {
  for (const count of [1, 39, 40, 101, 999]) {
    const runs = blocks(WINS, hands(count));
    assert.deepEqual([...runs.map((run) => run.first - 1), count], [0, ...runs.map((run) => run.last)]);
  }
});

test("a hand counts once, under its own rules, in the order played", () => {
  const progress = noProgress();
  addHand(progress, { table: "c", since: 3, hand: 1 }, judged("classical", 30, false));
  addHand(progress, { table: "b", since: 2, hand: 1 }, judged("national", 8));
  for (const hand of [1, 1, 2]) addHand(progress, { table: "a", since: 1, hand }, judged("classical", hand));
  const groups = [...byRules(progress)].map(([rules, group]) => [rules, group.hands.map(([score]) => score), group.againstOthers]);
  assert.deepEqual(groups, [["classical", [1, 2, 30], 1], ["national", [8], 0]]);
  assert.equal(progress.puzzles.length, 4);
});

test("a hand that a bot played in is in no figure and gives no puzzle", () => {
  const progress = noProgress();
  for (const hand of [1, 2, 3]) addHand(progress, { table: "a", since: 1, hand, byBot: hand === 2 }, judged("classical", hand, false));
  assert.deepEqual(byRules(progress).get("classical"), { hands: [[1, 0, 1], [3, 0, 1]], againstOthers: 2, byBots: 1 });
  assert.equal(progress.puzzles.length, 2);
});

test("a missed puzzle goes last, a solved one goes, and the queue is bounded", () => {
  const progress = noProgress();
  const puzzle = (record) => ({ record: String(record), player: 0 });
  for (const record of "abca") comeBack(progress, puzzle(record));
  solve(progress, puzzle("c"));
  assert.deepEqual(progress.puzzles, [puzzle("b"), puzzle("a")]);
  for (let record = 0; record < MOST_PUZZLES; record++) comeBack(progress, puzzle(record));
  assert.deepEqual(progress.puzzles[0], puzzle(0));
});

test("what version 1 stored is read whole, and a later version is left untouched", () => {
  let stored = SAMPLE;
  globalThis.localStorage = { getItem: () => stored, setItem: (_, text) => (stored = text) };
  changeProgress(() => {});
  assert.deepEqual(JSON.parse(stored), JSON.parse(SAMPLE));
  assert.equal(byRules(readProgress()).get("classical").hands.length, 2);
  assert.ok(isStored());

  stored = '{"version":2}';
  changeProgress((progress) => progress.closed.push("a"));
  assert.deepEqual([stored, isStored(), readProgress().closed], ['{"version":2}', false, ["a"]]);
});
