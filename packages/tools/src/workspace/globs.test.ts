import { expect, test } from "vitest";
import { workbench } from "../../test/workbench.ts";

test.each([
  ["app/(shop)/*.ts", "app/(shop)/a.ts", "app/shop/a.ts"],
  ["*(1).c", "a (1).c", "1.c"],
  ["a|b", "a|b/x", "a/x"],
  ["c++/*.{c,h}", "c++/a.h", "c/a.h"],
  ['"a"', '"a"', "a"],
  ["app/[user-id]/*.[ch]", "app/[user-id]/a.c", "app/[user-id]/a.o"],
  ["[...slug]", "[...slug]/a", "s/a"],
  ["[[...slug]]", "[[...slug]]/a", "slug/a"],
  ["[!a].c", "b.c", "a.c"],
  ["{{name}}", "{{name}}/a", "name/a"],
  ["caf\u00e9/*", "cafe\u0301/a", "cafe/a"],
])("the glob %s selects %s, and not %s", async (glob, selected, other) => {
  const { call } = workbench({ [selected]: "word", [other]: "word" });
  expect(await call("ripgrep", { pattern: "word", globs: [glob] })).toBe(`${selected}:1:word`);
});
