import { expect, test } from "vitest";
import { findChangedPins } from "./pins.ts";

const PINNED = { "./a.ts": { sha256: "1" }, lib: { sha256: "2", version: "1.0.0" } };

test.for([
  ["the same code", PINNED, []],
  ["only some of it", { "./a.ts": { sha256: "1" } }, []],
  ["an edited file", { "./a.ts": { sha256: "9" } }, ["./a.ts"]],
  ["another version with the same entry file", { lib: { sha256: "2", version: "1.0.1" } }, ["lib"]],
  ["a package that has only moved", { lib: { ...PINNED.lib, folder: "elsewhere" } }, []],
  ["code that was never pinned", { constructor: { sha256: "1" } }, ["constructor"]],
])("loading %s", ([, loaded, changed]) => {
  expect(findChangedPins(PINNED, loaded)).toEqual(changed);
});
