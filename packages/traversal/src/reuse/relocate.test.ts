import { expect, test } from "vitest";
import { movePath, movePaths, movePathsInSource } from "./moved-roots.ts";
import { hasLooseLine } from "./relocate.ts";

const range = { path: "a.c", start_line: 5, end_line: 9 };
const move = (from, to, ...found) => [{ from, to, exists: (path) => found.includes(path) }];

test.each([
  [{ line: 2 }, true],
  [{ lines: [2] }, true],
  [{ lines: "22-25" }, true],
  [{ calls: [{ lineNumber: 2 }] }, true],
  [{ line_start: 2 }, true],
  [{ start_line: 2, end_line: 3 }, true],
  [{ ...range, path: "other.c" }, true],
  [{ ...range, path: "other.c", quote: "x" }, false],
  [range, false],
  [{ lines: 12, line_count: 12, deadline: 3, line: "return 1;" }, false],
])("that %j has a line which cannot be placed is %s", (answer, isLoose) => {
  expect(hasLooseLine(answer, ({ path }) => path === "a.c")).toBe(isLoose);
});

test("only what names a file follows its root, and never a quote", () => {
  const answer = { path: "src/a.c", quote: "src/a.c", target: "src/a.o", kind: "src", uses: ["src/a.c"] };
  expect(movePaths(move("src", "v2", "v2", "v2/a.c"), answer)).toEqual({ ...answer, path: "v2/a.c", uses: ["v2/a.c"] });
  expect(movePaths(move(".", "co", "co/a.py"), { path: "users/list", file: "a.py", name: "a.py" })).toEqual({
    path: "users/list",
    file: "co/a.py",
    name: "a.py",
  });
});

test("a path stays where it is when its root is narrowed", () => {
  expect(movePath(move(".", "src"), "src/a.c")).toBe("src/a.c");
  expect(movePath(move("src", "src/lib"), "src/lib/a.c")).toBe("src/lib/a.c");
});

test("a program's paths follow their root, and a string that may be no path is refused", () => {
  const source = 'const ROOT = "app"; outline("app/a"); search("f($A)", "app"); path.startsWith("app/"); "apple";';
  expect(movePathsInSource(move("app", "v2"), source)).toBe(source.replaceAll(/app(?!le)/g, "v2"));
  for (const unclear of ['text.includes("app/util")', 'v.picklist(["app", "lib"])'])
    expect(() => movePathsInSource(move("app", "v2"), `\n${unclear}`)).toThrow(/in line 2 .* may not be a path/);
});
