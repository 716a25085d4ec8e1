import { describe, expect, test } from "vitest";
import { listEdges } from "../../test/edges.ts";
import { graphTexts } from "../index.ts";
import { evaluateCondition } from "../link/condition.ts";

describe("C", () => {
  test("a static function is its own file's, and a prototype leads to the definition or out of the folder", async () => {
    const edges = await listEdges({
      "a.c":
        '#include "inc/api.h"\nstatic void help(void) {}\nvoid run(void (*hook)(void)) { help(); api(); lib(); theirs(); fast(); (*hook)(); }',
      "inc/api.h": "void api(void);\nvoid lib(void);\nstatic inline void fast(void) {}",
      "b.c": "static void help(void) {}\nstatic void theirs(void) {}\nvoid api(void) { help(); }",
    });
    expect(edges).toEqual([
      "run -> help",
      "run -> b.c#api",
      "run external lib",
      "run external theirs",
      "run -> inc/api.h#fast",
      "run unresolved hook",
      "b.c#api -> b.c#help",
    ]);
  });

  test("a macro is a symbol whose body has references", async () => {
    const edges = await listEdges({
      "a.c":
        '#include "m.h"\nstatic void own(void) {}\nvoid f(void) {}\nvoid run(void) { LOG(MAX); APPLY(f); ALIAS(); }',
      "m.h": "#define MAX 3\n#define LOG(x) \\\n  own(#x)\n#define APPLY(g) g()\n#define ALIAS f\n#define COPY strcpy",
    });
    expect(edges).toEqual([
      "run -> m.h#LOG",
      "run -> m.h#MAX",
      "run -> m.h#APPLY",
      "run -> f",
      "run -> m.h#ALIAS",
      "m.h#LOG -> own",
      "m.h#APPLY unresolved g",
      "m.h#ALIAS -> f",
      "m.h#COPY external strcpy",
    ]);
  });

  test("what only another build calls is possible", async () => {
    const edges = await listEdges({
      "a.c": `#include "config.h"
        #if LEVEL > 1 && defined(ON)
        #define TRACE(x)
        #else
        #define TRACE(x) x
        #endif
        void f(void) {} void g(void) {}
        void run(void) {
        #ifdef DEBUG
          f();
        #else
          g();
        #endif
          TRACE(f());
        }
        #ifdef DEBUG
        void debug(void) { f(); }
        #endif`,
      "config.h": "#define ON\n#define LEVEL (1 + 1)",
    });
    expect(edges).toEqual(["run ~> f", "run -> g", "run -> TRACE", "run ~> TRACE~2", "run ~> f", "debug -> f"]);
  });

  test("a macro that renames is passed over, unless it is built in place of the function", async () => {
    const code = `#ifdef PREFIX
      #define own z_own
      #define Size z_Size
      void copy(void) {}
      #else
      #define copy memcpy
      #endif
      typedef int Size;
      void own(void) { Size n; own(); copy(); }`;
    const edges = (await listEdges({ "a.c": code })).filter((edge) => edge.startsWith("own "));
    expect(edges).toEqual(["own -> own", "own -> copy~2", "own ~> copy"]);
  });

  test("of two programs' functions, the nearer is resolved and the other possible", async () => {
    const files = {
      "one/main.c": "int main() { init(); }",
      "one/init.c": "void init() {}",
      "two/init.c": "void init() {}",
    };
    expect(await listEdges(files)).toEqual(["main -> one/init.c#init", "main ~> two/init.c#init"]);
  });

  test.each([
    ["1 + 2 * 3 == 7", true],
    ["defined A && !defined(B)", true],
    ["A > 2 ? 0 : MISSING", false],
    ["(A << 1) - 0x6UL", false],
    ["LOOP || HAS(x)", false],
  ])("#if %s is %s", (condition, expected) => {
    expect(evaluateCondition(condition, (name) => ({ A: "3", LOOP: "LOOP" })[name])).toBe(expected);
  });
});

test("C++: namespaces, methods defined elsewhere, pointers, constructors and virtual calls", async () => {
  const edges = await listEdges({
    "main.cpp": `#include "shape.h"
      using namespace geo;
      void run(std::unique_ptr<Shape> p, std::vector<Square> *all) {
        Square s(1); s.area(); p->area(); all->size(); (*all)[0].size(); geo::scale(1, 2); new Square(2);
      }`,
    "shape.h": `namespace geo {
      struct Shape { virtual int area() const = 0; };
      class Square : public Shape { public: Square(int side); int area() const override; int size(int unit = 1); };
      void scale(int a); void scale(int a, int b); }`,
    "shape.cpp": `#include "shape.h"
      namespace geo { Square::Square(int side) {} int Square::area() const { return size(); } int Square::size(int unit) {} }
      void geo::scale(int a) {} void geo::scale(int a, int b) {}`,
  });
  expect(edges).toEqual([
    "run -> shape.cpp#geo.Square.Square",
    "run -> shape.cpp#geo.Square.area",
    "run -> shape.h#geo.Shape.area",
    "run external size",
    "run -> shape.cpp#geo.Square.size",
    "run -> shape.cpp#geo.scale~2",
    "run -> shape.cpp#geo.Square.Square",
    "shape.cpp#geo.Square.area -> shape.cpp#geo.Square.size",
  ]);
});

