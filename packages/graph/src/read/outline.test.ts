import { describe, expect, test } from "vitest";
import { findLanguage, outline } from "../index.ts";

async function summary(file, lines) {
  const { definitions } = await outline(lines.join("\r\n"), findLanguage(file));
  return definitions.map(
    (one) =>
      `${one.start_line}-${one.end_line} ${one.isLocal ? "local" : one.kind} ${[...one.scope, one.name].join(".")}`,
  );
}

describe("outline", () => {
  test.each([
    [
      "a.TS",
      [
        "interface Shape { area(): number; id: string }",
        "export class Box {",
        "  size = 1;",
        "  grow() { const by = 2; }",
        "}",
        "export const make = () => 1;",
        "namespace N { export const k = 1; }",
        "type Id = string; enum E { A }",
      ],
      [
        "1-1 interface Shape",
        "1-1 method Shape.area",
        "1-1 field Shape.id",
        "2-5 class Box",
        "3-3 field Box.size",
        "4-4 method Box.grow",
        "4-4 local Box.grow.by",
        "6-6 function make",
        "7-7 namespace N",
        "7-7 variable N.k",
        "8-8 type Id",
        "8-8 enum E",
        "8-8 constant E.A",
      ],
    ],
    ["a.tsx", ["function App() { return <b>hi</b>; }"], ["1-1 function App"]],
    [
      "a.js",
      [
        "/* function ghost() {} 😀 */ exports.run = function run() {};",
        "Box.prototype.grow = function () {};",
        "var api = { get: () => 1, n: 2 }, { x } = y;",
        "(function () { function hidden() {} })();",
      ],
      ["1-1 function run", "2-2 function Box.grow", "3-3 variable api", "3-3 function api.get", "4-4 function hidden"],
    ],
    [
      "a.py",
      ["LIMIT = 3", "class Box:", "    size = 1", "    @cached", "    async def grow(self):", "        by = 2"],
      [
        "1-1 variable LIMIT",
        "2-6 class Box",
        "3-3 variable Box.size",
        "5-6 function Box.grow",
        "6-6 local Box.grow.by",
      ],
    ],
    [
      "A.java",
      [
        "class Box {",
        "  int w, h;",
        "  Box() {}",
        "  @Override",
        "  public <T> T grow() { int by; }",
        "  enum Side { LEFT }",
        "}",
      ],
      [
        "1-7 class Box",
        "2-2 field Box.w",
        "2-2 field Box.h",
        "3-3 constructor Box.Box",
        "4-5 method Box.grow",
        "6-6 enum Box.Side",
        "6-6 constant Box.Side.LEFT",
      ],
    ],
    [
      "a.c",
      [
        "#define MAX 3",
        "typedef struct { int w; } box_t;",
        "static int (*hook)(int), count;",
        "char *name(void);",
        "int old(a, new)",
        "int a; char *new;",
        "{ struct tm t; }",
      ],
      [
        "1-1 macro MAX",
        "2-2 type box_t",
        "2-2 field box_t.w",
        "3-3 variable hook",
        "3-3 variable count",
        "4-4 prototype name",
        "5-7 function old",
        "6-6 local old.a",
        "6-6 local old.new",
        "7-7 local old.t",
      ],
    ],
    [
      "old.c",
      [
        "main(argc)",
        "int argc;",
        "{",
        "if (argc) { go(); }",
        "}",
        "usage() { }",
        "static int __init start(void) { }",
        "long",
        "typed() { }",
      ],
      ["1-5 function main", "2-2 local main.argc", "6-6 function usage", "7-7 function start", "8-9 function typed"],
    ],
    ["a.h", ["class API_EXPORT Box : Base {", "  int w;", "};"], ["1-3 class Box", "2-2 field Box.w"]],
    ["pair.py", ["A, B = 1, 2"], ["1-1 variable A", "1-1 variable B"]],
    ["item.rs", ["trait T { type Item; }"], ["1-1 trait T", "1-1 type T.Item"]],
    [
      "flat.cs",
      ["namespace Geo;", "class Box { ~Box() {} public static Box operator +(Box a) => a; }"],
      ["1-1 namespace Geo", "2-2 class Geo.Box", "2-2 destructor Geo.Box.Box", "2-2 operator Geo.Box.+"],
    ],
    [
      "a.cpp",
      ["namespace geo {", "class Box { void grow(); ~Box() {} };", "const int &Box::size() const { return 1; }", "}"],
      [
        "1-4 namespace geo",
        "2-2 class geo.Box",
        "2-2 prototype geo.Box.grow",
        "2-2 function geo.Box.~Box",
        "3-3 function geo.Box.size",
      ],
    ],
    [
      "a.cs",
      ["namespace Geo {", "class Box { int w; public int Size { get; } void Grow() {} }", "}"],
      [
        "1-3 namespace Geo",
        "2-2 class Geo.Box",
        "2-2 field Geo.Box.w",
        "2-2 property Geo.Box.Size",
        "2-2 method Geo.Box.Grow",
      ],
    ],
    [
      "a.go",
      [
        "package geo",
        "type Box struct { w, h int }",
        "func (b *Box) Grow() { var by int }",
        "const Max = 3",
        "func New() {}",
      ],
      [
        "2-2 type Box",
        "2-2 field Box.w",
        "2-2 field Box.h",
        "3-3 method Box.Grow",
        "3-3 local Box.Grow.by",
        "4-4 constant Max",
        "5-5 function New",
      ],
    ],
    [
      "a.rs",
      [
        "struct Box<T> { w: T }",
        "impl<T> Grow for Box<T> {",
        "  fn grow(&self) {}",
        "}",
        "macro_rules! boxed { () => {} }",
      ],
      ["1-1 struct Box", "1-1 field Box.w", "2-4 impl Box", "3-3 function Box.grow", "5-5 macro boxed"],
    ],
  ])("of %s", async (file, lines, expected) => {
    expect(await summary(file, lines)).toEqual(expected);
  });
});
