import assert from "node:assert/strict";
import { test } from "node:test";

import { noChoices, queryOf, withColumn, withLayout, withRow } from "../../src/spurv/web/static/js/sheets/import-choices.js";

const START = noChoices("national");

test("the players' columns never hold different things", () => {
  const two = withColumn(withColumn(withColumn(START, "B", "net"), "F", "giver"), "C", "running");
  assert.deepEqual(two.columns, { B: "running", F: "giver", C: "running" });
  assert.deepEqual(withColumn(two, "C", "note").columns, { B: "running", F: "giver", C: "note" });
});

test("a row can be left to the reader again", () => {
  const chosen = withRow(withColumn(START, "F", "giver"), "7", "ignore");
  assert.equal(queryOf(chosen), "rules=national&column=F%3Dgiver&row=7%3Dignore");
  assert.equal(queryOf(withRow(chosen, "7", "")), "rules=national&column=F%3Dgiver");
});

test("no role is carried to another tab, or to the other way round", () => {
  const turned = withLayout(withColumn(withLayout(START, { tab: "May" }), "F", "giver"), { players_in: "rows" });
  assert.equal(queryOf(turned), "rules=national&tab=May&players_in=rows");
  assert.equal(queryOf(withLayout(withRow(turned, "C", "ignore"), { tab: "June" })), "rules=national&tab=June");
});
