import { createHash } from "node:crypto";
import { truncateSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { workbench } from "../../test/workbench.ts";
import { takeExcerpt } from "./excerpt.ts";

const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
const EBCDIC_LINES = hex("c8c5d3d3d6 15 e6d6d9d3c4 25");

describe("read_file", () => {
  test.each([
    ["a byte order mark and CRLF", "\uFEFFcafé\r\nb\r\n", undefined],
    ["no last newline", "café\nb", undefined],
    ["Latin-1", Buffer.from("café\nb\n", "latin1"), "latin1"],
    ["UTF-16", Buffer.from("\uFEFFcafé\r\nb", "utf16le"), "utf-16"],
    ["big-endian UTF-16", Buffer.from("\uFEFFcafé\nb", "utf16le").swap16(), "UTF-16"],
    ["EBCDIC", hex("83818651 15 82 25"), "cp037"],
    ["EBCDIC by another name", hex("83818651 0d25 82"), "IBM-1047"],
  ])("reads %s", async (_, content, encoding) => {
    expect(await workbench({ f: content }).call("read_file", { path: "f", encoding })).toBe("1\tcafé\n2\tb");
  });

  test("takes the workspace's encoding for the files under study, and UTF-8 for its own output", async () => {
    const { call } = workbench({ f: EBCDIC_LINES }, { encoding: "cp037" });
    expect(await call("read_file", { path: "f" })).toBe("1\tHELLO\n2\tWORLD");
    for (const path of ["out/notes.md", ".task/answer.json"]) {
      await call("write_file", { path, content: "é" });
      expect(await call("read_file", { path })).toBe("1\té");
    }
  });

  test("gives a window, and records it with the hash of the whole file", async () => {
    const { call, accesses } = workbench({ f: "a\n\nc\nd\n" });
    expect(await call("read_file", { path: "f", start_line: 2, line_count: 2 })).toBe("2\t\n3\tc\n[Lines 2-3 of 4.]");
    const sha256 = createHash("sha256").update("a\n\nc\nd\n").digest("hex");
    expect(accesses).toMatchObject([{ kind: "read", path: "f", lines: [2, 3], sha256 }]);
  });

  test("says what is amiss with a file", async () => {
    const { call, refusal } = workbench({ empty: "", latin: hex("e9"), binary: hex("7f00"), "d/f": "a" });
    expect(await call("read_file", { path: "empty" })).toBe("[empty is empty.]");
    expect(await call("read_file", { path: "latin" })).toContain("Give an encoding");
    expect(await refusal("read_file", { path: "binary" })).toContain("NUL bytes");
    expect(await refusal("read_file", { path: "d" })).toBe("d is a folder, not a file.");
    expect(await refusal("read_file", { path: "d/f", start_line: 2 })).toBe("d/f has only 1 line.");
    expect(await refusal("read_file", { path: "d/f/g" })).toBe("d/f/g does not exist.");
  });

  test("reads a huge file no further than the window", async () => {
    const { call, at } = workbench({ f: "a\nb\n" });
    truncateSync(at("f"), 2 ** 36);
    expect(await call("read_file", { path: "f", line_count: 1 })).toMatch(/^1\ta\n\[Lines 1-1 of a file of 68,719/);
  });

  test("gives up on a line that takes too long to reach", async () => {
    const { refusal } = workbench({ f: "line\n".repeat(100_000) });
    let now = 0;
    using _ = vi.spyOn(performance, "now").mockImplementation(() => (now += 20_000));
    expect(await refusal("read_file", { path: "f", start_line: 99_999 })).toContain("not reached in 60 s");
  });

  test("offers the files that differ from a missing one in case or extension, but no excluded one", async () => {
    const { refusal } = workbench({ "src/PAY.CPY": "", "src/pay.key": "", "src/payroll": "" });
    expect(await refusal("read_file", { path: "src/pay" })).toBe("src/pay does not exist. These do: src/PAY.CPY.");
  });

  test("cuts an enormous line, and goes on from where it says", async () => {
    const { call } = workbench({ f: `${"x".repeat(1_999_999)}😀end\nnext` });
    expect(await call("read_file", { path: "f" })).toMatch(/x\n\[Cut here.* start_line 1 and start_column 2000000/);
    expect(await call("read_file", { path: "f", start_column: 2_000_000 })).toBe("1\t😀end\n2\tnext");
  });

  test("finds the same lines however the text is cut into pieces", async () => {
    const pieces = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "\n"), maxLength: 5 }));
    const ordinal = fc.integer({ min: 1, max: 6 });
    const property = fc.asyncProperty(pieces, ordinal, ordinal, fc.boolean(), async (parts, line, count, toEnd) => {
      const text = parts.join("");
      const all = text === "" ? [] : text.replace(/\n$/, "").split("\n");
      const { lines } = await takeExcerpt(ReadableStream.from(parts), {
        line,
        count,
        column: 1,
        maxLength: 999,
        toEnd,
      });
      expect(lines).toEqual(all.slice(line - 1, line - 1 + count));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("writing", () => {
  test("copy_file keeps the bytes, and copies neither what is hidden nor a key", async () => {
    const files = { f: hex("e9 00 ff"), ".env": "A=1", k: "key = sk-0123456789" };
    const { call, refusal, read } = workbench(files, { secrets: ["sk-0123456789"] });
    expect(await call("copy_file", { from: "f", path: "out/a/f" })).toBe("Copied 3 bytes to out/a/f");
    expect(read("out/a/f")).toEqual(files.f);
    expect(await refusal("copy_file", { from: "f", path: "g" })).toContain("outside the folders that you may write");
    expect(await refusal("copy_file", { from: ".env", path: "out/g" })).toContain("is excluded");
    expect(await refusal("copy_file", { from: "k", path: "out/g" })).toContain("holds a key");
  });

  test("write_file makes folders, and append_file adds to the end", async () => {
    const { call, read } = workbench();
    expect(await call("write_file", { path: "out/a b/é.txt", content: "é" })).toBe("Wrote 2 bytes to out/a b/é.txt");
    await call("append_file", { path: "out/a b/é.txt", content: "!" });
    expect(String(read("out/a b/é.txt"))).toBe("é!");
  });

  test.each([
    ["across CRLF after a byte order mark", "\uFEFFa\r\nb", "a\nb", "c\nd", "\uFEFFc\r\nd"],
    ["among mixed line endings", "a\r\nb\nc\r\nd\r\n", "\nd", "\ne", "a\r\nb\nc\r\ne\r\n"],
    ["with a dollar sign", "a = 1", "1", "$&$1", "a = $&$1"],
    ["beside bytes that are not UTF-8", hex("e9 61 ff"), "a", "b", hex("e9 62 ff")],
  ])("edit_file edits %s", async (_, ...[before, old, replacement, after]) => {
    const { call, read } = workbench({ "out/f": before });
    await call("edit_file", { path: "out/f", old, new: replacement });
    expect(read("out/f")).toEqual(Buffer.from(after));
  });

  test.each([
    ["abc", "x", "does not occur"],
    ["aaa", "aa", "more than once"],
    [hex("61 00"), "a", "NUL bytes"],
    [hex("61 e9"), "a", "only ASCII"],
  ])("edit_file leaves %j as it is", async (content, old, why) => {
    const { refusal, read } = workbench({ "out/f": content });
    expect(await refusal("edit_file", { path: "out/f", old, new: "é" })).toContain(why);
    expect(read("out/f")).toEqual(Buffer.from(content));
  });
});

describe("ripgrep", () => {
  const FILES = { "src/A.CBL": "one\r\nMove x\r\nthree\r\n", "src/deep/b.c": "move y", "-v.md": "--help move" };
  const search = (args, files = FILES, options = {}) => workbench(files, options).call("ripgrep", args);

  test.each([
    [{ pattern: "move" }, "-v.md:1:--help move\nsrc/deep/b.c:1:move y"],
    [{ pattern: "move", ignore_case: true, globs: ["*.cbl"] }, "src/A.CBL:2:Move x"],
    [{ pattern: "x$", context: 1 }, "src/A.CBL-1-one\nsrc/A.CBL:2:Move x\nsrc/A.CBL-3-three"],
    [{ pattern: "move", globs: ["!*.md"] }, "src/deep/b.c:1:move y"],
    [{ pattern: "move", globs: ["src/**/*.{c,h}"], paths: ["src", "src/deep"] }, "src/deep/b.c:1:move y"],
    [{ pattern: "move", globs: ["deep/*"], paths: ["src"] }, "src/deep/b.c:1:move y"],
    [{ pattern: "--help", paths: ["-v.md"] }, "-v.md:1:--help move"],
    [{ pattern: "move", globs: ["--pre=sh"] }, "No matches in 0 files."],
  ])("%j", async (args, output) => {
    expect(await search(args)).toBe(output);
  });

  test("says when a byte that is not UTF-8 may have hidden a match", async () => {
    const files = { "old.java": Buffer.from('s = "Größe"; check();\n', "latin1"), "new.java": "é\r\n\r\nlast" };
    expect(await search({ pattern: "s.*check" }, files)).toMatch(/^No matches.*\n\[Not valid utf-8, .*: old.java.\]$/);
    expect(await search({ pattern: "s.*check", encoding: "latin1" }, files)).toBe('old.java:1:s = "Größe"; check();');
  });

  test("refuses a bad pattern, even with nothing to search", async () => {
    expect(await workbench().refusal("ripgrep", { pattern: "(" })).toContain("unclosed group");
  });

  test("says what it skipped, searches that when named, and heeds no ignore file", async () => {
    const files = { "a.bin": "\0word", "node_modules/m.js": "word", ".ignore": "*.c", "b.c": "word" };
    expect((await search({ pattern: "word" }, files)).split("\n")).toEqual([
      "b.c:1:word",
      "[Skipped, unless named in `paths`: node_modules]",
      "[Skipped, binary, unless named in `paths`: a.bin]",
    ]);
    const named = await search({ pattern: "word", paths: ["a.bin", "node_modules"] }, files);
    expect(named).toMatch(/^a.bin:1:\\u0000word\nnode_modules\/m.js:1:word\n\[Binary, .*: a.bin.\]$/);
  });

  test("searches in the workspace's encoding, or the one it is given", async () => {
    expect(await search({ pattern: "^W" }, { f: EBCDIC_LINES }, { encoding: "cp037" })).toBe("f:2:WORLD");
    expect(await search({ pattern: "é", encoding: "latin1" }, { f: hex("e9") })).toBe("f:1:é");
    const several = { a: hex("81 15 82"), b: "", c: hex("83 15 84 15 85 15"), d: hex("82 00") };
    expect((await search({ pattern: "b|e", context: 1 }, several, { encoding: "cp037" })).split("\n")).toEqual([
      "a-1-a",
      "a:2:b",
      "c-2-d",
      "c:3:e",
      "[Skipped, binary, unless named in `paths`: d]",
    ]);
  });

  test("shows only the surroundings of each match in an enormous line", async () => {
    const padding = "é".repeat(500_000);
    const lines = (await search({ pattern: "needle" }, { f: `\n${padding}needle${padding}needle` })).split("\n");
    expect(lines).toEqual([
      expect.stringMatching(/^f:2:\[around column 500001 of 1000012, byte 1000001\] é{100}needleé{294}$/),
      expect.stringMatching(/^f:2:\[around column 1000007 /),
    ]);
  });

  test("a disk image does not end the search of the files after it", async () => {
    const { call, at } = workbench({ "a.img": "", "b.c": "word" });
    truncateSync(at("a.img"), 3 * 2 ** 30);
    expect(await call("ripgrep", { pattern: "word" })).toBe(
      "b.c:1:word\n[Skipped, binary, unless named in `paths`: a.img]",
    );
  });

  test("stops when there are too many matches, and says so", async () => {
    const output = await search({ pattern: "a" }, { f: `${"a".repeat(300)}\n`.repeat(5000) });
    expect(output).toMatch(/^\[.* lines from 1 file: .*\n\[There are more matches than these.*\nf:1:a+\n/);
  });

  test("starts a result that will be cut with where the matches are and what was skipped", async () => {
    const output = await search({ pattern: "x" }, { a: "x\n".repeat(3000), "z/b": "x\n".repeat(4000), c: "\0" });
    expect(output.split("\n", 3)).toEqual([
      "[7,000 lines from 2 files: z/b (4000), a (3000).]",
      "[Skipped, binary, unless named in `paths`: c]",
      "a:1:x",
    ]);
  });
});

describe("binary files", () => {
  test("read_bytes puts hex beside text", async () => {
    const { call, refusal } = workbench({ f: hex(`0000 ${"c1".repeat(15)} c2 123c 00`) });
    expect((await call("read_bytes", { path: "f", offset: 2, length: 18, encoding: "cp037" })).split("\n")).toEqual([
      ` 2  ${"c1 ".repeat(15)}c2  |AAAAAAAAAAAAAAAB|`,
      `18  12 3c${" ".repeat(44)}|..|`,
      "Text: AAAAAAAAAAAAAAAB..",
      "[Bytes 2-19 of 21.]",
    ]);
    expect(await refusal("read_bytes", { path: "f", offset: 21 })).toBe("f has only 21 bytes.");
  });

  test("read_bytes says when it read less than was asked", async () => {
    const output = await workbench({ f: Buffer.alloc(20_000) }).call("read_bytes", { path: "f", length: 2 ** 40 });
    expect(output).toContain("go on with offset 16384");
  });

  test.each([
    [{}, "1\tGröße"],
    [{ encoding: "utf-16le" }, "13\twide"],
    [{ encoding: "cp037", min_length: 5, containing: "world" }, "29\tWORLD"],
    [{ containing: "zzz" }, "No such strings as utf-8."],
  ])("extract_strings %j", async (args, output) => {
    const f = Buffer.concat([Buffer.from("\0Größe\x01abc\x01"), Buffer.from("wide\0", "utf16le"), EBCDIC_LINES]);
    expect(await workbench({ f }).call("extract_strings", { path: "f", ...args })).toBe(output);
  });

  test("extract_strings goes on from where it stopped", async () => {
    const { call } = workbench({ f: `${"word\0".repeat(500)}last` });
    expect(await call("extract_strings", { path: "f" })).toContain("Go on with offset 2500.");
    expect(await call("extract_strings", { path: "f", offset: 2500 })).toBe("2500\tlast");
  });
});