/** Each has a function that calls `g`, and is followed by `g` itself, which an error in it would swallow. */
describe.each(["a.c", "a.cpp"])("in %s", (path) => {
  test.each([
    ["an else under #ifdef", "int f(int x) {\nif (x) {}\n#ifdef G\nelse if (x) { g(); }\n#endif\n}", ["f 1-6"]],
    [
      "braces opened by each branch",
      "void f() {\n#if A\nif (1) {\n#elif B\nif (g()) {\n#else\n{\n#endif\n}\n}",
      ["f 1-10"],
    ],
    [
      "braces opened under opposite tests",
      "void f() {\n#ifdef A\nif (1) {\n#endif\n#ifndef A\nif (g()) {\n#endif\n}\n}",
      ["f 1-9"],
    ],
    [
      "two headings for one body",
      "#ifdef W\nint e(int a) {\n#else\nint f(int a) {\n#endif\ng();\n}",
      ["e 2-7", "f 4-7"],
    ],
    ["text under #if 0", "#if 0\ndon't ( {\n#endif\nvoid f() { g(); }", ["f 4-4"]],
    [
      "Ghidra's convention",
      "undefined8 * __fastcall f(undefined8 *p)\n\n{\n(**(code **)(*p + 8))(); g();\n}",
      ["f 1-5"],
    ],
    ["Ghidra's array result", "undefined [16] f(void) { x._0_4_ = g(); }", ["f 1-1"]],
    ["Ghidra's method", "void __thiscall Cart::f(Cart *this) { std::vector<int>::clear(this); g(); }", ["f 1-1"]],
    [
      "IDA's registers",
      "__int64 __usercall f@<rax>(unsigned __int8 *a@<rcx>) { __asm { cpuid } return g(0i64); }",
      ["f 1-1"],
    ],
    ["IDA's table", "void *__thiscall f(void *this) { *a = &C::`vftable'; g(); }", ["f 1-1"]],
    [
      "a marker before the name",
      "static status_t __must_check f(const char __user *p) __acquires(lock) { g(); }",
      ["f 1-1"],
    ],
    ["a marker on its own line", "NTSTATUS\nNTAPI\nf(IN PVOID a, OUT PVOID b OPTIONAL)\n{ g(); }", ["f 1-4"]],
    ["a macro around the type", "PUBLIC(item *) f(void) { g(); }", ["f 1-1"]],
    ["a macro around the heading", "FUNCTION(int, f, (int a), PURE) { g(); }", ["f 1-1"]],
    ["a name in parentheses", "int (f)(int a) { g(); }", ["f 1-1"]],
    [
      "macros with no semicolon",
      "module_init(x)\nEXPORT(y)\nvoid f() {\nBEGIN_IO\ng();\nfor_each(a, b) { }\nEND_IO\n}",
      ["f 3-8"],
    ],
    ["types and operators as arguments", 'void f() { va_arg(ap, char *); op(>>, g()); p("%" FMT(1) "x"); }', ["f 1-1"]],
  ])("%s", async (_, code, functions) => {
    const { files, symbols, references } = await graphTexts({ [path]: `${code}\nint g() { return 0; }\n` });
    const last = code.split("\n").length + 1;
    expect(files).toMatchObject([{ status: "parsed" }]);
    expect(
      symbols.filter(({ kind }) => kind === "function").map((one) => `${one.name} ${one.start_line}-${one.end_line}`),
    ).toEqual([...functions, `g ${last}-${last}`]);
    expect(references).toContainEqual(
      expect.objectContaining({ kind: "call", from: expect.stringMatching(/f$/), to: [`${path}#g`] }),
    );
  });

  test("a marker in a struct's heading is not its name", async () => {
    const { symbols } = await graphTexts({ [path]: "struct BILL_EXPORT Limits { int depth GUARDED_BY(lock); };" });
    expect(symbols.slice(1).map(({ kind, id }) => `${kind} ${id}`)).toEqual([
      `struct ${path}#Limits`,
      `field ${path}#Limits.depth`,
    ]);
  });

  test("an error costs its own lines, and neither its function's calls nor the next function", async () => {
    const code =
      "void f() {\n  if (1) {\n    Call UPDATE() N-3 more times\n    while (1) { g(); }\n  }\n}\nvoid g() { f(); }";
    expect((await graphTexts({ [path]: code })).files[0].gaps).toEqual([
      { start_line: 3, end_line: expect.toBeOneOf([3, 4]) },
    ]);
    expect(await listEdges({ [path]: code })).toEqual(expect.arrayContaining(["f -> g", "g -> f"]));
  });
});
