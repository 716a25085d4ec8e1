import { expect, test } from "vitest";
import { workbench } from "../../test/workbench.ts";
import { chooseCodec, loadCodec } from "./codec.ts";

test.each([
  ["fffe4100", undefined, "utf-16le", "A"],
  ["feff0041", "latin1", "utf-16be", "A"],
  ["efbbbfc3a9", undefined, "utf-8", "é"],
  ["c1", undefined, "cp037", "A"],
  ["fffe4100", "hex", "hex", "fffe4100"],
  ["fffe000041000000", "utf-32le", "utf-32le", "A"],
])("the file %s, asked for as %s, is read as %s", async (hex, encoding, name, text) => {
  const bytes = Buffer.from(hex, "hex");
  const { workspace } = workbench({ a: bytes }, { encoding: "cp037" });
  const codec = await chooseCodec(workspace, workspace.existing("a", "file"), encoding);
  expect([codec.name, codec.decode(bytes)]).toEqual([name, text]);
});

test.each([
  ["utf-8", "efbfbd", "e9"],
  ["utf-16le", "fdff", "00d8"],
  ["utf-16be", "fffd", "004100"],
  ["shift_jis", "955c", "4195"],
  ["windows-1252", "e9", "9d"],
])("in %s the bytes %s are valid, and %s are not", async (encoding, good, bad) => {
  const codec = await loadCodec(encoding);
  expect([good, bad].map((hex) => codec.isValid(Buffer.from(hex, "hex")))).toEqual([true, false]);
});
