import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { DISK, PurePath } from "@ancalagon/fs";
import { expect, onTestFinished, test } from "vitest";
import { readToml, readUserFile } from "./index.ts";

function save(content) {
  const dir = mkdtempSync(`${tmpdir()}/toml-`);
  onTestFinished(() => rmSync(dir, { recursive: true }));
  writeFileSync(`${dir}/file`, content);
  return PurePath.of(dir).join("file");
}
const read = (content) => readToml(DISK, save(content), "It");

test.for(["\r\n", "\r"])("lines may end in %j", (end) => {
  expect(read(['a = """', "one", 'two"""', "b = 2"].join(end))).toEqual({ a: "one\ntwo", b: 2 });
});

test.for([
  ["with a byte order mark", "\uFEFFExplain it."],
  ["without one", "Explain it."],
])("UTF-16 %s is refused by name", ([, text]) => {
  expect(readUserFile(DISK, save(Buffer.from(text, "utf16le"))).problem).toMatch(/Save it as UTF-8, not as UTF-16/);
});

test.for([
  ["name\u00A0= 1", "U+00A0"],
  ["name = \u201Cm\u201D", "U+201C"],
  ["id = 9007199254740993", "line 1, column 6"],
  [`deep = ${"[".repeat(20_000)}`, "line 1"],
])("a line that does not parse is refused with its cause (%#)", ([line, cause]) => {
  expect(() => read(line)).toThrow(cause);
});

test("a fault in a very long line is told briefly", () => {
  expect(() => read(`a = [${"1, ".repeat(20_000)}?]`)).toThrow(/^[^]{1,500}$/);
});
