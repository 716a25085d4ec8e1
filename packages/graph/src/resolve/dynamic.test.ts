import { describe, expect, test } from "vitest";
import { listEdges } from "../../test/edges.ts";
import { graphTexts } from "../index.ts";

describe("TypeScript and JavaScript", () => {
  test("imports are followed through aliases, re-exports and namespaces", async () => {
    const edges = await listEdges({
      "main.ts": `import pay, { total as sum, deep } from "./lib/index.js";
        import * as lib from "./lib";
        import { readFile } from "node:fs";
        function run() { sum(); pay(); lib.total(); deep(); readFile(); }`,
      "lib/index.ts": `export { total, default } from "./money"; export * from "./deep";`,
      "lib/money.ts": `export const total = () => 1; export default function pay() {}`,
      "lib/deep.ts": `export function deep() {}`,
      "other.ts": `export function total() {} export function readFile() {}`,
    });
    expect(edges).toEqual([
      "run -> lib/money.ts#total",
      "run -> lib/money.ts#pay",
      "run -> lib/money.ts#total",
      "run -> lib/deep.ts#deep",
      "run external readFile",
    ]);
  });

  test("a tsconfig's paths and a package's exports lead to files", async () => {
    const edges = await listEdges({
      "app/main.ts": `import { a } from "@/a"; import { b } from "@shop/core"; import { c } from "@shop/built"; a(); b(); c();`,
      "app/tsconfig.json": `{ "extends": "../base" }`,
      "base.json": "{}",
      "tsconfig.json": `{ /* a comment */ "compilerOptions": { "paths": { "@/*": ["./src/*"], } } }`,
      "src/a.ts": "export function a() {}",
      "core/package.json": `{ "name": "@shop/core", "exports": { ".": { "import": "./b.js" } } }`,
      "core/b.ts": "export function b() {}",
      "built/package.json": `{ "name": "@shop/built", "main": "dist/out.js" }`,
      "built/src/index.ts": "export function c() {}",
    });
    expect(edges).toEqual([
      "app/main.ts -> src/a.ts#a",
      "app/main.ts -> core/b.ts#b",
      "app/main.ts ~> built/src/index.ts#c",
    ]);
  });

  test("an alias that no config explains is matched by its path, as possible", async () => {
    const files = { "a.js": 'import { f } from "~/lib/f"; f();', "src/lib/f.js": "export function f() {}" };
    expect(await listEdges(files)).toEqual(["a.js ~> src/lib/f.js#f"]);
  });

  test("a parameter, a block and a later `var` shadow an outer name", async () => {
    const edges = await listEdges({
      "a.js": `function f() {}
        function a(f) { f(); }
        function b() { { const f = load(); f(); } f(); }
        function c() { f(); var f; }`,
    });
    expect(edges).toEqual(["a unresolved f", "b external load", "b unresolved f", "b -> f", "c unresolved f"]);
  });

  test("a receiver's declared type decides, and an unknown one gives candidates", async () => {
    const edges = await listEdges({
      "a.ts": `interface Store { save(): void }
        class Disk implements Store { save() {} static open(): Promise<Disk> {} }
        class Box<T> { constructor(private store: Store, readonly item: T) {} put() { this.store.save(); } }
        class Big extends Box<Disk> { put() { super.put(); this.item.save(); } }
        async function f(any, all: Disk[]) { any.save(); (await Disk.open()).save(); for (const one of all) one.save(); new Big(); }`,
    });
    expect(edges).toEqual([
      "Box.put -> Store.save",
      "Big.put -> Box.put",
      "Big.put -> Disk.save",
      "f ~> Store.save, Disk.save",
      "f -> Disk.open",
      "f -> Disk.save",
      "f -> Disk.save",
      "f -> Box.constructor",
    ]);
  });

  test("CommonJS and prototypes", async () => {
    const edges = await listEdges({
      "main.js": `const Cart = require("./cart"); const { tax } = require("./tax");
        function run() { new Cart().total(); tax.call(null); }`,
      "cart.js": `function Cart() { this.clear(); }
        function sum() {}
        Cart.prototype.total = sum;
        Cart.prototype.clear = function () {};
        module.exports = Cart;`,
      "tax.js": "exports.tax = function () {};",
    });
    expect(edges).toEqual([
      "run -> cart.js#Cart",
      "run -> cart.js#sum",
      "run external call",
      "run -> tax.js#tax",
      "cart.js#Cart -> cart.js#Cart.clear",
    ]);
  });

  test("a script's global is only possible, and a module's private function is not even that", async () => {
    const files = {
      "a.js": "shared(); hidden();",
      "b.js": "function shared() {}",
      "c.js": "export {}; function hidden() {}",
    };
    expect(await listEdges(files)).toEqual(["a.js ~> b.js#shared", "a.js external hidden"]);
  });

  test("an element calls its component, and a callback is used", async () => {
    const files = {
      "a.tsx": "function Row() {} function click() {} const App = () => <div><Row on={click}></Row></div>;",
    };
    expect([await listEdges(files), await listEdges(files, ["use"])]).toEqual([["App -> Row"], ["App -> click"]]);
  });
});

