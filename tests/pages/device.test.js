import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { mergedValue, planFor, readBackup } from "../../src/spurv/web/static/js/device/backup-format.js";
import { joined, parted } from "../../src/spurv/web/static/js/device/packs.js";
import { amongFiles, fromFiles, isOnDevice } from "../../src/spurv/web/static/js/site.js";

const sample = readFileSync(new URL("../samples/device-v1.json", import.meta.url), "utf8");
const ID = "my-abcdefghjkmnp9";
const whole = (changes, id = ID) => ({ id, kind: "table", number: changes.length, changed: 0, head: {}, changes });
const holding = (...documents) => async (id) => documents.find((one) => one.id === id) ?? null;

test("a path is spelt for a file server under any root, and read back", () => {
  for (const [path, spelt, back] of [
    ["/", "/a b/", "/"],
    ["/?rules=xmj", "/a b/?rules=xmj", "/?rules=xmj"],
    ["/rules/xmj#C20", "/a b/rules/xmj/#C20", "/rules/xmj"],
    [`/sheets/${ID}?lang=fi#key`, `/a b/sheets/?id=${ID}&lang=fi#key`, `/sheets/${ID}?id=${ID}&lang=fi`],
  ]) {
    const root = "/a%20b/";
    assert.equal(amongFiles(root, path), spelt.replace(" ", "%20"));
    assert.equal(fromFiles(root, new URL(amongFiles(root, path), "https://example.org")), back);
  }
  assert.equal(fromFiles("/", { pathname: "/score/index.html", search: "" }), "/score");
});

test("the device's ids are told from the server's", () => {
  assert.deepEqual([ID, `/t/${ID}`, `?table=${ID}&hand=1`, "/t/abcdefghjkmnpq", "/my-club/"].map(isOnDevice), [true, true, true, false, false]);
});

test("a pack gives back its files", async () => {
  const files = [["a/å.py", new Uint8Array([10, 0, 10])], ["empty", new Uint8Array()], ["b", new Uint8Array([1])]];
  assert.deepEqual(parted(await joined(files).arrayBuffer()), files);
});

test("a saved file of version 1 is read, and a damaged or newer one refused", () => {
  assert.equal(readBackup(sample).documents[0].kind, "table");
  const fields = JSON.parse(sample);
  const cut = { ...fields.documents[0], changes: [] };
  for (const text of ["", "null", "[]", sample.slice(0, -9), JSON.stringify({ ...fields, documents: [cut] }), JSON.stringify({ ...fields, local: { "spurv.name": 1 } })]) {
    assert.equal(readBackup(text), "not_a_backup");
  }
  assert.equal(readBackup(JSON.stringify({ ...fields, version: 2 })), "newer_backup");
});

test("restoring adds what is missing, and keeps both sides of a fork once", async () => {
  assert.deepEqual((await planFor(whole([1, 2]), holding())).latest, [1, 2]);
  assert.deepEqual((await planFor(whole([1, 2, 3]), holding(whole([1])))).latest, [2, 3]);
  assert.equal(await planFor(whole([1]), holding(whole([1, 2]))), null);
  const { document, latest } = await planFor(whole([1, 3]), holding(whole([1, 2])));
  assert.ok(document.id !== ID && isOnDevice(document.id));
  assert.deepEqual(latest, [1, 3]);
  assert.equal(await planFor(whole([1, 3]), holding(whole([1, 2]), whole([1, 3], document.id))), null);
});

test("restoring joins seats and sheets, and leaves this browser's settings", () => {
  const merged = (held, saved) => JSON.parse(mergedValue(JSON.stringify(held), JSON.stringify(saved)));
  assert.deepEqual(merged({ a: { token: "1" } }, { a: { token: "2", host: "3" }, b: {} }), { a: { token: "1", host: "3" }, b: {} });
  assert.deepEqual(merged([{ id: "a", token: "" }], [{ id: "b" }, { id: "a", token: "key" }]), [{ id: "a", token: "key" }, { id: "b" }]);
  assert.deepEqual([merged(false, true), merged("Åse", "Bo"), merged("", "Bo"), merged(0, 4)], [false, "Åse", "Bo", 0]);
  assert.equal(mergedValue(null, '"Bo"'), '"Bo"');
});
