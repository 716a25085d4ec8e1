import { appendFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { workbench } from "../../tools/test/workbench.ts";
import { codeTools, findDefinitions } from "./index.ts";

const setUp = (files, options = {}) => workbench(files, { tools: codeTools(), ...options });
const latin1 = (text) => Buffer.from(text, "latin1");
const little = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const big = (text) => little(text).swap16();
const nest = (levels) => "[".repeat(levels) + "]".repeat(levels);

describe.each([
  ["utf-16le", little],
  ["utf-16be", big],
])("a file with the mark of %s", (name, encode) => {
  const SOURCE = "// 日本語\r\nint f() { return g(1); }\r\n";

  test("reads as its text in every tool, whatever encoding is asked for", async () => {
    const files = { "a.c": encode(SOURCE), "b.txt": SOURCE, "d.json": encode('{"é":1}') };
    const { call } = setUp(files, { encoding: "latin1" });
    expect(await call("read_file", { path: "a.c", line_count: 1, encoding: "utf-8" })).toMatch(/^1\t\/\/ 日本語\n/);
    expect(await call("ripgrep", { pattern: "日本語$", paths: ["a.c"] })).toBe("a.c:1:// 日本語");
    expect(await call("find_symbol", { name: "f", globs: ["*.c"] })).toMatch(/^a.c:2: function f/);
    expect(await call("code_stats", { paths: ["a.c"] })).toMatch(/^1 file, 2 lines/);
    expect(await call("query_json", { path: "d.json", filter: "keys" })).toBe('["é"]');
    const sides = { left: { path: "a.c" }, right: { path: "b.txt", encoding: "utf-8" } };
    expect(await call("diff_regions", sides)).toContain("have the same lines");
    expect(await call("file_type", { path: "a.c" })).toContain(`a.c: ${name} text, CRLF`);
  });

  test("keeps its encoding and its mark through every edit", async () => {
    const { call, read } = setUp({ "out/a.c": encode(SOURCE), "out/d.json": encode("[]") });
    await call("edit_file", { path: "out/a.c", old: "語\nint", new: "😀\nlong" });
    await call("append_file", { path: "out/a.c", content: "é" });
    expect(read("out/a.c")).toEqual(encode("// 日本😀\r\nlong f() { return g(1); }\r\né"));
    await call("edit_json", { path: "out/d.json", op: "append", pointer: "", value: "é" });
    expect(read("out/d.json")).toEqual(encode('[\n  "é"\n]\n'));
  });

  test("is left as it is when it is damaged", async () => {
    const damaged = Buffer.concat([encode("日本"), Buffer.from("x")]);
    const { refusal, read } = setUp({ "out/f": damaged });
    expect(await refusal("edit_file", { path: "out/f", old: "x", new: "y" })).toContain("not valid UTF-16");
    expect(await refusal("append_file", { path: "out/f", content: "y" })).toContain(`not ${name} text`);
    expect(read("out/f")).toEqual(damaged);
  });
});

describe("a file that is not valid in the encoding used", () => {
  const NAMED = /\[Not valid utf-8, .*: a\.c\.\]/;
  // In Shift-JIS the comment ends in 表, whose second byte is a backslash.
  const SHIFT_JIS = latin1("// \x95\x5c\nint hidden() {}\nint g() {}\n");

  test("is named by ripgrep, whatever the pattern", async () => {
    const files = { ebcdic: Buffer.from("c8c5d3d3d6", "hex"), "a.gz": gzipSync("HELLO".repeat(9)), ok: "é" };
    const { call } = setUp({ ...files, wide: Buffer.from("HELLO", "utf16le") });
    expect((await call("ripgrep", { pattern: "HELLO" })).split("\n")).toEqual([
      "No matches in 4 files.",
      expect.stringMatching(/^\[Not valid utf-8, .*: ebcdic\.\]$/),
      "[Skipped, binary, unless named in `paths`: a.gz, wide]",
    ]);
    expect(await call("ripgrep", { pattern: "HELLO", paths: ["a.gz", "wide"] })).toMatch(/Binary, .*: a.gz, wide/);
    expect(await call("ripgrep", { pattern: "x", paths: ["ok"], encoding: "ascii" })).toMatch(/valid ascii, .*: ok/);
  });

  test.each([
    ["outline", { path: "a.c" }],
    ["find_symbol", { name: "absent" }],
    ["structural_search", { pattern: "h($$$)" }],
    ["code_stats", {}],
    ["diff_regions", { left: { path: "a.c" }, right: { path: "a.c" } }],
  ])("is named by %s", async (tool, args) => {
    expect(await setUp({ "a.c": SHIFT_JIS }).call(tool, args)).toMatch(NAMED);
  });

  test("is named by query_json", async () => {
    const { call } = setUp({ "a.c": latin1('["Müller"]') });
    expect(await call("query_json", { path: "a.c", filter: '.[] | select(. == "Müller")' })).toMatch(NAMED);
  });

  test("is a failure for a program that asks for definitions", async () => {
    const { workspace } = setUp({ "a.c": SHIFT_JIS });
    const { failures } = await findDefinitions({ workspace, signal: new AbortController().signal }, {});
    expect(failures).toEqual([{ path: "a.c", why: "it is not valid utf-8" }]);
  });
});

test("a U+FFFD that is really written in a file is plain text", async () => {
  // The three bytes of the first one lie across two of the pieces in which a file is streamed.
  const { call } = setUp({ long: `${"x".repeat(2 ** 16 - 2)}\n\uFFFD`, "a.js": "let a = '\uFFFD\uFFFD\uFFFD';" });
  expect(await call("read_file", { path: "long", start_line: 2 })).toBe("2\t\uFFFD\n[Lines 2-2 of 2.]");
  expect(await call("file_type", { path: "a.js" })).toContain("a.js: utf-8 text");
  expect(await call("outline", { path: "a.js" })).toMatch(/^1: variable a[^\n]*$/);
});

test("control characters in a match, or in a file's name, are escaped", async () => {
  const { call } = setUp({ "a\nb.js": "f('\x1b[2J\x9b\t');" });
  expect(await call("ripgrep", { pattern: "f" })).toBe("a\\u000ab.js:1:f('\\u001b[2J\\u009b\t');");
  expect(await call("structural_search", { pattern: "f($X)" })).toContain("\\u001b[2J\\u009b");
});

describe("ripgrep", () => {
  test("searches only the bytes that the workspace gives it", async () => {
    const { call, workspace } = setUp({ a: "secret", b: "secret" });
    const swapped = Object.assign(new Error("a link is in the way"), { code: "ELOOP" });
    using _ = vi.spyOn(workspace.fs, "readBytes").mockImplementation(({ name }) => {
      if (name === "a") throw swapped;
      return Buffer.from("checked");
    });
    expect(await call("ripgrep", { pattern: "e" })).toBe("b:1:checked\n[Skipped, unreadable: a]");
  });

  test("keeps each file's lines, offsets and context apart", async () => {
    const { call } = setUp({ a: "1\n2", b: "", c: `${"x".repeat(500)}needle`, d: "3\n" }, {});
    expect(await call("ripgrep", { pattern: "needle", context: 2 })).toMatch(/^c:1:\[.* byte 500\] x+needle$/);
    expect(await call("ripgrep", { pattern: "^$", context: 1, encoding: "latin1" })).toBe("No matches in 4 files.");
  });

  test("streams a huge file in any encoding, and names it if it is not valid", async () => {
    const { call, at } = setUp({ f: Buffer.alloc(2 ** 26, little(`${"x".repeat(1023)}\n`).subarray(2)) });
    appendFileSync(at("f"), Buffer.from("needle\n\uD800", "utf16le"));
    const output = await call("ripgrep", { pattern: "needle", encoding: "utf-16le" });
    expect(output).toMatch(/^f:32769:needle\n\[Not valid utf-16le, .*: f\.\]$/);
  });
});

test("query_json and edit_json refuse JSON that nests too deep, and take what is at the limit", async () => {
  const { call, refusal } = setUp({ "out/deep.json": nest(3000), "out/fits.json": nest(256) });
  const LIMIT = "nested more than 256 levels deep";
  expect(await refusal("query_json", { path: "out/deep.json", filter: "." })).toContain(LIMIT);
  expect(await refusal("edit_json", { path: "out/deep.json", op: "set", pointer: "/0", value: 1 })).toContain(LIMIT);
  const set = (levels) => ({ path: "out/new.json", op: "set", pointer: "/a".repeat(levels), value: [] });
  expect(await refusal("edit_json", set(256))).toContain(LIMIT);
  await call("edit_json", set(255));
  expect(await call("query_json", { path: "out/fits.json", filter: "." })).toBe(nest(256));
});
