import { expect, test } from "vitest";
import { listEdges } from "../../test/edges.ts";
import { graphTexts } from "../index.ts";

const JAVA = "class X { void run() {} } class Y { void run() {} } ";
const CPP = "struct X { void run() {} }; struct Y { Y(int a) {} void run() {} }; int g() {} ";
const GO = "package p\ntype X struct{}\nfunc (X) Run() {}\ntype Y struct{}\nfunc (Y) Run() {}\n";

// Each has a function `t`, whose calls are listed.
test.each([
  [
    "a.java",
    `${JAVA}class A { void t(Map.Entry<X, Y> e, Both<X, Y> b) { e.getValue().run(); b.get().run(); } }`,
    "external getValue; -> Y.run; external get; ~> X.run, Y.run",
  ],
  [
    "a.java",
    "class B { void f(Object o) {} void n(int i) {} } class A extends B { void f(String s) {} void n(long l) {} void t(Object o) { f(o); n(1); } }",
    "-> B.f; -> B.n",
  ],
  [
    "a.java",
    "class A { int size() {} void own() {} class I extends ArrayList { void t() { size(); own(); } } }",
    "~> A.size; -> A.own",
  ],
  [
    "a.java",
    `${JAVA}class A { X a; void t(Object o) { if (o instanceof Y a) a.run(); try (Y a = o) {} finally { a.run(); } } }`,
    "-> Y.run; -> X.run",
  ],
  [
    "a.java",
    "class R { void close() {} Object iterator() {} void t() { try (R r = this) { for (var x : r) {} } } }",
    "-> R.close; -> R.iterator",
  ],
  [
    "a.cs",
    `${JAVA}class A { X x; void t(List<Y> all) { var q = from x in all select x.run(); foreach (var (k, v) in d) v.run(); } }`,
    "-> Y.run; ~> X.run, Y.run",
  ],
  [
    "a.cpp",
    `${CPP}template <class T> struct P { T *operator->(); void run() {} }; void t(P<X> p) { p->run(); p.run(); }`,
    "-> X.run; -> P.run",
  ],
  ["a.cpp", `${CPP}void t() { if (int x = g()) {} Y y(g()); std::vector<int> v(g()); }`, "-> g; -> g; -> Y.Y; -> g"],
  [
    "a.cpp",
    `${CPP}void t(std::pair<X, Y> p) { p.second.run(); auto [a, b] = p; a.run(); }`,
    "-> Y.run; ~> X.run, Y.run",
  ],
  [
    "a.cpp",
    `${CPP}struct Z : Y { using Y::Y; }; namespace n { inline namespace v { void h() {} } } void t() { new Z(1); n::h(); }`,
    "-> Y.Y; -> n.v.h",
  ],
  [
    "a.c",
    "int pub(int a) {} int (*get(int a))(int) {} void t() { extern int pub(int); get(pub(1))(2); }",
    "-> get; -> pub; unresolved get(pub(1))",
  ],
  ["a.c", "typedef int size; void g() {} void t() { (size)(1); (g)(); }", "-> g"],
  [
    "a.go",
    `${GO}type B struct{ X }\ntype E struct{ B; Y }\ntype L []X\nfunc t(e E, l L) { e.Run(); for _, x := range l { x.Run() } }`,
    "-> Y.Run; -> X.Run",
  ],
  [
    "a.rs",
    "struct B; impl B { fn go(&self) {} } struct W; impl Deref for W { type Target = B; } fn t(a: MutexGuard<B>, w: W) { a.go(); w.go(); }",
    "-> B.go; -> B.go",
  ],
  ["a.rs", "trait Ext { fn more(&self) {} } impl Ext for String {} fn t(s: String) { s.more(); }", "~> Ext.more"],
  [
    "a.py",
    "from lib import Thread\nclass M:\n def start(s): pass\nclass V(Thread, M):\n def t(s): s.start(); s.hook(); s.join()\nclass W(V):\n def hook(s): pass",
    "~> M.start; ~> W.hook; external join",
  ],
  [
    "a.ts",
    "class E extends Error { why() {} } function t(e: Error, d: Draft<E>) { if (e instanceof E) e.why(); d.why(); }",
    "~> E.why; ~> E.why",
  ],
  ["a.js", "exports.y = function () {}; exports.t = function () { exports.y(); module.exports.y(); };", "-> y; -> y"],
  ["a.rb", "class B\n def t; end\nend\nclass A < B\n def t; super; end\nend", "~> B.t, A.t"],
])("%s: %s", async (path, code, expected) => {
  const edges = await listEdges({ [path]: code });
  expect(edges.flatMap((edge) => /^(?:\S+\.)?t (.*)/.exec(edge)?.[1] ?? []).join("; ")).toBe(expected);
});

test("the last star import wins", async () => {
  const files = { "a.py": "from b import *\nfrom c import *\ng()", "b.py": "def g(): pass", "c.py": "def g(): pass" };
  expect(await listEdges(files)).toEqual(["a.py -> c.py#g"]);
});

test("a package of Go is known by its own name, not its folder's", async () => {
  const main = 'package main\nimport "ex.com/m/api/v1"\nfunc t() { apiv1.F(); apiv1.F[int](1) }';
  const files = { "a.go": main, "go.mod": "module ex.com/m", "api/v1/f.go": "package apiv1\nfunc F() {}" };
  expect(await listEdges(files)).toEqual(["t -> api/v1/f.go#F", "t -> api/v1/f.go#F"]);
});

test("an overload with other types overrides nothing", async () => {
  const { symbols } = await graphTexts({
    "A.java": "class B<T> { void f(int a) {} void g(T a) {} } class A extends B<A> { void f(A a) {} void g(A a) {} }",
  });
  expect(symbols.filter(({ overrides }) => overrides).map(({ name }) => name)).toEqual(["g"]);
});

test("a long chain of else-ifs keeps every call", async () => {
  const edges = await listEdges({ "a.c": `void t() { if (x) g(); ${"else if (x) g(); ".repeat(999)} }` });
  expect(edges).toHaveLength(1000);
});

test("type arguments that double at each level of inheritance are followed only so far", async () => {
  const classes = Array.from({ length: 40 }, (_, n) => `class C${n}<T> extends C${n + 1}<P<T, T>> {}`).join("\n");
  const code = `class P<A, B> { d(): P<P<A, B>, P<A, B>> {} }\n${classes}\nclass C40<T> { v: T } function t(c: C0<string>) { c.v.d(); }`;
  expect(await listEdges({ "a.ts": code })).toEqual(["t -> P.d"]);
});