describe("Python", () => {
  test("imports: absolute, relative, renamed, passed on by a package, and with a star", async () => {
    const edges = await listEdges({
      "src/shop/app.py": [
        "import json, shop.util as u",
        "from . import pay, util",
        "from .util import *",
        "def run(): u.trim(); pay(); util.trim(); trim(); json.loads(); len()",
      ].join("\n"),
      "src/shop/__init__.py": "from .billing import charge as pay",
      "src/shop/billing.py": "def charge(): pass",
      "src/shop/util.py": "def trim(): pass",
      "src/shop/json.py": "def loads(): pass\ndef len(): pass",
    });
    const trim = "run -> src/shop/util.py#trim";
    expect(edges).toEqual([
      trim,
      "run -> src/shop/billing.py#charge",
      trim,
      trim,
      "run external loads",
      "run external len",
    ]);
  });

  test("methods are found by self, by super, by annotations and by what is assigned", async () => {
    const edges = await listEdges({
      "a.py": `
class Base:
    def __init__(self): self.log = Log()
    def save(self): pass
class Left(Base): pass
class Right(Base):
    def save(self): super().save()
class Both(Left, Right):
    def run(self, other: "Base | None", known: Optional[Log], any):
        self.save(); self.log.save(); known.save(); any.run(); save()
class Log:
    def save(self): pass
Both()`,
    });
    expect(edges).toEqual([
      "Base.__init__ -> Log",
      "Right.save external super",
      "Right.save -> Base.save",
      "Both.run -> Right.save",
      "Both.run -> Log.save",
      "Both.run -> Log.save",
      "Both.run ~> Both.run",
      "Both.run external save",
      "a.py -> Base.__init__",
    ]);
  });

  test("a function is followed through variables, results and parameters, but only one value is sure", async () => {
    const edges = await listEdges({
      "a.py": `
def f(): pass
def g(): pass
def pick(): return f
def apply(action): action()
def run():
    one = f; one()
    two = f; two = g; two()
    pick()()
    apply(action=g)
    table = {"k": f}; table["k"]()`,
    });
    expect(edges).toEqual([
      "apply ~> g",
      "run -> f",
      "run ~> f, g",
      "run -> pick",
      "run -> f",
      "run -> apply",
      "run ~> f",
    ]);
  });

  test("a pattern captures plain names", async () => {
    const code =
      "def f(): pass\nclass P:\n  def go(s): pass\ndef a(x):\n  match x:\n    case [f, *_]: f()\n    case P(f=1) as p: p.go()";
    expect(await listEdges({ "a.py": code })).toEqual(["a unresolved f", "a -> P.go"]);
  });

  test("an assignment anywhere in a function makes a name local, unless it is global", async () => {
    const code = "def f(): pass\ndef a():\n    f()\n    f = load()\ndef b():\n    f()";
    expect(await listEdges({ "a.py": code })).toEqual(["a unresolved f", "a external load", "b -> f"]);
    const rebound = "def f(): pass\ndef g(): pass\ndef a():\n    global f\n    f = g\ndef b(): f()";
    expect(await listEdges({ "a.py": rebound })).toEqual(["b ~> f, g"]);
  });
});

test.each([
  [
    "a.php",
    "<?php class A extends B { function run() { $this->Save(); helper(); $f(); strlen(); new B(); } } class B { function save() {} } function helper() {}",
    ["A ~> B", "A.run ~> B.save", "A.run ~> helper", "A.run unresolved $f", "A.run external strlen", "A.run ~> B"],
  ],
  [
    "a.rb",
    "class A < B\n  def run(x)\n    x; save; x.save; x.size = B.new; puts 1\n  end\nend\nclass B\n  def save; end\n  def size=(n); end\nend",
    ["A ~> B", "A.run ~> B.save", "A.run ~> B.save", "A.run ~> B.size=", "A.run ~> B", "A.run external puts"],
  ],
  [
    "a.kt",
    "class A : B() {\n  fun run(x: B) {\n    x.save(1) { helper() }\n    println()\n  }\n}\nopen class B {\n  fun save() {}\n}\nfun helper() {}\n",
    ["A ~> B", "A.run ~> B.save", "A.run ~> helper", "A.run external println"],
  ],
])("%s is matched by name, so nothing is resolved", async (path, code, expected) => {
  expect(await listEdges({ [path]: code, "other.py": "def helper(): pass" }, ["call", "inherit"])).toEqual(expected);
});

test("line rules name references, in their own language and in others", async () => {
  const lineRules = [
    {
      extensions: [".job"],
      comment: "^#",
      symbols: [{ kind: "step", pattern: String.raw`^STEP (?<name>\w+)` }],
      references: [{ kind: "run", pattern: String.raw`RUN (?<name>\w+)`, to: ["program"] }],
    },
    { extensions: [".prg"], symbols: [{ kind: "program", pattern: String.raw`^PROGRAM (?<name>\w+)` }] },
  ];
  const files = { "a.job": "STEP ONE\nRUN PAY\n# RUN OLD\nRUN GONE", "p.prg": "PROGRAM PAY" };
  expect((await graphTexts(files, { lineRules })).files[1].reason).toBe("its line rules name no references");
  expect(await listEdges(files, ["run", "call"], { lineRules })).toEqual(["ONE ~> p.prg#PAY", "ONE external GONE"]);
});
