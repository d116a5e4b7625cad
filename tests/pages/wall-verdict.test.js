import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { verdictOn } from "../../src/spurv/web/static/js/table/wall-verdict.js";

const [header, , wall] = readFileSync(new URL("../samples/record-v1-wall-hashes.jsonl", import.meta.url), "utf8").split("\n", 3).map((line) => JSON.parse(line));
const [hash, salt] = header.wall_hashes[0].split(":");
const given = (changes = {}) => ({ wall_hash: hash, wall_proof: { salt, tiles: wall.tiles, ...changes } });

test("a wall is said to match what was shown only if this browser saw that", async () => {
  assert.equal(await verdictOn(given(), hash, crypto.subtle), "as_shown");
  assert.equal(await verdictOn(given(), undefined, crypto.subtle), "fits");
});

test("the browser does not take the server's word", async () => {
  assert.equal(await verdictOn(given({ tiles: `1m${wall.tiles}`, fits: true }), hash, crypto.subtle), "differs");
  assert.equal(await verdictOn(given(), "0".repeat(64), crypto.subtle), "differs");
  assert.equal(await verdictOn({}, hash, crypto.subtle), "differs");
});

test("a browser that cannot hash claims no check", async () => {
  assert.equal(await verdictOn(given(), hash, undefined), "unchecked");
  assert.equal(await verdictOn(given({ fits: true }), hash, undefined), "fits_on_server");
  assert.equal(await verdictOn(given({ fits: false }), hash, undefined), "differs");
  assert.equal(await verdictOn(given(), "0".repeat(64), undefined), "differs");
});
