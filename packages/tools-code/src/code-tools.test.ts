import { describe, expect, test } from "vitest";
import { pickArguments, workbench } from "../../tools/test/workbench.ts";
import { codeTools, findDefinitions, findMatches } from "./index.ts";

const setUp = (files, options) => workbench(files, { tools: codeTools(options) });

describe("structure", () => {
  const FILES = {
    "src/a.js": "\uFEFFclass A {\r\n  run() {\r\n    db.query(1);\r\n  }\r\n}\r\nfunction run() {}",
    "src/PAY.CPY": "       01 RUN PIC X.",
    "src/job.f": "      SUBROUTINE RUN",
    "src/.env/keys.js": "function run() { db.query(2) }",
  };

  test("find_symbol gives each definition, and says what it could not search", async () => {
    expect((await setUp(FILES).call("find_symbol", { name: "run" })).split("\n")).toEqual([
      "src/PAY.CPY:1: data RUN\t01 RUN PIC X.",
      "src/a.js:2-4: method A.run\trun() {",
      "src/a.js:6: function run\tfunction run() {}",
      "[Not searched: 1 file (.f) in no language that this tool can parse; use ripgrep there.]",
      "[Skipped 1 excluded path.]",
    ]);
  });

  test("find_symbol takes a scope, and offers what is near when nothing fits", async () => {
    const { call } = setUp(FILES);
    expect(await call("find_symbol", { name: "A::run", globs: ["*.JS"] })).toMatch(/^src\/a.js:2-4: [^\n]*\n\[Skipped/);
    expect(await call("find_symbol", { name: "a", paths: ["src/a.js"] })).toContain(
      "letter case:\nsrc/a.js:1-5: class A",
    );
  });

  test.each([
    ["find_symbol", { name: "RUN", paths: ["src/job.f"] }],
    ["outline", { path: "src/job.f" }],
    ["structural_search", { pattern: "f($X)", globs: ["*.cpy"] }],
  ])("%s points to ripgrep for a language that it cannot parse", async (tool, args) => {
    expect(await setUp(FILES).refusal(tool, args)).toMatch(/^Nothing was searched: .* use ripgrep/);
  });

  test("a file whose lines end in CR alone is named as such, not misread", async () => {
    const { call, refusal } = setUp({ "a.cbl": "       01 A PIC X.\r       01 B PIC X.\r" });
    expect(await refusal("outline", { path: "a.cbl" })).toContain("CR alone: a.cbl");
    expect(await call("read_file", { path: "a.cbl" })).toContain("CR alone");
  });

  test("a K&R function that returns a pointer has its body", async () => {
    const { call } = setUp({
      "a.c": "char *\nsave(s)\nchar *s; /* text */\n{\n  return s;\n}\nchar *copy(char *s);\n",
    });
    expect(await call("outline", { path: "a.c" })).toBe(
      "1-6: function save(s)\n7: prototype copy\tchar *copy(char *s);",
    );
  });

  test("find_symbol looks into a nested namespace, and warns of syntax errors beside a hit", async () => {
    const { call } = setUp({ "a.cpp": "namespace a::b { int f() {} }\n@@" });
    expect(await call("find_symbol", { name: "a::b::f" })).toMatch(/^a.cpp:1: function .*\n\[Syntax errors/);
  });

  test("comments in another encoding do not hide the code", async () => {
    const { call } = setUp({ "a.c": Buffer.from(`/* ${"\xef\xf0\xe8".repeat(40)} */\nint f() {}`, "latin1") });
    expect(await call("find_symbol", { name: "f" })).toMatch(/^a.c:2: function f/);
  });

  test("a tab in COBOL counts as a compiler has it", async () => {
    expect(await setUp({ "a.cpy": "\t01 TOTAL PIC 9.\n" }).call("outline", { path: "a.cpy" })).toMatch(
      /^1: data TOTAL/,
    );
  });

  test("a program is told of files that cannot be read as COBOL, and gets each match whole", async () => {
    const query = `db.query("select  ${"a, ".repeat(100)}b",\n  1)`;
    const { workspace } = setUp({
      "free.cob": "Dear all, this is no program.\n",
      "host.cbl": Buffer.from("40404040404040f0f140c14b", "hex"),
      "a.js": query,
    });
    const reach = { workspace, signal: new AbortController().signal };
    const { failures } = await findDefinitions(reach, {});
    expect(failures.map(({ path }) => path).toSorted()).toEqual(["free.cob", "host.cbl"]);
    expect((await findMatches(reach, { pattern: "db.query($$$)" })).found).toMatchObject([{ text: query }]);
  });

  test("a file that was skipped is not counted as searched", async () => {
    const { call } = setUp({ "a.c": "\0", "b.c": "" });
    expect(await call("find_symbol", { name: "f" })).toMatch(/^No definition of f in 1 file /);
    expect(await call("find_symbol", { name: "f", paths: ["a.c"] })).toMatch(/^Nothing was searched.\n.*binary.*a.c/);
  });

  test("line rules add a language", async () => {
    const symbols = [{ kind: "subroutine", pattern: String.raw`^\s+SUBROUTINE (?<name>\w+)` }];
    const { call } = setUp(
      { "a.F": "\n      SUBROUTINE GO\n      END\nC     SUBROUTINE NO\n" },
      { lineRules: [{ extensions: ["f"], comment: "^C", symbols }] },
    );
    expect(await call("outline", { path: "a.F" })).toBe("2-3: subroutine GO\tSUBROUTINE GO");
  });

  test("a rule that never ends is stopped", async () => {
    const lineRules = [{ extensions: ["f"], symbols: [{ kind: "k", pattern: "(?<name>(a+)+)b" }] }];
    const { refusal } = setUp({ "a.f": "a".repeat(99) }, { lineRules, limits: { seconds: 0.5 } });
    expect(await refusal("outline", { path: "a.f" })).toContain("out of time after 0.5 s: a.f");
  });

  test("a file that overwhelms the helper costs only its own result", async () => {
    const { call } = setUp(
      { "a.js": "function f() {}\n".repeat(100), "b.js": "function f() {}" },
      { limits: { outputBytes: 1000 } },
    );
    expect(await call("find_symbol", { name: "f" })).toBe(
      "b.js:1: function f\tfunction f() {}\n[Skipped, too much output: a.js]",
    );
  });

  test("outline shows the top of a long file, and the inside of one definition", async () => {
    const classes = Array.from({ length: 200 }, (_, index) => `class C${index} {\n${"method() {}\n".repeat(5)}}\n`);
    const { call } = setUp({ "a.js": `${classes.join("")}}` });
    const lines = (await call("outline", { path: "a.js" })).split("\n");
    expect(lines.slice(199)).toEqual([
      "1394-1400: class C199 {",
      expect.stringContaining("1,000 deeper definitions"),
      expect.stringContaining("syntax errors in line 1401,"),
    ]);
    expect(await call("outline", { path: "a.js", line: 8 })).toMatch(/^8-14: class C1 \{\n( {2}\d+: method .*\n){5}\[/);
  });

  test("structural_search gives ranges, and refuses a pattern that is not code", async () => {
    const { call, refusal } = setUp(FILES);
    expect(await call("structural_search", { pattern: "$D.query($$$)" })).toMatch(/^src\/a.js:3: db.query\(1\)\n\[Not/);
    expect(await refusal("structural_search", { pattern: "db.query((" })).toContain("not one whole expression");
    expect(await refusal("structural_search", { pattern: "absent((" })).toContain("not one whole expression");
  });
});

test.each([
  ["a.ts", "try { f() } catch (e) { g() }", "catch ($E) { $$$ }"],
  ["a.js", "if (a) { f() } else { g() }", "else { $$$ }"],
  ["a.java", "class A { void f() { try { f(); } catch (IOException e) { } } }", "catch (IOException $E) { }"],
  ["a.py", "try: f()\nexcept OSError: pass", "except $E: pass"],
])("structural_search finds a clause in %s", async (path, code, pattern) => {
  expect(await setUp({ [path]: code }).call("structural_search", { pattern })).toMatch(
    /^a\.\w+:\d: (catch|else|except)/,
  );
});

describe("query_json", () => {
  const FILES = {
    "a.json": '\uFEFF{"id": 12345678901234567890, "n": 2, "s": "é"}',
    "b.jsonl": "1\r\n2\r\n",
    "bad.json": "{",
    "mixed.jsonl": '"a"\n1\n"b"\n',
    "stray.jsonl": "1\noops\n2\n",
    "nul.json": "1\n\u00002\n",
    "empty.json": "\n",
  };

  test.each([
    [{ path: "a.json", filter: ".id, .s, -.n" }, '12345678901234567890\n"é"\n-2'],
    [{ path: "b.jsonl", filter: "-add", slurp: true }, "-3"],
    [{ path: "a.json", filter: "$ENV.OPENAI_BASE_URL // empty" }, "The filter gave no results."],
  ])("%j", async (args, output) => {
    expect(await setUp(FILES).call("query_json", args)).toBe(output);
  });

  test.each([
    [{ path: "bad.json", filter: "." }, "parse error"],
    [{ path: "mixed.jsonl", filter: "ascii_upcase" }, 'not all:\n"A"\n"B"'],
    [{ path: "stray.jsonl", filter: "." }, "parse error"],
    [
      { path: "a.json", filter: "[range(1e9)]" },
      "out of memory. Use a filter that does less. For a large file, set `stream`",
    ],
    [{ path: "nul.json", filter: "." }, "NUL bytes"],
    [{ path: "empty.json", filter: "." }, "is empty"],
    [{ path: "a.json", filter: "--version" }, "version/0 is not defined"],
  ])("refuses %j", async (args, why) => {
    expect(await setUp(FILES).refusal("query_json", args)).toContain(why);
  });

  test("reads a dump of megabytes, whole or streamed", async () => {
    const rows = Array.from({ length: 50_000 }, (_, id) => ({ id, name: `customer ${id}`, tags: ["a", "b"] }));
    const { call } = setUp({ "dump.json": JSON.stringify(rows) });
    expect(await call("query_json", { path: "dump.json", filter: "length" })).toBe("50000");
    const filter = "first(fromstream(1|truncate_stream(inputs)) | select(.id == 7)).name";
    expect(await call("query_json", { path: "dump.json", filter, stream: true })).toBe('"customer 7"');
  });

  test("cannot import a file, and stops a filter that never ends", async () => {
    const { refusal, at } = setUp(FILES);
    expect(
      await refusal("query_json", { path: "a.json", filter: `import "a" as $a {search: "${at(".")}"}; $a` }),
    ).toContain("not found");
    const endless = setUp(FILES, { limits: { seconds: 0.5 } }).refusal("query_json", {
      path: "a.json",
      filter: "def f: f; f",
    });
    expect(await endless).toContain("out of time");
  });
});

describe("edit_json", () => {
  test("builds a document across calls", async () => {
    const { call, read } = setUp();
    const edit = (op, pointer, value) => call("edit_json", { path: "out/a.json", op, pointer, value });
    await edit("set", "/a~1b/title", null);
    await edit("append", "/list", [1]);
    expect(await edit("extend", "/list", [2, 3])).toBe("Edited out/a.json: /list has 3 items");
    await edit("remove", "/list/2");
    await edit("set", "/list/-", 4);
    await edit("set", "/more/0/x", 5);
    expect(JSON.parse(read("out/a.json"))).toEqual({ "a/b": { title: null }, list: [[1], 2, 4], more: [{ x: 5 }] });
  });

  test("takes a byte order mark, and keeps numbers too long for a double", async () => {
    const { call, read } = setUp({ "out/a.json": '\uFEFF{\r\n  "id": 12345678901234567890\r\n}' });
    await call("edit_json", { path: "out/a.json", op: "set", pointer: "/__proto__", value: 1 });
    expect(String(read("out/a.json"))).toBe('{\n  "id": 12345678901234567890,\n  "__proto__": 1\n}\n');
  });

  test.each([
    ["[1,2]", "/1", [1]],
    ["[1,2]", "/0", [2]],
    ['{"a":1,"b":2}', "/b", { a: 1 }],
  ])("removes from %s at %s", async (content, pointer, left) => {
    const { call, read } = setUp({ "out/a.json": content });
    await call("edit_json", { path: "out/a.json", op: "remove", pointer });
    expect(JSON.parse(read("out/a.json"))).toEqual(left);
  });

  test.each([
    ['{"a":', { op: "set", pointer: "/a", value: 1 }, "not valid JSON"],
    ['{"a":1}', { op: "append", pointer: "/a", value: 1 }, "not an array"],
    ['{"a":1}', { op: "set", pointer: "/a/b", value: 1 }, "not an object"],
    ['{"a":1}', { op: "set", pointer: "/a" }, "needs a `value`"],
    ['{"a":1}', { op: "remove", pointer: "/toString" }, "nothing to remove"],
    ["[1]", { op: "set", pointer: "/2", value: 1 }, "array of 1 item"],
  ])("leaves %s as it is for %j", async (content, args, why) => {
    const { refusal, read } = setUp({ "out/a.json": content });
    expect(await refusal("edit_json", { path: "out/a.json", ...args })).toContain(why);
    expect(String(read("out/a.json"))).toBe(content);
  });
});

test("code_stats counts by extension, folder and file", async () => {
  const { call } = setUp({ "src/a.C": "a\r\n \r\nb\r\n", "src/x/b.c": "c", "a.bin": "\0\n", ".env": "a" });
  const [total, extensions, folders, paths] = (await call("code_stats", {})).split("\n\n");
  expect(total).toBe("3 files, 4 lines, 12 bytes");
  expect(extensions.split("\n").slice(1)).toEqual([".c\t2\t4\t1\t10", ".bin (binary)\t1\t0\t0\t2"]);
  expect(folders).toContain("\nsrc\t2\t4\t1\t10");
  expect(paths).toMatch(/bytes\nsrc\/a.C\t1\t3/);
});

test.each([
  ["日本語\r\nabcd\r\n", "utf-8 text, CRLF line endings, longest line 4"],
  [Buffer.from("un café noir\n", "latin1"), "probably latin1 text, LF"],
  [Buffer.from("\uFEFFhello\n", "utf16le"), "utf-16le text, LF"],
  [
    Buffer.from("c8c5d3d3d640e6d6d9d3c4001c", "hex"),
    "probably cp037 (EBCDIC) text mixed with binary data, no line breaks",
  ],
  [Buffer.from("4040404040c1c2", "hex"), "probably cp037 (EBCDIC) text"],
  [Buffer.from("7f454c4602010100", "hex"), "elf (application/x-elf). 8 bytes"],
  [Buffer.from("0001020304", "hex"), "binary data of no known format"],
  ["", "empty"],
])("file_type of %j", async (content, description) => {
  expect(await setUp({ "f.txt": content }).call("file_type", { path: "f.txt" })).toContain(`f.txt: ${description}`);
});

test("diff_regions numbers lines as their files do", async () => {
  const { call, refusal } = setUp({ a: "x\nsame\nold\n", b: "\uFEFFsame\r\nnew", c: "  same \nnew\n" });
  const diff = await call("diff_regions", { left: { path: "a", start_line: 2 }, right: { path: "b" } });
  expect(diff.split("\n")).toEqual(["--- a:2-3", "+++ b:1-2", "@@ -2,2 +1,2 @@", " same", "-old", "+new"]);
  const loose = { left: { path: "b" }, right: { path: "c" }, ignore_whitespace: true };
  expect(await call("diff_regions", loose)).toBe("b:1-2 and c:1-2 have the same lines.");
  expect(await refusal("diff_regions", { ...loose, left: { path: "a", end_line: 4 } })).toContain("its last is 3");
});

test.each(codeTools().map((tool) => [tool.name, tool]))("%s keeps to the boundary", async (_, tool) => {
  const { refusal } = setUp({ "out/.env": "{}", "../a.js": "{}" });
  for (const [path, why] of Object.entries({ "out/.env": "is excluded", "../a.js": "outside the folders" })) {
    const rest = { name: "a", pattern: "a", filter: ".", sql: "SELECT 1", op: "set", pointer: "", value: 1 };
    const args = pickArguments(tool, { path, copybook: path, paths: [path], left: { path }, right: { path }, ...rest });
    expect(await refusal(tool.name, args)).toContain(why);
  }
});
