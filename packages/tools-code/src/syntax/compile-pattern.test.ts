import { describe, expect, test } from "vitest";
import { compilePattern } from "./index.ts";

describe("a pattern", () => {
  test.each([
    ["javascript", "$O.run($$$)", "// a.run()\na . run(1,\n2); run(3);", "a . run(1,\n2)"],
    ["typescript", "throw new $E($$$)", "if (x) throw new Error('a');", "throw new Error('a');"],
    ["javascript", "grow($$$) { $$$ }", "class A { grow(x) { y(); } }", "grow(x) { y(); }"],
    ["javascript", "$X === $X", "a === b; c === c;", "c === c"],
    ["python", "open($F)", "x = open(p)\nopen(p, 'w')", "open(p)"],
    ["java", "$C.close()", "class A { void f() { db.close(); } }", "db.close()"],
    ["java", "void $F() { $$$ }", "class A { void f() { g(); } int h() { } }", "void f() { g(); }"],
    ["c", "free($P)", "void f() { if (p) free(p->q); }", "free(p->q)"],
    ["c", "if ($C) { $$$ }", "void f() { if (p) { g(); h(); } }", "if (p) { g(); h(); }"],
    ["cpp", "void $F($$$) { $$$ }", "void f(int a) { g(); h(); } int k() {} void p();", "void f(int a) { g(); h(); }"],
    ["cpp", "$T $C::run($$$) { $$$ }", "int A::run() { return 1; } int A::stop() {}", "int A::run() { return 1; }"],
    [
      "cpp",
      "static $T $F() { $$$B }",
      "class A { int g() {} static int f() { return 1; } };",
      "static int f() { return 1; }",
    ],
    ["php", "$O->run($$$)", "<?php $a->run(1); run(2);", "$a->run(1)"],
    ["ruby", "puts($X)", "puts(1)\np(2)", "puts(1)"],
    ["kotlin", "run($$$)", "fun a() { run(1, 2) }", "run(1, 2)"],
    ["cpp", "delete $P", "void f() { delete p; }", "delete p"],
    [
      "c_sharp",
      "Console.WriteLine($$$)",
      "class A { void F() { Console.WriteLine(1, 2); } }",
      "Console.WriteLine(1, 2)",
    ],
    ["go", "fmt.Println($A)", "package p\nfunc f() { fmt.Println(x) }", "fmt.Println(x)"],
    ["rust", "$X.unwrap()", "fn f() { let a = b.unwrap(); }", "b.unwrap()"],
  ])("in %s finds %s", async (grammar, pattern, code, found) => {
    const search = await compilePattern(pattern, grammar);
    expect(search(code).matches.map(({ text }) => text)).toEqual([found]);
  });

  test.each(["run(((", "a(); b();", "if (x"])("%s is not one piece of code", async (pattern) => {
    expect(await compilePattern(pattern, "javascript")).toBeUndefined();
  });
});
