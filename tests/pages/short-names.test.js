import assert from "node:assert/strict";
import { test } from "node:test";

import { shortened } from "../../src/spurv/web/static/js/clubs/short-names.js";

test("long names are shortened only as far as they stay apart", () => {
  const names = ["Matti Korhonen", "Matti Koskelainen", "Ragnhild Hansen", "Liv Lie", "Wolfeschlegelstein", "Ragnhild Hansen"];
  assert.deepEqual([...shortened(names).values()], ["Matti Kor.", "Matti Kos.", "Ragnhild H.", "Liv Lie", "Wolfeschlegelstein"]);
});
