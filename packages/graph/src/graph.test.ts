import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PurePath } from "@ancalagon/fs";
import * as fc from "fast-check";
import * as v from "valibot";
import { describe, expect, onTestFinished, test } from "vitest";
import { FactsCache, Graph, graphFolder, graphTexts, LANGUAGES, orderBottomUp, outline, packFacts } from "./index.ts";
import { readFacts, resolveGraph, traceReferences, unpackFacts } from "./index.ts";

function makeFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ancalagon-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("a folder gives files, symbols and references, and lists what it did not read", async () => {
  const folder = makeFolder();
  mkdirSync(join(folder, "sü"));
  writeFileSync(join(folder, "sü/a.py"), "\uFEFFdef f():\r\n    f()\r\n");
  writeFileSync(join(folder, "b.c"), "\0");
  writeFileSync(join(folder, "notes.txt"), "");
  symlinkSync("/", join(folder, "link"));
  const { files, symbols, references } = await graphFolder(folder);
  expect(files.map(({ path, status }) => `${path} ${status}`)).toEqual([
    "b.c skipped",
    "link skipped",
    "notes.txt skipped",
    "sü/a.py parsed",
  ]);
  const [path, id] = ["sü/a.py", "sü/a.py#f"];
  expect(symbols.at(-1)).toEqual({ id, kind: "function", name: "f", scope: [], path, start_line: 1, end_line: 2 });
  expect(references).toEqual([
    { kind: "call", from: id, name: "f", path, line: 2, status: "resolved", to: [id], by: "code" },
  ]);
});

test("ids stay the same when lines move, and a definition has a plainer one than its prototype", async () => {
  const listIds = async (code) => (await graphTexts({ "a.c": code })).symbols.map(({ kind, id }) => `${kind} ${id}`);
  const code = "int f(void);\nint f(void) { return 0; }";
  expect(await listIds(code)).toEqual(["file a.c", "prototype a.c#f~2", "function a.c#f"]);
  expect(await listIds(`/* new */\n\n${code}`)).toEqual(await listIds(code));
});

test("a file with an error names its lines, and keeps the calls in them", async () => {
  const { files, references } = await graphTexts({ "a.py": "def f(): pass\n\ng(1) $ ? f(\n" });
  expect(files).toMatchObject([{ status: "partly", lines: 3, gaps: [{ start_line: 3, end_line: 3 }] }]);
  expect(references.map(({ kind, to }) => `${kind} ${to}`)).toEqual(["call ", "call a.py#f"]);
});

test("a callee with no name is described without what its strings hold", async () => {
  const { references } = await graphTexts({ "a.js": 'table["secret"]();' });
  expect(references).toMatchObject([{ name: "table[…]", status: "unresolved" }]);
});

test.each([
  ["A.java", "@interface Tag { String value(); }", "method Tag.value"],
  ["a.js", "Cart.prototype.total = sum;", "field Cart.total"],
  ["a.js", "Cart.make = sum;", "field Cart.make"],
  ["a.js", "Cart.prototype.a = Cart.prototype.b = function () {};", "function Cart.b"],
  ["a.js", "Object.assign(Cart.prototype, { add() {} });", "method Cart.add"],
  ["a.cpp", "struct A { B *const b GUARDED_BY(lock); };", "field A.b"],
  ["a.cpp", "template <class T> struct List<T>::Node { int next; };", "field List.Node.next"],
  ["a.ts", "enum Side { Left, Right = 2 }", "constant Side.Right"],
])("%s: %s defines its member", async (path, code, expected) => {
  const { symbols } = await graphTexts({ [path]: code });
  expect(symbols.map(({ kind, id }) => `${kind} ${id.slice(path.length + 1)}`)).toContain(expected);
});

describe("hostile code", () => {
  const repeat = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("\n");

  test("nesting beyond the limit is a gap, and the rest of its file is read", async () => {
    const { files, symbols } = await graphTexts({
      "a.js": `x = ${"[".repeat(11_000)}${"]".repeat(11_000)};\nfunction f() {}`,
    });
    expect([files[0].gaps, symbols.at(-1).name]).toEqual([[{ start_line: 1, end_line: 1 }], "f"]);
  });

  test.each([
    ["classes that inherit from each other", { "a.py": "class A(B): pass\nclass B(A): pass\nA().f()" }],
    ["a long line of classes", { "a.py": `${repeat(3000, (n) => `class C${n}(C${n + 1}): pass`)}\nC0().f()` }],
    ["a long line of aliases", { "a.js": `${repeat(5000, (n) => `const a${n} = a${n + 1};`)}\na0.f();` }],
    [
      "modules that import each other",
      { "a.py": "from b import *\nfrom b import x\nx.f()", "b.py": "from a import *\nfrom a import x" },
    ],
  ])("%s come to an end", async (_, files) => {
    expect((await graphTexts(files)).references.findLast(({ name }) => name === "f")).toMatchObject({
      kind: "call",
      to: [],
    });
  });

  test("any soup of tokens gives a sound graph in every language", async () => {
    const words =
      'f g A ( ) { } [ ] < > ; , . :: = : * " \n \n #if #else #endif #define class def fn func import use new this struct'.split(
        " ",
      );
    const soup = fc.array(fc.constantFrom(...words), { maxLength: 40, size: "max" }).map((list) => list.join(" "));
    const check = async (text) => {
      const graph = await graphTexts(
        Object.fromEntries(Object.values(LANGUAGES).map(({ extensions }) => [`a.${extensions[0]}`, text])),
      );
      const ids = new Set(v.parse(Graph, graph).symbols.map(({ id }) => id));
      expect(ids.size).toBe(graph.symbols.length);
      for (const { from, to, status } of graph.references) {
        expect([from, ...to].every((id) => ids.has(id))).toBe(true);
        expect(to.length > 0).toBe(status === "resolved" || status === "possible");
      }
    };
    await fc.assert(fc.asyncProperty(soup, check), { seed: 1, numRuns: 40 });
  });
});

