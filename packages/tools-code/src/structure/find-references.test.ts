import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { workbench } from "../../../tools/test/workbench.ts";
import { codeTools } from "../index.ts";

function setUp(files, limits = {}) {
  const cacheDir = workbench().at("cache");
  return { ...workbench(files, { tools: codeTools({ cacheDir, limits }) }), cacheDir };
}

const FILES = {
  "src/pay.py": [
    "class Base:",
    "    def charge(self): audit()",
    "class Card(Base):",
    "    def charge(self): print()",
    "def audit(): pass",
    "def unused(): pass",
    "def checkout(base: Base, hook): base.charge(); hook()",
  ].join("\r\n"),
  "app/main.py": "from pay import checkout\ndef main(unused):\n    checkout()\n    unused()\n",
  "app/broken.py": "x = 1\n$ ?\n",
  "app/job.pl": "unused();",
  "app/.env/secret.py": "from pay import audit\naudit()",
};

const GAPS = [
  "[Parsed only in part: app/broken.py (the parser met syntax errors in line 2).]",
  "[Not searched: 1 file (.pl) in no language that this tool can parse; use ripgrep there.]",
  "[Skipped 1 excluded path.]",
];

test("find_references gives callers and callees to a depth, and never says none without what it could not tell", async () => {
  const { call } = setUp(FILES);
  const lines = async (args) => (await call("find_references", args)).split("\n");
  expect(await lines({ name: "audit", depth: 3, kinds: ["call"] })).toEqual([
    "References to function audit (src/pay.py:5):",
    "src/pay.py:2: Base.charge calls audit",
    "At depth 2:",
    "src/pay.py:7: checkout calls Base.charge",
    "At depth 3:",
    "app/main.py:3: main calls checkout",
    ...GAPS,
  ]);
  expect((await lines({ name: "checkout", direction: "out" })).slice(1, 3)).toEqual([
    "src/pay.py:7: checkout calls Base.charge (src/pay.py:2) [overridden by Card.charge (src/pay.py:4)]",
    "src/pay.py:7: checkout calls hook [unresolved]",
  ]);
  expect(await lines({ name: "Card::charge" })).toContain(
    "src/pay.py:7: checkout calls Base.charge [overridden by Card.charge]",
  );
  expect(await lines({ name: "unused" })).toEqual([
    "References to function unused (src/pay.py:6):",
    "No callers in 3 parsed files. They have 2 calls whose target code cannot tell, such as through a pointer. Strings, comments and #if 0 are not searched.",
    "Other sites of that name:",
    "app/main.py:4: main calls unused [unresolved]",
    ...GAPS,
  ]);
  expect((await lines({ name: "print" })).slice(0, 3)).toEqual([
    "No definition of print in 3 parsed files.",
    "Other sites of that name:",
    "src/pay.py:4: Card.charge calls print [external]",
  ]);
  expect(await lines({ name: "audit", paths: ["app"] })).toContain("[Not shown: 1 reference outside `paths`.]");
});

test("find_references takes names as people write them, and follows constructors and macros", async () => {
  const { call } = setUp({
    "p/kid.py": "class Kid:\n  def __init__(self): pass\nKid()",
    "a.c": "#define COPY strcpy\n#define MAX 3\nstatic void g() {}\nvoid f() { COPY(MAX, MAX); g(); g(); }",
    "b.c": "static void g() { g(); }",
    "r.rb": "class R\n  def initialize; end\nend\nR.new",
  });
  const lines = async (args) => (await call("find_references", args)).split("\n").slice(1);
  expect(await lines({ name: "p.kid.Kid", kinds: ["call"] })).toEqual(["p/kid.py:3: the file calls Kid.__init__"]);
  expect(await lines({ name: "R.initialize", kinds: [] })).toEqual(["r.rb:4: the file may call R (r.rb:1) [possible]"]);
  expect(await lines({ name: "./a.c#g" })).toEqual(["a.c:4: f calls g"]);
  expect((await lines({ name: "strcpy" })).slice(1)).toEqual([
    "a.c:1: macro COPY calls strcpy [external]",
    "a.c:4: f calls macro COPY",
  ]);
  expect((await lines({ name: "f", direction: "out" })).at(-1)).toBe("[It also uses macros that call nothing: MAX.]");
});

test("files are parsed once for all who share a cache, and again when they change", async () => {
  const { call, cacheDir } = setUp({ "a.py": "def f(): pass", "b.py": "from a import f\nf()" });
  const expected = await call("find_references", { name: "f" });
  // This reader has no time to parse anything.
  const tools = codeTools({ cacheDir, limits: { seconds: 0 } });
  const other = workbench({ "a.py": "def f(): pass", "b.py": "from a import f\nf()" }, { tools });
  expect(await other.call("find_references", { name: "f" })).toBe(expected);
  other.write("b.py", "f = 1");
  expect(await other.call("find_references", { name: "f" })).toMatch(
    /\nNo callers .*\n\[Skipped, out of time after 0 s: b.py\]$/,
  );
});

test("a cache that lies inside a root is not used", async () => {
  const { at } = workbench({ "a.py": "def f(): f()" });
  const { call } = workbench({}, { readRoots: [at(".")], tools: codeTools({ cacheDir: at("cache") }) });
  expect(await call("find_references", { name: "f" })).toContain("f calls f");
  expect(readdirSync(at("."))).toEqual(["a.py"]);
});

test("a file that never ends costs only itself, when each process has its own time", async () => {
  const lineRules = [{ extensions: ["f"], symbols: [{ kind: "k", pattern: "(?<name>(a+)+)b" }] }];
  const tools = codeTools({ lineRules, cacheDir: workbench().at("cache"), limits: { processSeconds: 3 } });
  const { call } = workbench({ "a.f": "a".repeat(99), "b.f": "ab" }, { tools });
  expect(await call("find_references", { name: "a" })).toMatch(
    /^References to k a \(b.f:1\)[^]*out of time after 3 s: a.f\]/,
  );
});

test("structural_search names the macros and the errors in which its pattern may be", async () => {
  const { call } = setUp({
    "a.c": "int x;\n#define DROP(p) free(p)\n#define FREE freed\n",
    "b.c": "int f@<eax>() { free(p); }",
    "c.c": "@",
  });
  expect(await call("structural_search", { pattern: "free($P)" })).toMatch(
    /may hide a match in a.c \(line 2\), b.c \(line 1\).\]$/,
  );
});
