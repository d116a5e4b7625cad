import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Order } from "../../src/spurv/web/static/js/table/order.js";

const STORED = readFileSync(new URL("../samples/tile-order-v1.json", import.meta.url), "utf8");

function browser(text = STORED) {
  return () => new Order(() => JSON.parse(text), (stored) => (text = JSON.stringify(stored)));
}

function shown(order, sorted, drawn = null, { picked, deal = "a" } = {}) {
  return order.follow({ deal, moment: `${sorted}/${drawn}`, sorted: sorted.split(" "), drawn }, picked).join(" ");
}

test("the order outlasts a draw, a discard, a reload and a claim", () => {
  const load = browser();
  const order = load();
  assert.equal(shown(order, "1m 2m 5p 5p", "1z"), "5p 2m 5p 1m 1z");
  assert.equal(shown(order, "1m 5p 5p 1z"), "5p 5p 1m 1z");
  assert.equal(shown(load(), "1m 5p 5p 1z"), "5p 5p 1m 1z");
  assert.equal(shown(load(), "1m 1z"), "1m 1z");
});

test("of two alike the picked one leaves, even if a third is drawn at once", () => {
  assert.equal(shown(browser()(), "1m 2m 5p", null, { picked: 0 }), "2m 5p 1m");
  assert.equal(shown(browser()(), "1m 2m 5p", "5p", { picked: 2 }), "5p 2m 1m 5p");
});

test("a drawn tile stays where it was put", () => {
  const load = browser("null");
  const order = load();
  shown(order, "1m 2m", "9s");
  order.keep(["9s", "1m", "2m"]);
  assert.equal(shown(load(), "1m 2m", "9s"), "9s 1m 2m");
});

test("another deal is sorted and has its own order, and sorting lasts", () => {
  const load = browser();
  const order = load();
  assert.equal(shown(order, "1m 2m 5p", null, { deal: "b" }), "1m 2m 5p");
  order.keep(["2m", "1m", "5p"]);
  assert.equal(shown(order, "1m 2m 5p 5p"), "5p 2m 5p 1m");
  order.keep(null);
  assert.equal(shown(load(), "1m 2m 5p 5p"), "1m 2m 5p 5p");
});