describe("the cache", () => {
  const TEXT = "def f(key='secret'):\n    f()";

  test("gives back facts that resolve as new ones do, by their text and language, and holds no line of source", async () => {
    const folder = join(makeFolder(), "cache");
    const cache = new FactsCache(PurePath.of(folder));
    cache.add(cache.makeKey(TEXT, "python"), packFacts(await readFacts(TEXT, "python")));
    const packed = new FactsCache(PurePath.of(folder)).find(cache.makeKey(TEXT, "python"));
    expect(resolveGraph([{ path: "a.py", language: "python", facts: unpackFacts(packed) }])).toEqual(
      await graphTexts({ "a.py": TEXT }),
    );
    expect([cache.find(cache.makeKey(`${TEXT} `, "python")), cache.find(cache.makeKey(TEXT, "ruby"))]).toEqual([
      undefined,
      undefined,
    ]);
    expect((await outline(TEXT, "python")).definitions[0].signature).toContain("secret");
    expect(packed.includes("secret")).toBe(false);
    expect(statSync(folder).mode & 0o077).toBe(0);
  });

  test("passes over a damaged entry, and removes the oldest when it is full", async () => {
    const folder = makeFolder();
    const cache = new FactsCache(PurePath.of(folder));
    const packed = packFacts(await readFacts(TEXT, "python"));
    cache.add("a1", packed);
    writeFileSync(join(folder, "a/a1"), readFileSync(join(folder, "a/a1")).fill(0, 40, 44));
    expect(cache.find("a1")).toBeUndefined();
    truncateSync(join(folder, "a/a1"), 64 * 2 ** 20);
    utimesSync(join(folder, "a/a1"), 1, 1);
    cache.add("a2", packed);
    cache.trim();
    expect(readdirSync(join(folder, "a"))).toEqual(["a2"]);
  });
});

describe("queries", () => {
  const CODE = `#define STEP() leaf()
    void leaf() {}
    void even() { odd(); STEP(); }
    void odd() { even(); }
    void self() { self(); }
    void top() { odd(); leaf(); }`;

  test("bottom-up order has callees first, through macros, and a cycle as one group", async () => {
    const names = (symbols) => symbols.map(({ name }) => name).join("+");
    const levels = orderBottomUp(await graphTexts({ "a.c": CODE }));
    expect(levels.map((level) => level.map(({ symbols, callees }) => `${names(symbols)}: ${names(callees)}`))).toEqual([
      ["leaf: ", "self: "],
      ["even+odd: leaf"],
      ["top: odd+leaf"],
    ]);
  });

  test("in any graph, two functions share a group just when each leads to the other", () => {
    const pairs = fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { maxLength: 14 });
    const symbols = Array.from({ length: 8 }, (_, id) => ({ id, kind: "function" }));
    const check = (edges) => {
      const references = edges.map(([from, to]) => ({ kind: "call", status: "resolved", from, to: [to] }));
      const levels = orderBottomUp({ symbols, references });
      const place = new Map(
        levels.flatMap((level, height) =>
          level.flatMap((group) => group.symbols.map(({ id }) => [id, { height, group }])),
        ),
      );
      const leadsTo = (start, goal) => {
        const reached = new Set([start]);
        for (const at of reached) for (const [from, to] of edges) if (from === at) reached.add(to);
        return reached.has(goal);
      };
      expect(place.size).toBe(8);
      for (const [from, to] of edges) {
        expect(place.get(from).group === place.get(to).group).toBe(leadsTo(to, from));
        expect(place.get(from).height > place.get(to).height).toBe(!leadsTo(to, from));
      }
    };
    fc.assert(fc.property(pairs, check), { seed: 1, numRuns: 300 });
  });

  test("a trace lists each reference once, and a macro is no step", async () => {
    const graph = await graphTexts({ "a.c": CODE });
    const trace = (name, options) =>
      traceReferences(
        graph,
        graph.symbols.filter((one) => one.name === name),
        options,
      ).map(({ depth, from, to }) => `${depth} ${from.name}>${to[0].name}`);
    expect(trace("leaf", { depth: 2 })).toEqual(["1 STEP>leaf", "1 top>leaf", "1 even>STEP", "2 odd>even"]);
    expect(trace("even", { direction: "out", depth: 9 })).toEqual([
      "1 even>odd",
      "1 even>STEP",
      "1 STEP>leaf",
      "2 odd>even",
    ]);
  });
});
